import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Router } from 'express';
import { InputError } from '../../models/input-error.ts';
import { openRecording } from '../recording/open-recording.ts';
import { scanRecording } from '../scan/scan-recording.ts';
import type { OperatorContext } from './context.ts';
import { depthPainter } from './depth-picture.ts';
import { listRecordings } from './recording-shelf.ts';

const MOST_PICTURES = 150;

export function recordingRoutes({ store: { recordingsFolder: folder } }: OperatorContext): Router {
  async function pathOf(name: string): Promise<string> {
    if (!(await listRecordings(folder)).some((entry) => entry.name === name))
      throw new InputError('There is no such recording.');
    return join(folder, name);
  }

  return Router()
    .get('/', async (_, response) => void response.json(await listRecordings(folder)))
    .get('/:name', async ({ params }, response) =>
      response.download(await pathOf(params.name), params.name, { dotfiles: 'allow', cacheControl: false }),
    )
    .delete('/:name', async ({ params }, response) => {
      await rm(await pathOf(params.name));
      response.json({});
    })
    .get('/:name/pictures', async ({ params }, response) => {
      const source = await openRecording(await pathOf(params.name));
      const paint = depthPainter(source.setup);
      const pictures = [];
      try {
        const isDue = (timeS: number): boolean => timeS >= (pictures.length * (source.durationS ?? 0)) / MOST_PICTURES;
        for await (const { timeS, depthMm } of source.frames(isDue)) {
          const picture = paint(depthMm, false);
          pictures.push({ ...picture, timeS, shades: Buffer.from(picture.shades).toString('base64') });
          if (pictures.length === MOST_PICTURES) break;
        }
      } finally {
        await source.close();
      }
      response.json(pictures);
    })
    .post('/:name/scan', async ({ params }, response) => {
      const { measurements, warnings } = await scanRecording(await pathOf(params.name));
      response.json({ measurements, warnings });
    });
}
