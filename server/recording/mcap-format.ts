// Our MCAP recordings: schemaless CBOR messages on three topics, in zstd chunks. docs/recordings.md describes them.
import { z } from 'zod';
import { KINECT_JOINTS } from '../../models/motion/kinect-skeleton.ts';
import { lensSchema, mountSchema, placementShape } from './schemas.ts';

export const PROFILE = 'fitkiosk';
export const FORMAT_VERSION = 1;
export const TOPICS = { setup: '/setup', answers: '/answers', frames: '/frames' } as const;
export const NANOSECONDS_PER_SECOND = 1e9;
/** Sensor noise does not repeat, so level 3 takes twice as long and saves nothing. */
export const ZSTD_LEVEL = 1;

export const versionSchema = z.object({ formatVersion: z.int() });

export const setupSchema = z.object({
  lens: lensSchema,
  isStills: z.boolean(),
  mount: mountSchema.optional(),
  ...placementShape,
  emptyRoomMm: z.instanceof(Uint16Array).optional(),
});

const skeletonSchema = z.object({
  id: z.string().max(64),
  jointsM: z
    .instanceof(Float32Array)
    .refine(
      (joints) => joints.length === 3 * KINECT_JOINTS.length && joints.every(Number.isFinite),
      'must hold 25 joints',
    ),
  states: z.instanceof(Uint8Array).refine((states) => states.length === KINECT_JOINTS.length, 'must hold 25 states'),
});

export const frameSchema = z.object({
  depthSteps: z.instanceof(Uint8Array),
  // Counted first, or each of a million would be checked and complained of.
  skeletons: z.array(z.unknown()).max(6).pipe(z.array(skeletonSchema)),
});
