import { expect, test } from 'vitest';
import { heightRangeM } from '../../models/body/body.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { motionNamed } from '../../models/motion/library.ts';
import { loadTailor } from '../../server/garments/load-tailor.ts';
import { wearThrough } from '../support/wear-through.ts';
import { advisedGarment, wearerOf } from '../support/wearers.ts';

const tailor = loadTailor();
const outfitOf = (wearer, ...styles) =>
  new Outfit(
    tailor,
    wearer,
    styles.map((style) => advisedGarment(wearer, style)),
  );
const woman = wearerOf('average', 'female');

test('trousers stay up on a waist wider than the hips, and cloth stays out of the body', () => {
  const man = wearerOf('very heavy', 'male');
  expect(man.measurements.waistGirth.valueMm).toBeGreaterThan(man.measurements.hipGirth.valueMm);
  const frames = wearThrough(man, outfitOf(man, 'jeans', 't-shirt'), [['walk', 4], ['squat']], { inspectEveryS: 1 });
  expect(frames.length).toBeGreaterThan(5);
  expect(Math.max(...frames.map(({ slideM }) => slideM))).toBeLessThan(0.02);
  expect(frames.flatMap(({ inside }) => inside).length / (frames.length * frames[0].particles)).toBeLessThan(0.001);
});

test('a top does not draw up the skirt under it in a walk', () => {
  const walk = motionNamed(woman, 'walk');
  const [alone, covered] = [outfitOf(woman, 'skirt'), outfitOf(woman, 'skirt', 'blouse')].map((outfit) => {
    for (let frame = 0; frame < 90; frame++) outfit.advance(walk.poseAt(frame / 30), 1 / 30);
    const { cloth, fromHeldM } = outfit.worn[0];
    const hemM = cloth.positionsM().filter((_, at) => fromHeldM[Math.floor(at / 3)] > 0.55);
    return heightRangeM(hemM)[1];
  });
  expect(Math.abs(covered - alone)).toBeLessThan(0.04);
});

test('after a stall, the clothes are on the body where it now is', () => {
  const [outfit, walk] = [outfitOf(woman, 'dress'), motionNamed(woman, 'walk')];
  outfit.advance(walk.poseAt(0), 0);
  const pose = walk.poseAt(30);
  outfit.advance(pose, 30);
  expect(pose.rootShiftM[2]).toBeGreaterThan(10);
  const depthsM = outfit.worn[0].cloth.positionsM().filter((_, at) => at % 3 === 2);
  expect(depthsM.every((depthM) => Math.abs(depthM - pose.rootShiftM[2]) < 0.6)).toBe(true);
});
