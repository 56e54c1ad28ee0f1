// A folder of 16-bit PNGs beside a sensor.json, which any depth camera can export.
import { existsSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { z } from 'zod';
import { Backdrop } from '../../calibration/backdrop.ts';
import type { Lens } from '../../calibration/lens.ts';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import { readJson } from '../formats/json-file.ts';
import type { Frame, FrameSource, Setup } from '../sensors/frame-source.ts';
import { readDepthPng } from './depth-png.ts';
import { lensSchema } from './schemas.ts';

const MOST_EMPTY_FRAMES = 15;
const rateSchema = z.object({ fps: z.number().positive().max(240).nullish() });
const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

async function listPictures(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  // macOS leaves a "._" twin beside each file that it copies to another kind of disk.
  return names
    .filter((name) => /^[^.].*\.png$/i.test(name))
    .sort(naturalOrder)
    .map((name) => join(folder, name));
}

async function readEmptyRoom(folder: string, lens: Lens): Promise<Uint16Array | undefined> {
  const paths = (await listPictures(folder)).slice(0, MOST_EMPTY_FRAMES);
  const backdrop = new Backdrop(lens.width * lens.height);
  for (const path of paths) backdrop.add(await readDepthPng(path, lens));
  return paths.length > 0 ? backdrop.toFrame() : undefined;
}

export async function openDepthFolder(folder: string): Promise<FrameSource> {
  const sensorPath = join(folder, 'sensor.json');
  if (!existsSync(sensorPath)) throw new InputError(`${folder} has no sensor.json, so it is not a depth folder.`);
  const sensor = await readJson(sensorPath);
  const lens = validate(lensSchema, sensor, sensorPath);
  const { fps } = validate(rateSchema, sensor, sensorPath);
  const paths = await listPictures(join(folder, 'depth'));
  if (paths.length === 0) throw new InputError(`${join(folder, 'depth')} holds no PNG files.`);
  return {
    setup: { lens, isStills: !fps, emptyRoomMm: await readEmptyRoom(join(folder, 'empty'), lens) },
    durationS: paths.length / (fps ?? 1),
    async *frames(isWanted = () => true) {
      for (const [index, path] of paths.entries()) {
        const timeS = index / (fps ?? 1);
        if (isWanted(timeS)) yield { timeS, depthMm: await readDepthPng(path, lens), skeletons: [] };
      }
    },
    close: async () => {},
  };
}

/** Leave `fps` out for stills. A depth folder has no place for skeletons or answers. */
export async function writeDepthFolder(
  folder: string,
  { lens, emptyRoomMm }: Setup,
  frames: AsyncIterable<Frame>,
  fps?: number,
): Promise<void> {
  if ((await listPictures(join(folder, 'depth'))).length > 0)
    throw new InputError(`${folder} already holds a recording.`);
  const write = async (subfolder: string, index: number, data: Uint16Array): Promise<void> => {
    await mkdir(join(folder, subfolder), { recursive: true });
    const picture = encode({ width: lens.width, height: lens.height, data, depth: 16, channels: 1 });
    await writeFile(join(folder, subfolder, `${String(index).padStart(4, '0')}.png`), picture);
  };
  let count = 0;
  for await (const frame of frames) await write('depth', ++count, frame.depthMm);
  if (emptyRoomMm) await write('empty', 1, emptyRoomMm);
  await writeFile(join(folder, 'sensor.json'), `${JSON.stringify({ ...lens, fps }, null, 2)}\n`);
}
