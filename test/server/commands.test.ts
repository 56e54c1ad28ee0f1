import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { MEASUREMENT_KEYS } from '../../models/body/measurements.ts';
import { parseObj } from '../../models/formats/obj.ts';
import { packagePath } from '../../server/paths.ts';
import { BIN, fitkiosk, fitkioskJson, SAMPLE_STILLS, SAMPLE_TURN, scratchFolder } from '../support/cli.ts';

const BODY = packagePath('test', 'support', 'body.json');
const truthOf = (sample) => JSON.parse(readFileSync(`${sample.replace('.mcap', '')}.truth.json`, 'utf8'));

function expectNear({ measurements }, truth) {
  expect(Object.keys(measurements)).toEqual(MEASUREMENT_KEYS);
  for (const [key, limitMm] of Object.entries({
    stature: 12,
    chestGirth: 25,
    waistGirth: 25,
    hipGirth: 20,
    thighGirth: 15,
    calfGirth: 12,
  })) {
    expect(Math.abs(measurements[key].valueMm - truth.measurements[key].valueMm), key).toBeLessThan(limitMm);
  }
}

test('scan measures the sample turn, the same every time, and avatar accepts what it saves', async () => {
  const out = join(scratchFolder(), 'body.json');
  const result = await fitkioskJson('scan', SAMPLE_TURN, '--out', out);
  expectNear(result, truthOf(SAMPLE_TURN));
  expect(await fitkioskJson('scan', SAMPLE_TURN)).toEqual(result);
  const { measurements } = await fitkioskJson('avatar', out);
  expect(Math.abs(measurements.waistGirth.valueMm - result.measurements.waistGirth.valueMm)).toBeLessThan(1);
  expect(measurements.waistGirth.source).toBe('scanned');
});

test('scan measures stills that have no skeleton and no empty room', async () => {
  const folder = scratchFolder();
  cpSync(SAMPLE_STILLS, folder, { recursive: true });
  rmSync(join(folder, 'empty'), { recursive: true });
  expectNear(await fitkioskJson('scan', folder, '--clothing', 'fitted'), truthOf(SAMPLE_STILLS));
});

test('calibrate finds the mount, and scan obeys the file', async () => {
  const out = join(scratchFolder(), 'mount.json');
  const { mount, measurements } = truthOf(SAMPLE_STILLS);
  const found = await fitkioskJson('calibrate', SAMPLE_STILLS, '--out', out);
  expect(found.heightM).toBeCloseTo(mount.heightM, 2);
  expect(found.pitchDownDeg).toBeCloseTo(mount.pitchDownDeg, 1);
  writeFileSync(out, JSON.stringify({ ...found, heightM: 1000 * found.heightM }));
  expect((await fitkiosk('scan', SAMPLE_STILLS, '--calibration', out)).stderr).toMatch(/heightM: must be in metres/);
  writeFileSync(out, JSON.stringify(found));
  expectNear(await fitkioskJson('scan', SAMPLE_STILLS, '--clothing', 'fitted', '--calibration', out), { measurements });
});

test("avatar writes an OBJ of the right height and a GLB that Khronos's validator accepts", async () => {
  const [obj, glb] = ['a.obj', 'a.glb'].map((name) => join(scratchFolder(), name));
  const { measurements } = await fitkioskJson('avatar', BODY, '--out', obj);
  expect(measurements.hipGirth).toMatchObject({ valueMm: expect.closeTo(1010, 0), source: 'entered' });
  expect(measurements.chestGirth.source).toBe('inferred');
  expect(Math.max(...parseObj(readFileSync(obj, 'utf8')).positions.filter((_, at) => at % 3 === 1))).toBeCloseTo(
    1.68,
    3,
  );
  await fitkioskJson('avatar', BODY, '--out', glb);
  const { issues, info } = await validateBytes(new Uint8Array(readFileSync(glb)));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
  expect(info.hasSkins).toBe(true);
});

test('avatar names a field typed in centimetres', async () => {
  const path = join(scratchFolder(), 'body.json');
  writeFileSync(path, '{ "stature": 168 }');
  expect(await fitkiosk('avatar', path)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/stature.*centimetres/),
  });
});

test('simulate gives one person for one seed, and another for another', async () => {
  const folder = scratchFolder();
  const simulate = (name, seed) =>
    fitkioskJson('simulate', '--out', join(folder, name), '--seed', seed, '--stills', '1', '--width', '128');
  const [first, again, other] = await Promise.all([
    simulate('a.mcap', '9'),
    simulate('b.mcap', '9'),
    simulate('c', '10'),
  ]);
  expect(readFileSync(join(folder, 'a.mcap')).equals(readFileSync(join(folder, 'b.mcap')))).toBe(true);
  expect(again).toEqual(first);
  expect(other.measurements.stature).not.toEqual(first.measurements.stature);
});

test('--out never replaces a file that the command reads, under any of its names', async () => {
  const folder = scratchFolder();
  const [mesh, link] = ['only-copy.glb', 'link.glb'].map((name) => join(folder, name));
  writeFileSync(mesh, 'precious');
  linkSync(mesh, link);
  for (const args of [
    ['measure', mesh, '--out', link],
    ['avatar', BODY, '--template', mesh, '--out', mesh],
    ['calibrate', mesh, '--out', mesh],
  ])
    expect(await fitkiosk(...args)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/would overwrite .*only-copy/),
    });
  expect(readFileSync(mesh, 'utf8')).toBe('precious');
});

test('a --format that the one file would not have is refused', async () => {
  const { stderr } = await fitkiosk('avatar', BODY, '--format', 'obj', '--out', join(scratchFolder(), 'a.glb'));
  expect(stderr).toMatch(/--out FILE\.obj/);
});

test('a reader that closes the pipe early gets no stack trace', async () => {
  const command = spawn(process.execPath, [BIN, 'avatar', '--random', '1', '--json']);
  command.stdout.destroy();
  const [printed, [code]] = await Promise.all([text(command.stderr), once(command, 'close')]);
  expect([code, printed]).toEqual([0, 'Making avatars 100%\n']);
});
