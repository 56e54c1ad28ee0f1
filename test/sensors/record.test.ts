import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { InputError } from '../../models/input-error.ts';
import { openRecording } from '../../server/recording/open-recording.ts';
import { recoverMcap } from '../../server/recording/recover.ts';
import { BIN, fitkiosk, fitkioskJson, SAMPLE_TURN, scratchFolder } from '../support/cli.ts';
import { MOUNT } from '../support/rooms.ts';
import { VirtualKinect } from '../support/virtual-kinect.ts';

async function framesOf(path) {
  const source = await openRecording(path);
  const frames = [];
  try {
    for await (const { depthMm } of source.frames())
      frames.push(Buffer.from(depthMm.slice().buffer).toString('base64'));
  } finally {
    await source.close();
  }
  return frames;
}

test('a recording whose process is killed is refused with the cure, and recovered', async () => {
  new VirtualKinect();
  const path = join(scratchFolder(), 'a.mcap');
  const recorder = spawn(process.execPath, [BIN, 'record', path]);
  await vi.waitUntil(() => statSync(path, { throwIfNoEntry: false })?.size > 2e6, { timeout: 60_000 });
  recorder.kill('SIGKILL');
  await once(recorder, 'exit');
  expect((await fitkiosk('scan', path)).stderr).toMatch(/cut off.*fitkiosk recover/);
  const recovered = await fitkioskJson('recover', path);
  expect(recovered.frames).toBeGreaterThan(5);
  expect((await fitkioskJson('calibrate', recovered.path)).heightM).toBeCloseTo(MOUNT.heightM, 2);
});

test('without a driver, record says what to install and leaves no file', async () => {
  new VirtualKinect().fail('no-driver');
  const path = join(scratchFolder(), 'a.mcap');
  expect(await fitkiosk('record', '--out', path)).toMatchObject({ code: 1, stderr: expect.stringMatching(/SDK 2\.0/) });
  expect(existsSync(path)).toBe(false);
});

test('a calibration file goes into the recording whole', async () => {
  const folder = scratchFolder();
  const placement = { zone: { xM: 0.1, zM: -2.4, radiusM: 0.8 }, depthOffsetMm: 12.5 };
  writeFileSync(join(folder, 'c.json'), JSON.stringify({ ...MOUNT, ...placement }));
  const { path } = await fitkioskJson(
    'record',
    join(folder, 'a.mcap'),
    '--source',
    SAMPLE_TURN,
    '--seconds',
    '1',
    '--calibration',
    join(folder, 'c.json'),
  );
  const source = await openRecording(path);
  await source.close();
  expect(source.setup).toMatchObject({ mount: MOUNT, ...placement });
});

test('wherever a file is cut or spoilt, recovery gives its first frames exactly, or a message', async () => {
  const folder = scratchFolder();
  const [bytes, whole] = [readFileSync(SAMPLE_TURN).subarray(0, 700_000), await framesOf(SAMPLE_TURN)];
  const counts = [];
  const place = fc.oneof(fc.nat(100), fc.noBias(fc.nat(bytes.length - 1)));
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat(bytes.length)), fc.option(place, { freq: 2 }), async (length, spoiltAt) => {
      const [cut, out] = [join(folder, 'cut.mcap'), join(folder, `${counts.length}.mcap`)];
      writeFileSync(
        cut,
        Uint8Array.from(bytes.subarray(0, length)).fill(255, spoiltAt ?? length, (spoiltAt ?? length) + 4),
      );
      await expect(framesOf(cut)).rejects.toBeInstanceOf(InputError);
      const count = await recoverMcap(cut, out).catch((error) =>
        error instanceof InputError ? 0 : Promise.reject(error),
      );
      counts.push(count);
      expect(existsSync(out) ? await framesOf(out) : []).toEqual(whole.slice(0, count));
    }),
    { seed: 1, numRuns: 25 },
  );
  expect(Math.max(...counts)).toBeGreaterThan(10);
});
