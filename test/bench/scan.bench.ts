import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packAvatar } from '../../models/body/packed-avatar.ts';
import { quantile } from '../../models/math/scalar.ts';
import { writeMcap } from '../../server/recording/mcap-writer.ts';
import { cadence } from '../../server/scan/cadence.ts';
import { ScanWorker } from '../../server/scan/scan-worker.ts';
import { type Frame, inRealTime } from '../../server/sensors/frame-source.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import type { Suite } from '../support/figures.ts';
import { measuredRun } from '../support/peak-memory.ts';

const FPS = 30;
const RUNS = 5;

async function* film(frames: Frame[]) {
  for (const [index, frame] of frames.entries()) yield { ...frame, timeS: index / FPS };
}

/** The peak moves by some 20 MB from run to run, with when the collector happens to come. */
function medianScan(path: string) {
  const runs = Array.from({ length: RUNS }, () => measuredRun('scan', path, '--json'));
  const median = (key) =>
    quantile(
      runs.map((run) => run[key]),
      0.5,
    );
  return { tookS: median('tookS'), peakMb: median('peakMb') };
}

/** As the kiosk does it: frames come in real time, and are dropped while the thread is busy. */
async function scanLive(setup, frames: Frame[]) {
  const worker = new ScanWorker();
  await worker.call('watch', setup);
  await worker.call('begin', setup.answers);
  const isDue = cadence();
  const live = { isBusy: false, due: 0, dropped: 0, endedMs: 0 };
  for await (const frame of inRealTime(film(frames))) {
    if (live.endedMs) break;
    if (!isDue(frame.timeS)) continue;
    live.due++;
    if (live.isBusy) live.dropped++;
    if (live.isBusy) continue;
    const cameMs = performance.now();
    live.isBusy = true;
    void worker
      .call('look', frame)
      .then(({ prompt }) => Object.assign(live, { isBusy: false, endedMs: prompt === 'done' ? cameMs : 0 }));
  }
  packAvatar((await worker.call('finish')).avatar);
  const waitMs = performance.now() - live.endedMs;
  await worker.close();
  return { waitMs, droppedShare: live.dropped / live.due };
}

export default (async (report) => {
  const source = simulate({ seed: 7001, fps: FPS, clothing: 'street', shoes: 'flat', wallM: 6 });
  const { turnStartS } = source.truth;
  const frames = [];
  for await (const frame of source.frames((timeS) => timeS > turnStartS - 1 && timeS < source.durationS - 3))
    frames.push(frame);

  const { waitMs, droppedShare } = await scanLive(source.setup, frames);
  report({ name: 'avatar ready after the last frame of a live turn', value: waitMs, unit: 'ms', atMost: 1000 });
  report({ name: 'fitting frames dropped in that turn', value: 100 * droppedShare, unit: '%' });

  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const [usualPath, longPath] = [join(folder, 'usual.mcap'), join(folder, 'long.mcap')];
  // The shopper stands on the mark for nine turns' time before turning, so that every frame must be tracked.
  const waiting = Array.from({ length: 9 * frames.length }, (_, index) => frames[10 + (index % 10)]);
  await writeMcap(usualPath, source.setup, film(frames));
  await writeMcap(longPath, source.setup, film([...waiting, ...frames]));
  const [usual, long] = [usualPath, longPath].map(medianScan);
  rmSync(folder, { recursive: true });
  report({
    name: "scan, whole process, as a share of the recording's length",
    value: (usual.tookS * FPS) / frames.length,
    atMost: 0.4,
  });
  report({ name: 'scan, peak memory', value: usual.peakMb, unit: 'MB', atMost: 600 });
  report({
    name: 'scan of ten times the length, as a share of it',
    value: (long.tookS * FPS) / frames.length / 10,
    atMost: 0.4,
  });
  report({
    name: 'scan of ten times the length, peak memory',
    value: long.peakMb,
    unit: 'MB',
    atMost: 1.1 * usual.peakMb,
  });
}) satisfies Suite;
