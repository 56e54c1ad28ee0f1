// 18,000 Kinect frames with sensor noise in every pixel: a shopper waits on the mark, and turns at the very end.
// It takes about three minutes and 2.6 GB of disk. `serve` plays in real time, so only its start is watched, unless
// FITKIOSK_REPLAY_S=700 gives it time to reach the avatar.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pidusage from 'pidusage';
import { RecordingWriter } from '../../server/recording/mcap-writer.ts';
import { openRecording } from '../../server/recording/open-recording.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import { spawnServer } from '../support/cli.ts';
import type { Suite } from '../support/figures.ts';
import { measuredRun } from '../support/peak-memory.ts';
import { connectScreen } from '../support/screen.ts';

const [FPS, LENGTH_S, TURN_S] = [30, 600, 10];
const FRAME_COUNT = FPS * LENGTH_S;
/** The wait repeats this many frames. Each is packed alone, so repeating them saves no space. */
const LOOP_FRAMES = 10;
const REPLAY_S = Number(process.env.FITKIOSK_REPLAY_S ?? 20);
const MB = 2 ** 20;

async function* framesOf(source) {
  const { turnStartS } = source.truth;
  const between = (fromS, count) => source.frames((timeS) => timeS >= fromS && timeS < fromS + (count - 0.5) / FPS);
  const loop = [];
  for await (const frame of between(turnStartS - 0.5, LOOP_FRAMES)) loop.push(frame);
  for (let count = 0; count < FRAME_COUNT - FPS * TURN_S; count++) yield loop[count % loop.length];
  yield* between(turnStartS, FPS * TURN_S);
}

/** Calls `visit` on each frame, and gives how far this process's memory rose meanwhile. */
async function growthMb(frames, visit) {
  const startBytes = process.memoryUsage.rss();
  let [count, peakBytes] = [0, startBytes];
  for await (const frame of frames) {
    await visit(frame, count++);
    peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
  }
  if (count !== FRAME_COUNT) throw new Error(`There were ${count} frames.`);
  return (peakBytes - startBytes) / MB;
}

async function write(report, source, path) {
  const writer = await RecordingWriter.create(path, source.setup);
  let tookMs = 0;
  const timed = async (work) => {
    const startMs = performance.now();
    await work();
    tookMs += performance.now() - startMs;
  };
  const grownMb = await growthMb(framesOf(source), (frame, at) =>
    timed(() => writer.addFrame({ ...frame, timeS: at / FPS })),
  );
  await timed(() => writer.close());
  report({ name: 'ten minutes: written', value: tookMs / 1000, unit: 's', atMost: LENGTH_S / 2 });
  report({ name: 'ten minutes: memory added by writing', value: grownMb, unit: 'MB', atMost: 200 });
  report({ name: 'ten minutes: the file', value: statSync(path).size / MB, unit: 'MB' });
}

async function read(report, path) {
  const startMs = performance.now();
  const recording = await openRecording(path);
  report({ name: 'ten minutes: opened', value: performance.now() - startMs, unit: 'ms' });
  const grownMb = await growthMb(recording.frames(), () => {}).finally(recording.close);
  report({ name: 'ten minutes: every frame read', value: (performance.now() - startMs) / 1000, unit: 's' });
  report({ name: 'ten minutes: memory added by reading', value: grownMb, unit: 'MB', atMost: 200 });
}

function scan(report, path, truth) {
  const { tookS, peakMb, stdout } = measuredRun('scan', path, '--json');
  const errorMm = JSON.parse(stdout).measurements.hipGirth.valueMm - truth.measurements.hipGirth.valueMm;
  report({ name: 'ten minutes: scan, whole process', value: tookS, unit: 's', atMost: 0.4 * LENGTH_S });
  report({ name: 'ten minutes: scan, peak memory', value: peakMb, unit: 'MB', atMost: 600 });
  report({ name: 'ten minutes: scan, error at the hips', value: Math.abs(errorMm), unit: 'mm', atMost: 15 });
}

async function replay(report, path, data) {
  const startMs = performance.now();
  const server = await spawnServer('--source', path, '--data', data);
  report({ name: 'ten minutes: serve --source ready', value: performance.now() - startMs, unit: 'ms', atMost: 2000 });
  const screen = connectScreen(server.url);
  try {
    await screen.next('glance');
    const firstMs = performance.now();
    const playedS = () => (performance.now() - firstMs) / 1000;
    let [peakBytes, glanceCount] = [0, 0];
    while (playedS() < REPLAY_S && screen.state.stage !== 'shown') {
      await setTimeout(250);
      peakBytes = Math.max(peakBytes, (await pidusage(server.pid)).memory);
      glanceCount += screen.heard.splice(0).filter(([event]) => event === 'glance').length;
    }
    const name = `ten minutes: ${playedS().toFixed(0)} s of replay`;
    report({ name: `${name}, pictures a second of 10`, value: glanceCount / playedS(), atLeast: 9 });
    report({ name: `${name}, peak memory`, value: peakBytes / MB, unit: 'MB', atMost: 600 });
    if (REPLAY_S > LENGTH_S)
      report({ name: `${name}, avatars shown`, value: Number(screen.state.stage === 'shown'), atLeast: 1 });
  } finally {
    screen.socket.close();
    pidusage.clear();
    await server.kill();
  }
}

export default (async (report) => {
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const path = join(folder, 'ten-minutes.mcap');
  const source = simulate({ seed: 7002, fps: FPS, turnS: TURN_S, wallM: 3.9 });
  try {
    await write(report, source, path);
    await read(report, path);
    scan(report, path, source.truth.avatar);
    await replay(report, path, join(folder, 'data'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}) satisfies Suite;
