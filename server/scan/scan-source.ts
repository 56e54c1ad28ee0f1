import type { FrameSource } from '../sensors/frame-source.ts';
import { cadence } from './cadence.ts';
import type { Glance, ScanPipeline } from './pipeline.ts';
import type { ScanWorker } from './scan-worker.ts';

/** Scans a recording or a simulation at full speed. The next frame is read while the worker fits the last. */
export async function scanSource(
  worker: ScanWorker,
  source: FrameSource,
  { onGlance, isReviewed }: { onGlance?(glance: Glance): void; isReviewed?: boolean } = {},
): Promise<ReturnType<ScanPipeline['finish']>> {
  await worker.call('watch', source.setup);
  await worker.call('begin', source.setup.answers ?? {});
  const frames = source.frames(cadence())[Symbol.asyncIterator]();
  try {
    for (let next = await frames.next(); !next.done; ) {
      const [glance, following] = await Promise.all([worker.call('look', next.value), frames.next()]);
      onGlance?.(glance);
      if (glance.prompt === 'done') break;
      next = following;
    }
  } finally {
    // A live sensor would go on handing its frames to a reader that has failed.
    await frames.return?.();
  }
  return worker.call('finish', { isReviewed });
}
