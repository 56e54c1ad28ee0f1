import type { FrameSource } from '../sensors/frame-source.ts';
import { cadence } from './cadence.ts';
import type { ScanResult } from './estimate.ts';
import type { Glance } from './pipeline.ts';
import type { ScanWorker } from './scan-worker.ts';

/** Scans a recording or a simulation at full speed. The next frame is read while the worker fits the last. */
export async function scanSource(
  worker: ScanWorker,
  source: FrameSource,
  onGlance: (glance: Glance) => void = () => {},
): Promise<ScanResult> {
  await worker.call('watch', source.setup);
  await worker.call('begin', source.setup.answers ?? {});
  const frames = source.frames(cadence())[Symbol.asyncIterator]();
  for (let next = await frames.next(); !next.done; ) {
    const [glance, following] = await Promise.all([worker.call('look', next.value), frames.next()]);
    onGlance(glance);
    if (glance.prompt === 'done') break;
    next = following;
  }
  await frames.return?.();
  return worker.call('finish');
}
