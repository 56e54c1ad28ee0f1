// Joins the shop to the kiosk's screen and to the operator's console.
import { extname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { LAYERS } from '../../models/garments/styles.ts';
import { InputError } from '../../models/input-error.ts';
import type { Feature } from '../web/kiosk.ts';
import { Catalogue } from './catalogue.ts';
import { consoleRoutes } from './console-routes.ts';
import { isMeshName } from './files.ts';
import { Shop } from './shop.ts';

const REFRESH_EVERY_MS = 3000;
/** A database that is down must not keep the kiosk from starting. */
const FIRST_REFRESH_WAIT_MS = 500;

const code = z.string().max(200);
const querySchema = z.object({
  layer: z.enum(LAYERS).optional(),
  words: code.optional(),
  offset: z.int().min(0),
  count: z.int().min(1).max(48),
});

/** It must come after the console, whose password guards its routes and its socket. */
export const serveShop: Feature = async ({ app, io, options, screen, store, visit }) => {
  const shop = new Shop(await Catalogue.openCopy(store));
  const { catalogue, shelves, errands } = shop;
  const consoles = io.of('/operator');

  screen.handle('shop:browse', querySchema, (query) => shelves.browse(query));
  screen.handle('shop:product', code, (id) => shelves.findProduct(id));
  screen.handle('shop:tag', code, (text) => shelves.findTag(text));
  screen.handle('shop:bring', code, (sku) => {
    const tagged = shelves.findTag(sku);
    if (!tagged) throw new InputError('That is no longer in the catalogue.');
    return { errand: errands.ask(tagged), isSeen: consoles.sockets.size > 0 };
  });
  shop.on('change', () => screen.emit('shop:changed', null)).on('fault', (error) => visit.emit('fault', error));
  errands
    .on('answer', (answer) => screen.emit('shop:errand', answer))
    .on('change', () => consoles.emit('errands', errands.open));
  consoles.on('connection', (socket) => socket.emit('errands', errands.open));

  app.use('/api/operator/catalogue', consoleRoutes(shop, options));
  app.get('/catalogue/:name', async ({ params: { name } }, response) => {
    const bytes = catalogue.stampOf('file', name) && (await catalogue.file(name));
    if (!bytes) return void response.sendStatus(404);
    response
      .set('Cache-Control', 'no-cache')
      .type(isMeshName(name) ? 'application/cbor' : extname(name))
      .send(bytes);
  });

  let refreshing: Promise<void> | undefined;
  const refresh = (): void => {
    refreshing ??= shop.refresh().then(() => {
      refreshing = undefined;
    });
  };
  refresh();
  await Promise.race([refreshing, setTimeout(FIRST_REFRESH_WAIT_MS, undefined, { ref: false })]);
  const timer = setInterval(refresh, REFRESH_EVERY_MS);
  return () => {
    clearInterval(timer);
    return refreshing;
  };
};
