import { cpSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { KINECT_V2_LENS, resizeLens } from '../../calibration/lens.ts';
import { writeDepthFolder } from '../../server/recording/depth-folder.ts';
import { depthOfSteps, stepsOf } from '../../server/recording/depth-steps.ts';
import { writeMcap } from '../../server/recording/mcap-writer.ts';
import { openRecording } from '../../server/recording/open-recording.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import { fitkiosk, SAMPLE_STILLS, SAMPLE_TURN, scratchFolder } from '../support/cli.ts';

const smallSource = () => simulate({ seed: 3, stills: 12, lens: resizeLens(KINECT_V2_LENS, 0.25) });

async function allFrames(source) {
  const frames = [];
  for await (const { timeS, depthMm, skeletons } of source.frames())
    frames.push({ timeS, depth: depthMm.join(), joints: skeletons.map(({ jointsM }) => jointsM.join()) });
  await source.close();
  return frames;
}

test('MCAP keeps depth, skeletons, times and setup exactly', async () => {
  const path = join(scratchFolder(), 'a.mcap');
  const source = smallSource();
  const setup = { ...source.setup, mount: source.truth.mount, answers: { clothing: 'street', weightKg: 71.5 } };
  await writeMcap(path, setup, source.frames());
  const replay = await openRecording(path);
  expect(replay.setup).toEqual(setup);
  expect(await allFrames(replay)).toEqual(await allFrames(source));
  await expect(writeMcap(path, setup, source.frames())).rejects.toThrow(/EEXIST/);
});

test.each([0.25, 1])(
  'a reader is asked once for each frame, and gets those that it wants (scale %d)',
  async (scale) => {
    const [path, lens] = [join(scratchFolder(), 'a.mcap'), resizeLens(KINECT_V2_LENS, scale)];
    const timesS = [0, 0, 0.5, 1, 1.5, 2, 2.5];
    const frameAt = (timeS, at) => ({
      timeS,
      depthMm: new Uint16Array(lens.width * lens.height).fill(at),
      skeletons: [],
    });
    await writeMcap(path, { lens, isStills: false }, timesS.map(frameAt));
    const [source, asked, given] = [await openRecording(path), [], []];
    for await (const { depthMm } of source.frames((timeS) => asked.push(timeS) % 3 === 1)) given.push(depthMm[0]);
    await source.close();
    expect({ asked, given }).toEqual({ asked: timesS, given: [0, 3, 6] });
  },
);

test('depth steps are as the format describes them, and any readings come back exactly (seed 1)', () => {
  expect([...stepsOf(Uint16Array.of(1000, 1001, 999, 0))]).toEqual([0xd0, 2, 3, 0xcd, 7, 0, 0, 7]);
  fc.assert(
    fc.property(fc.uint16Array(), (depthMm) => void expect(depthOfSteps(stepsOf(depthMm))).toEqual(depthMm)),
    { seed: 1 },
  );
});

test('a depth folder keeps depth exactly', async () => {
  const folder = scratchFolder();
  const source = smallSource();
  await writeDepthFolder(folder, source.setup, source.frames());
  expect(await allFrames(await openRecording(folder))).toEqual(
    (await allFrames(source)).map((frame) => ({ ...frame, joints: [] })),
  );
});

const editSensor = (change) => (folder) => {
  const path = join(folder, 'sensor.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...change }));
};
const eightBit = encode({ width: 384, height: 318, data: new Uint8Array(384 * 318), channels: 1 });

test.each([
  ['8-bit depth', (folder) => writeFileSync(join(folder, 'depth', '0002.png'), eightBit), /0002\.png has 8-bit depth/],
  ['a cut-off picture', (folder) => truncateSync(join(folder, 'depth', '0003.png'), 9000), /0003\.png is cut off/],
  ['a missing focal length', editSensor({ fx: undefined }), /sensor\.json.*fx: is missing/],
  ['another size of picture', editSensor({ width: 400 }), /384×318, but sensor\.json says 400×318/],
  [
    'a sensor.json that is not JSON',
    (folder) => writeFileSync(join(folder, 'sensor.json'), '{ width'),
    /sensor\.json is not JSON/,
  ],
  [
    'a person in the empty room',
    (folder) => cpSync(join(folder, 'depth', '0001.png'), join(folder, 'empty', '0001.png')),
    /empty room shows a person/,
  ],
  [
    'nobody in view',
    (folder) =>
      [1, 2, 3, 4, 5, 6, 7, 8].map((n) =>
        cpSync(join(folder, 'empty', '0001.png'), join(folder, 'depth', `000${n}.png`)),
      ),
    /Nobody is in view/,
  ],
])('%s is named, and gives no numbers', async (_, spoil, message) => {
  const folder = scratchFolder();
  cpSync(SAMPLE_STILLS, folder, { recursive: true });
  spoil(folder);
  const { code, stdout, stderr } = await fitkiosk('scan', folder, '--json');
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('a missing, cut-off or damaged MCAP file is named', async () => {
  const path = join(scratchFolder(), 'a.mcap');
  expect((await fitkiosk('scan', path)).stderr).toMatch(/no recording at .*a\.mcap/);
  const bytes = readFileSync(SAMPLE_TURN);
  writeFileSync(path, bytes.subarray(0, bytes.length / 2));
  expect((await fitkiosk('scan', path)).stderr).toMatch(/a\.mcap is cut off/);
  writeFileSync(path, bytes.fill(7, 1_000_000, 1_005_000));
  expect(await fitkiosk('scan', path)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/damaged/) });
});
