import { expect, test } from 'vitest';
import { KINECT_V2_LENS, resizeLens } from '../../calibration/lens.ts';
import { loadNetwork } from '../../server/scan/guess/load-network.ts';
import { ScanPipeline } from '../../server/scan/pipeline.ts';
import { SCENES } from '../../server/sensors/simulator/scenes.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';
import { scanFrames, scanSimulation } from '../support/scans.ts';

const pipeline = new ScanPipeline(await loadNetwork());
const lens = resizeLens(KINECT_V2_LENS, 0.75);
const scan = (scene, changes = {}, setup = {}) =>
  scanSimulation(pipeline, { seed: 32, fps: 2.5, lens, ...SCENES[scene], ...changes }, setup);

/** No value is out by more than twice its range, and most are within it. */
function expectHonest({ rows, refusal }) {
  expect(refusal).toBeUndefined();
  expect(rows.filter(({ errorMm, plusMinusMm }) => Math.abs(errorMm) > 2 * plusMinusMm)).toEqual([]);
  expect(rows.filter(({ errorMm, plusMinusMm }) => Math.abs(errorMm) > plusMinusMm).length).toBeLessThan(7);
}

const rowOf = ({ rows }, key) => rows.find((row) => row.key === key);

test.each(['reversed-turn', 'dark-hair', 'passer-by', 'mirror', 'clothes-rail', 'child', 'other-camera', 'multipath'])(
  '%s is measured closely',
  async (scene) => {
    const scanned = await scan(scene);
    expectHonest(scanned);
    for (const key of ['chestGirth', 'waistGirth', 'hipGirth'])
      expect(Math.abs(scanned.errorsMm[key]), key).toBeLessThan(15);
  },
);

test.each([
  ['arms-behind-back', 'arms-forward'],
  ['head-out-of-frame', 'step-back'],
  ['feet-out-of-frame', 'step-back'],
  ['coat', 'coat-off'],
  ['handbag', 'put-down'],
  ['backpack', 'put-down'],
  ['companion', 'one-person'],
  ['seated', 'stand-up'],
  ['walks-off', 'walked-off'],
])('%s is told %s, and gets no numbers', async (scene, prompt) => {
  expect((await scan(scene)).refusal).toBe(prompt);
});

async function scanInTurn(...shoppers) {
  const room = { fps: 2.5, lens, mount: { heightM: 1.1, pitchDownDeg: 5, rollDeg: 0 }, distanceM: 2.3, wallM: 4 };
  const sources = shoppers.map((shopper) => simulate({ ...room, ...shopper }));
  async function* frames() {
    let count = 0;
    for (const source of sources) for await (const frame of source.frames()) yield { ...frame, timeS: count++ / 2.5 };
  }
  const { result } = await scanFrames(pipeline, sources[0].setup, frames());
  const hipsMm = (avatar) => avatar.measurements.hipGirth.valueMm;
  return sources.map(({ truth }) => Math.abs(hipsMm(result.avatar) - hipsMm(truth.avatar)) < 20);
}

test('of two people who take the mark in turn, the one who turned further is measured, alone', async () => {
  const quitter = { seed: 3, turnDeg: 120, turnS: 4 };
  expect(await scanInTurn(quitter, { seed: 32 })).toEqual([false, true]);
  expect(await scanInTurn({ seed: 32, turnDeg: 260 }, { ...quitter, turnDeg: 0, turnS: 1 })).toEqual([true, false]);
});

test('a turn goes on after the sensor was blind for a moment, but not with whoever is there much later', async () => {
  const room = { fps: 5, lens, mount: { heightM: 1.1, pitchDownDeg: 5, rollDeg: 0 }, distanceM: 2.3, wallM: 4 };
  const [shopper, other] = [32, 3].map((seed) => simulate({ ...room, seed, turnS: 8 }));
  async function* filmed(source, fromS, toS, laterS = 0) {
    const sinceS = (timeS) => timeS - source.truth.turnStartS;
    for await (const frame of source.frames((timeS) => sinceS(timeS) >= fromS && sinceS(timeS) < toS))
      yield { ...frame, timeS: 1 + laterS + sinceS(frame.timeS) };
  }
  async function* blinded() {
    for await (const frame of filmed(shopper, -1, 9))
      yield frame.timeS > 4.5 && frame.timeS < 5.8
        ? { ...frame, depthMm: frame.depthMm.map(() => 0), skeletons: [] }
        : frame;
  }
  async function* swapped() {
    yield* filmed(other, -1, 4);
    yield* filmed(shopper, -1, 9, 30);
  }
  for (const frames of [blinded, swapped]) {
    const { result } = await scanFrames(pipeline, shopper.setup, frames());
    const [scannedMm, trueMm] = [result, shopper.truth].map(({ avatar }) => avatar.measurements.hipGirth.valueMm);
    expect(Math.abs(scannedMm - trueMm)).toBeLessThan(20);
  }
});

