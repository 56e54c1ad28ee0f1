import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { blocks, heardDb, sees } from '../../../models/showroom/senses.ts';
import { isBetween, solidOf } from '../../support/showroom.ts';

const EYE = { xM: 0, yM: 1.6, zM: 0, headingRad: 0 };
const personAt = (xM, zM, heightM = 1.7) => ({ xM, yM: 0, zM, heightM });
const rail = (changes = {}) => ({ xM: 0, zM: 2, headingRad: 0, lengthM: 2, depthM: 0.5, heightM: 2, ...changes });

test('sight has a range and a field of view', () => {
  expect([8.9, 9.5, -2].map((zM) => sees(EYE, personAt(0, zM), []))).toEqual([true, false, false]);
  const atBearing = (degrees) =>
    personAt(6 * Math.sin((degrees * Math.PI) / 180), 6 * Math.cos((degrees * Math.PI) / 180));
  expect([78, -78, 86, -86].map((degrees) => sees(EYE, atBearing(degrees), []))).toEqual([true, true, false, false]);
});

test('someone is hidden only when all eight corners are', () => {
  expect(sees(EYE, personAt(0, 4), [rail()])).toBe(false);
  // The rail's near corner, at (1, 1.75), throws its edge to x = 2.16 at z = 3.78. The box is 0.44 m square.
  expect(sees(EYE, personAt(1.9, 4), [rail()])).toBe(false);
  expect(sees(EYE, personAt(2, 4), [rail()])).toBe(true);
  expect(sees(EYE, personAt(0, 4), [rail({ heightM: 1.5 })])).toBe(true);
  expect(sees(EYE, personAt(0, 4, 1.1), [rail({ heightM: 1.5 })])).toBe(false);
  expect(sees(EYE, personAt(0, 4), [rail({ zM: 5 })])).toBe(true);
  // Each of two rails hides only half.
  const halves = [rail({ xM: -1 }), rail({ xM: 1 })];
  expect([halves.slice(1), halves].map((rails) => sees(EYE, personAt(0, 4), rails))).toEqual([true, false]);
});

test('a line is blocked just when three.js finds that it is (seed 1)', () => {
  const within = (least, most) =>
    fc.noBias(fc.integer({ min: 1e6 * least, max: 1e6 * most })).map((micro) => micro / 1e6);
  const point = fc.record({ xM: within(-3, 3), yM: within(0, 3), zM: within(-1, 5) });
  const answers = new Set();
  const property = fc.property(point, point, within(-4, 4), (from, to, headingRad) => {
    const box = rail({ headingRad });
    const [a, b] = [from, to].map(({ xM, yM, zM }) => new Vector3(xM, yM, zM));
    answers.add(blocks(box, from, to));
    return blocks(box, from, to) === isBetween(solidOf(box), a, b);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(answers.size).toBe(2);
});

test('sound is heard from behind, falls with distance and is muffled by furniture', () => {
  const callAt = (zM) => ({ xM: 0, yM: 1.5, zM, levelDb: 60 });
  expect(heardDb(EYE, callAt(-2), [])).toBeCloseTo(53.98, 2);
  expect(heardDb(EYE, callAt(4), [])).toBeCloseTo(47.96, 2);
  expect(heardDb(EYE, callAt(4), [rail()])).toBeCloseTo(39.96, 2);
});
