// /api/operator/showroom, and the one question that the kiosk's own screen may ask about it.
import express, { type Request, type RequestHandler, Router } from 'express';
import { z } from 'zod';
import { GESTURE_LIMITS, gestureFileOf } from '../../models/gestures/gesture.ts';
import { LARGEST_SHOWROOM_BYTES } from '../../models/showroom/file-terms.ts';
import { parseJson, validate } from '../../models/validate.ts';
import type { OperatorContext } from '../operator/context.ts';

/** It brings the navigation library, which the server has no need of in order to start. */
const loadKeeper = () => import('./keeper.ts');
type Keeper = Awaited<ReturnType<typeof loadKeeper>>;

const namingSchema = z.object({ name: z.string() });
const file = (limit: number): RequestHandler => express.raw({ type: () => true, limit });
const sent = ({ body }: Request): unknown => (Buffer.isBuffer(body) ? parseJson(body, 'That file') : body);

export function showroomRoutes({ store, screen, io, events }: OperatorContext): Router {
  const announce = (): void => void io.emit('showroom:changed');
  events.on('restored', announce);
  screen.handle('showroom:plan', z.null(), async () => (await loadKeeper()).readPlan(store));

  const read =
    (answer: (keeper: Keeper) => Promise<unknown>): RequestHandler =>
    async (_, response) =>
      void response.json(await answer(await loadKeeper()));
  // One at a time, since each reads what it is about to replace.
  let turn: Promise<unknown> = Promise.resolve();
  const write =
    (change: (keeper: Keeper, request: Request) => Promise<unknown>): RequestHandler =>
    async (request, response) => {
      const done = turn.then(async () => change(await loadKeeper(), request));
      turn = done.catch(() => {});
      response.json(await done);
      announce();
    };
  return Router()
    .get(
      '/',
      read((keeper) => keeper.readShowroom(store)),
    )
    .put(
      '/',
      file(LARGEST_SHOWROOM_BYTES),
      write((keeper, request) => keeper.writeShowroom(store, sent(request))),
    )
    .get(
      '/plan',
      read((keeper) => keeper.readPlan(store)),
    )
    .get(
      '/gestures',
      read(async (keeper) => gestureFileOf(await keeper.readGestures(store))),
    )
    .post(
      '/gestures',
      file(GESTURE_LIMITS.bytes),
      write((keeper, request) => keeper.addGestures(store, sent(request))),
    )
    .delete(
      '/gestures',
      write((keeper, { query }) => keeper.removeGesture(store, validate(namingSchema, query, 'The request').name)),
    );
}