test('someone seated gets no numbers from the front either', async () => {
  expect((await scan('seated', { frontOnly: true, turnS: 3 })).refusal).toBe('stand-up');
});

test('a third of a turn is refused', async () => {
  expect(['turn', 'walked-off']).toContain((await scan('unfinished-turn', { turnDeg: 100 })).refusal);
});

test('arms against the body are prompted out, and widen the chest', async () => {
  const scanned = await scan('arms-against-body');
  expectHonest(scanned);
  expect(scanned.prompts).toContain('arms-out');
  expect(rowOf(scanned, 'chestGirth').plusMinusMm).toBeGreaterThan(40);
});

test('legs under a skirt are inferred, and the waist is still scanned', async () => {
  const scanned = await scan('long-skirt');
  expectHonest(scanned);
  expect(scanned.result.warnings).toContain('skirt');
  expect(['thighGirth', 'calfGirth', 'inseam', 'waistGirth'].map((key) => rowOf(scanned, key).source)).toEqual([
    'inferred',
    'inferred',
    'inferred',
    'scanned',
  ]);
});

test('heels that are owned up to come off the stature', async () => {
  const scanned = await scan('heels', { hairM: 0 });
  expectHonest(scanned);
  expect(Math.abs(scanned.errorsMm.stature)).toBeLessThan(25);
});

test('shoes that nobody mentions are noticed', async () => {
  const scanned = await scan('street', {}, { answers: {} });
  expectHonest(scanned);
  expect(scanned.result.warnings).toContain('shoes');
});

test('measurements hold under a tilted sensor, in loose trousers, with a skeleton that jitters', async () => {
  const under = (mount) => scan('street', { mount, distanceM: 2.4, looseness: 1 });
  const level = await under({ heightM: 1.1, pitchDownDeg: 5, rollDeg: 0 });
  const tilted = await under({ heightM: 1.7, pitchDownDeg: 18, rollDeg: 6 });
  for (const key of ['stature', 'hipGirth', 'thighGirth', 'inseam']) {
    const { valueMm, errorMm, plusMinusMm } = rowOf(tilted, key);
    expect(Math.abs(valueMm - rowOf(level, key).valueMm), key).toBeLessThan(10);
    expect(Math.abs(errorMm), key).toBeLessThan(plusMinusMm);
  }
});

test('the front alone gives wide girths, and a scale moves them its way', async () => {
  const answers = { clothing: 'fitted', frontOnly: true };
  const [plain, light, heavy] = [
    await scan('front-only', { fps: 10 }),
    await scan('front-only', { fps: 10 }, { answers: { ...answers, weightKg: 50 } }),
    await scan('front-only', { fps: 10 }, { answers: { ...answers, weightKg: 110 } }),
  ];
  expectHonest(plain);
  expect(rowOf(plain, 'waistGirth').plusMinusMm).toBeGreaterThan(20);
  expect(heavy.errorsMm.waistGirth).toBeGreaterThan(light.errorsMm.waistGirth + 10);
});

test('a calibrated depth offset is taken off', async () => {
  const [raw, corrected] = [await scan('depth-offset'), await scan('depth-offset', {}, { depthOffsetMm: 20 })];
  expectHonest(corrected);
  expect(raw.errorsMm.stature - corrected.errorsMm.stature).toBeGreaterThan(5);
});

test('someone outside the scan zone is ignored', async () => {
  const zone = { xM: 1.2, zM: -3.4, radiusM: 0.5 };
  expect((await scan('fitted', { stills: 3 }, { zone })).refusal).toBe('step-in');
});
