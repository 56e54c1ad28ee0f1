// What a capture program writes: lines of JSON, each frame's line followed by its raw depth. See docs/bridge.md.
import { z } from 'zod';
import type { Lens } from '../../../calibration/lens.ts';
import { InputError } from '../../../models/input-error.ts';
import { KINECT_JOINTS } from '../../../models/motion/kinect-skeleton.ts';
import { validate } from '../../../models/validate.ts';
import { lensSchema } from '../../recording/schemas.ts';
import type { Frame } from '../frame-source.ts';

export const STREAM_VERSION = 1;
const LONGEST_LINE_BYTES = 64 * 1024;
const NEWLINE = 10;

const skeletonSchema = z.object({
  id: z.string().max(64),
  jointsM: z
    .array(z.number())
    .length(3 * KINECT_JOINTS.length)
    .transform((values) => Float32Array.from(values)),
  states: z
    .array(z.int().min(0).max(2))
    .length(KINECT_JOINTS.length)
    .transform((values) => Uint8Array.from(values)),
});

const lineSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('sensor'),
    formatVersion: z.int().max(STREAM_VERSION, 'needs a newer fitkiosk'),
    name: z.string().max(100),
    lens: lensSchema,
    isOwnLens: z.boolean().default(true),
  }),
  z.object({ type: z.literal('frame'), skeletons: z.array(skeletonSchema).max(6).default([]) }),
  z.object({ type: z.literal('fault'), message: z.string().max(500) }),
]);

export type BridgeLine = z.input<typeof lineSchema>;
export type BridgeMessage =
  Exclude<z.output<typeof lineSchema>, { type: 'frame' }> | ({ type: 'frame' } & Omit<Frame, 'timeS'>);

function parseLine(bytes: Buffer): z.output<typeof lineSchema> {
  let value: unknown;
  try {
    value = JSON.parse(bytes.toString());
  } catch {
    throw new InputError(
      'The bridge wrote a line that is not JSON. Check the size of its frames, and send its logs to standard error.',
    );
  }
  return validate(lineSchema, value, "The bridge's message");
}

export async function* readBridgeStream(chunks: AsyncIterable<Buffer>): AsyncIterable<BridgeMessage> {
  let lens: Lens | undefined;
  let line = Buffer.alloc(0);
  let frame: { skeletons: Frame['skeletons']; bytes: Uint8Array; filled: number } | undefined;
  for await (let chunk of chunks) {
    while (chunk.length > 0) {
      if (frame) {
        const copied = chunk.copy(frame.bytes, frame.filled);
        frame.filled += copied;
        chunk = chunk.subarray(copied);
        if (frame.filled < frame.bytes.length) break;
        yield { type: 'frame', skeletons: frame.skeletons, depthMm: new Uint16Array(frame.bytes.buffer) };
        frame = undefined;
        continue;
      }
      const end = chunk.indexOf(NEWLINE);
      line = Buffer.concat([line, end < 0 ? chunk : chunk.subarray(0, end)]);
      if (line.length > LONGEST_LINE_BYTES)
        throw new InputError('The bridge wrote a line longer than the limit of 64 kB.');
      if (end < 0) break;
      const message = parseLine(line);
      [line, chunk] = [Buffer.alloc(0), chunk.subarray(end + 1)];
      if (message.type === 'sensor') lens = message.lens;
      if (message.type !== 'frame') yield message;
      else if (lens)
        frame = { skeletons: message.skeletons, bytes: new Uint8Array(2 * lens.width * lens.height), filled: 0 };
      else throw new InputError('The bridge sent a frame before its "sensor" line.');
    }
  }
}
