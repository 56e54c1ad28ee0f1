import type { Answers } from '../../models/body/answers.ts';
import type { Measurements } from '../../models/body/measurements.ts';
import type { ShownAvatar } from '../../models/body/packed-avatar.ts';
import { openRecording } from '../recording/open-recording.ts';
import type { Placement } from '../sensors/frame-source.ts';
import { WARNINGS } from './advice.ts';
import type { Review } from './pipeline.ts';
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

/** Measures the person in an MCAP file or a depth folder. Bad input rejects with an `InputError` that names the cause. */
export async function scanRecording(
  path: string,
  { mount, zone, depthOffsetMm, onProgress, isReviewed, ...answers }: ScanOptions = {},
): Promise<ScanReport> {
  // The worker loads the body model while the recording is opened.
  const worker = new ScanWorker();
  try {
    const source = await openRecording(path);
    const given = Object.fromEntries(Object.entries(answers).filter(([, answer]) => answer !== undefined));
    const setup = {
      ...source.setup,
      mount: mount ?? source.setup.mount,
      zone: zone ?? source.setup.zone,
      depthOffsetMm: depthOffsetMm ?? source.setup.depthOffsetMm,
      answers: { ...source.setup.answers, ...given },
    };
    const { avatar, warnings, review } = await scanSource(
      worker,
      { ...source, setup },
      { isReviewed, onGlance: ({ progress }) => onProgress?.(progress) },
    ).finally(source.close);
    return {
      measurements: avatar.measurements,
      warnings: warnings.map((warning) => WARNINGS[warning]),
      avatar,
      review,
    };
  } finally {
    await worker.close();
  }
}
