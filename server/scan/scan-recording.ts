import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Answers } from '../../models/body/answers.ts';
import type { Measurements } from '../../models/body/measurements.ts';
import type { ShownAvatar } from '../../models/body/packed-avatar.ts';
import { builtPath } from '../paths.ts';
import type { Placement } from '../sensors/frame-source.ts';
import type { Review } from './pipeline.ts';
import type { Job, News } from './recording-thread.ts';
import { unwrap } from './reply.ts';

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

/** Spent frames are freed only when the young heap fills. In a usual one, a long recording's would pile up by 40 MB. */
const READER_LIMITS = { maxYoungGenerationSizeMb: 1 };

/** Measures the person in an MCAP file or a depth folder. Bad input rejects with an `InputError` that names the cause. */
export async function scanRecording(path: string, { onProgress, ...options }: ScanOptions = {}): Promise<ScanReport> {
  const thread = new Worker(builtPath('server/scan/recording-thread.ts'), {
    workerData: { path, options } satisfies Job,
    execArgv: [],
    resourceLimits: READER_LIMITS,
  });
  try {
    for await (const [news] of on(thread, 'message', { close: ['exit'] }) as AsyncIterable<[News]>) {
      if ('progress' in news) onProgress?.(news.progress);
      else return unwrap(news);
    }
    throw new Error('The scan thread has stopped.');
  } finally {
    await thread.terminate();
  }
}
