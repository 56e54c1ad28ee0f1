import { z } from 'zod';
import type { Answers } from '../../models/body/answers.ts';
import type { Measurements } from '../../models/body/measurements.ts';
import type { ShownAvatar } from '../../models/body/packed-avatar.ts';
import { validate } from '../../models/validate.ts';
import { openRecording } from '../recording/open-recording.ts';
import { answersSchema, mountSchema, placementShape } from '../recording/schemas.ts';
import type { FrameSource, Placement } from '../sensors/frame-source.ts';
import { ScanRefused, WARNINGS } from './advice.ts';
import { EmptyRoomCheck } from './check-empty-room.ts';
import { checkMount } from './check-mount.ts';
import type { Glance, Review } from './pipeline.ts';
import { scanSource } from './scan-source.ts';
import { ScanWorker } from './scan-worker.ts';

/** Whatever is given overrides what the recording holds. */
export interface ScanOptions extends Answers, Placement {
  onProgress?(share: number): void;
  /** Also return each keyframe's residuals, and the timings. */
  isReviewed?: boolean;
}

export interface ScanReport {
  measurements: Measurements;
  warnings: string[];
  avatar: ShownAvatar;
  review?: Review;
}

const placementSchema = z.object({ mount: mountSchema.optional(), ...placementShape });

async function scanChecked(
  worker: ScanWorker,
  source: FrameSource,
  { isReviewed, onProgress }: ScanOptions,
): ReturnType<typeof scanSource> {
  const emptyRoom = new EmptyRoomCheck(source.setup);
  const onGlance = ({ person, progress }: Glance): void => {
    if (person) emptyRoom.see(person);
    onProgress?.(progress);
  };
  const scanned = await scanSource(worker, source, { isReviewed, onGlance }).catch((error) => {
    if (error instanceof ScanRefused) emptyRoom.conclude();
    throw error;
  });
  emptyRoom.conclude();
  return scanned;
}

/** Measures the person in an MCAP file or a depth folder. Bad input rejects with an `InputError` that names the cause. */
export async function scanRecording(
  path: string,
  { onProgress, isReviewed, ...options }: ScanOptions = {},
): Promise<ScanReport> {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  // The worker loads the body model while the recording is opened.
  const worker = new ScanWorker({ isThrifty: true });
  let source: FrameSource | undefined;
  try {
    const answers = validate(answersSchema, given, 'An option of the scan');
    const placement = validate(placementSchema, given, 'An option of the scan');
    source = await openRecording(path);
    const setup = { ...source.setup, ...placement, answers: { ...source.setup.answers, ...answers } };
    if (placement.mount) await checkMount({ ...source, setup }, placement.mount);
    const { avatar, warnings, review } = await scanChecked(worker, { ...source, setup }, { isReviewed, onProgress });
    return {
      measurements: avatar.measurements,
      warnings: warnings.map((warning) => WARNINGS[warning]),
      avatar,
      review,
    };
  } finally {
    await Promise.all([source?.close(), worker.close()]);
  }
}
