import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError } from '../../models/input-error.ts';

export async function readLimited(path: string, largestBytes: number): Promise<Uint8Array> {
  // A pipe has no size, so the reading is bounded too.
  const isSmall = (await stat(path)).size <= largestBytes;
  const bytes =
    isSmall && Buffer.concat(await createReadStream(path, { end: largestBytes, highWaterMark: 2 ** 20 }).toArray());
  if (!bytes || bytes.length > largestBytes)
    throw new InputError(`${path} is larger than ${largestBytes / 2 ** 20} MB.`);
  return bytes;
}
