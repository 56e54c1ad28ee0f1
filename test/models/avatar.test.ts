import { expect, test } from 'vitest';
import { entered, makeAvatar } from '../../models/body/avatar.ts';
import { heightRangeM, jointAt } from '../../models/body/body.ts';
import { PARAMETER_KEYS } from '../../models/body/measurements.ts';
import { packAvatar, toShown, unpackAvatar } from '../../models/body/packed-avatar.ts';
import { infer } from '../../models/body/population.ts';
import { seededRandom } from '../../models/math/random.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import { drawAdult } from '../../server/sensors/simulator/shopper.ts';

const model = loadBodyModel();

test.each([1, 2, 3, 4, 5, 6])('skin and skeleton meet the 21 parameters of person %i', (seed) => {
  const drawn = drawAdult(model, seededRandom(seed));
  const known = Object.fromEntries(PARAMETER_KEYS.map((key) => [key, drawn.known[key]]));
  const { body, measurements } = makeAvatar(model, { sex: drawn.sex, known });
  for (const key of PARAMETER_KEYS)
    expect(Math.abs(measurements[key].valueMm - known[key].valueMm), key).toBeLessThan(1);
  expect(1000 * heightRangeM(body.positionsM)[1]).toBeCloseTo(known.stature.valueMm, 0);
  expect(1000 * jointAt(body, 'l_knee').y).toBeCloseTo(known.kneeHeight.valueMm, 0);
});

test('inference is the textbook conditional of a Gaussian', () => {
  const group = { sex: 'male', kind: 'soldier', share: 1, means: [7, 6], covariances: [0.04, 0.012, 0.012, 0.01] };
  const { estimates } = infer(
    { traits: ['stature', 'inseam'], groups: [group] },
    { stature: { value: Math.exp(7.2), sigma: 0 } },
  );
  expect(Math.log(estimates.inseam.value)).toBeCloseTo(6.06, 5);
  expect(estimates.inseam.sigma / estimates.inseam.value).toBeCloseTo(0.08, 5);
});

test('an avatar travels in under 400 kB, true to a twentieth of a millimetre', () => {
  const avatar = makeAvatar(model, { known: { stature: entered(2100) } });
  const packed = packAvatar(toShown(avatar));
  const { body, rig } = unpackAvatar(packed);
  expect(packed.length).toBeLessThan(400_000);
  expect(body.positionsM.every((part, at) => Math.abs(part - avatar.body.positionsM[at]) < 5.1e-5)).toBe(true);
  expect(rig.triangles.join()).toBe(avatar.rig.triangles.join());
});
