// Joins the operator's console to a kiosk.
import { EventEmitter } from 'node:events';
import express from 'express';
import type { Closer, Kiosk } from '../web/kiosk.ts';
import { Access } from './access.ts';
import { CalibrationHistory } from './calibration-history.ts';
import { serveConsoles } from './console-socket.ts';
import type { OperatorContext } from './context.ts';
import { HealthMonitor } from './health.ts';
import { readSecret, resetPassword } from './password.ts';
import { keepRecordings } from './recording-shelf.ts';
import { ROUTES } from './routes.ts';

export async function serveOperator(kiosk: Kiosk): Promise<Closer> {
  const { app, io, store, station, usb, visit } = kiosk;
  const health = new HealthMonitor(station, usb, store);
  visit.on('fault', health.noteFault);
  const calibrations = new CalibrationHistory(store, station);
  await calibrations.load();
  station.keeper.on('surveyed', (calibration) => {
    health.note('The room was surveyed, and the calibration brought up to date.');
    calibrations.record(calibration, 'automatic').catch(health.noteFault);
  });
  if (readSecret(store.folder)?.kind !== 'password') {
    // A full disk must not keep the kiosk from scanning.
    await resetPassword(store.folder).then(
      (code) => console.error(`To choose the operator's password, open /operator and give this setup code: ${code}`),
      health.noteFault,
    );
  }

  const access = new Access(store.folder);
  const context: OperatorContext = {
    ...kiosk,
    health,
    calibrations,
    consoles: io.of('/operator'),
    events: new EventEmitter(),
  };
  app.use('/api/access', access.routes());
  app.use('/api/operator', access.guard, express.json({ limit: '1mb' }));
  for (const [path, routes] of Object.entries(ROUTES)) app.use(`/api/operator${path}`, routes(context));
  const stops = [serveConsoles(context, access), keepRecordings(context)];
  return () => {
    for (const stop of stops) stop();
  };
}
