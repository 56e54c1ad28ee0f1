// What the operator may read and pass on. None of it describes a person.
import { readFileSync } from 'node:fs';
import { cpus, release, totalmem } from 'node:os';
import { Router } from 'express';
import { packagePath } from '../paths.ts';
import { countProfiles } from '../store/profiles.ts';
import { readUsage } from '../store/usage.ts';
import type { OperatorContext } from './context.ts';
import { sendCsv } from './csv.ts';
import { listRecordings } from './recording-shelf.ts';

export function reportRoutes({ store, health, settings, calibrations }: OperatorContext): Router {
  // Null while the shared database is down.
  const savedProfiles = (): Promise<number | null> => countProfiles(store).catch(() => null);
  return Router()
    .get('/health', (_, response) => void response.json(health.current))
    .get(
      '/usage',
      async (_, response) => void response.json({ rows: await readUsage(store), savedProfiles: await savedProfiles() }),
    )
    .get('/usage.csv', async (_, response) => {
      const rows = (await readUsage(store)).map(({ day, event, count }) => [day, event, count]);
      sendCsv(response, 'usage.csv', [['day', 'event', 'count'], ...rows]);
    })
    .get('/diagnostics.json', async (_, response) => {
      const { logo: _logo, ...chosen } = settings.current;
      const { platform, arch, version: node } = process;
      const diagnostics = {
        formatVersion: 1,
        fitkiosk: JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version,
        at: new Date(),
        computer: {
          platform,
          release: release(),
          arch,
          node,
          cpu: cpus()[0]?.model,
          cores: cpus().length,
          memoryBytes: totalmem(),
        },
        server: { uptimeS: Math.round(process.uptime()), memoryBytes: process.memoryUsage.rss() },
        health: health.current,
        settings: chosen,
        calibrations: await calibrations.list(),
        usage: await readUsage(store),
        savedProfiles: await savedProfiles(),
        recordings: (await listRecordings(store.recordingsFolder)).length,
      };
      response.attachment('fitkiosk-diagnostics.json').send(JSON.stringify(diagnostics, null, 2));
    });
}
