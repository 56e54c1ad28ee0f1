import express, { Router } from 'express';
import { LARGEST_BACKUP_BYTES, makeBackup, restoreBackup } from './backup.ts';
import type { OperatorContext } from './context.ts';

export const backupRoutes = ({ store, settings, calibrations, events, health }: OperatorContext): Router =>
  Router()
    .get('/', async (_, response) => {
      const backup = await makeBackup(store);
      response.attachment(`fitkiosk-backup-${new Date().toISOString().slice(0, 10)}.json.gz`).end(backup);
    })
    .put('/', express.raw({ type: () => true, limit: LARGEST_BACKUP_BYTES }), async ({ body }, response) => {
      await settings.update(await restoreBackup(store, body));
      await calibrations.load();
      events.emit('restored');
      health.note('Staff restored a backup.');
      response.json({});
    });
