import fc from 'fast-check';
import { expect, test } from 'vitest';
import { heightRangeM, jointAt } from '../../models/body/body.ts';
import { exportAvatar } from '../../models/formats/avatar-bytes.ts';
import { meshVolume } from '../../models/math/mesh.ts';
import {
  attentionPose,
  checkedAvatar,
  entered,
  followEdits,
  loadBodyModel,
  MEASUREMENT_KEYS,
  parsePerson,
  poseBody,
  randomPerson,
} from '../../server/index.ts';
import { flippedFaces, jointsOutside, personOf } from '../support/soundness.ts';

const model = loadBodyModel();
const worstMissMm = ({ measurements }, { known }) =>
  Math.max(0, ...Object.keys(known).map((key) => Math.abs(measurements[key].valueMm - known[key].valueMm)));

test('any subset of the 27 is met, with or without sex and weight, and the rest is marked inferred', () => {
  const cases = [fc.nat(1000), fc.subarray([...MEASUREMENT_KEYS]), fc.boolean(), fc.boolean()];
  fc.assert(
    fc.property(...cases, (index, keys, hasSex, hasWeight) => {
      const whole = randomPerson(model.population, 11, index);
      const { measurements } = checkedAvatar(model, whole);
      const person = {
        sex: hasSex ? whole.sex : undefined,
        weightKg: hasWeight ? whole.weightKg : undefined,
        known: Object.fromEntries(keys.map((key) => [key, entered(measurements[key].valueMm)])),
      };
      const avatar = checkedAvatar(model, person);
      expect(worstMissMm(avatar, person)).toBeLessThan(1);
      for (const [key, { source, plusMinusMm }] of Object.entries(avatar.measurements))
        expect([source, plusMinusMm > 0], key).toEqual(keys.includes(key) ? ['entered', false] : ['inferred', true]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each(['waistGirth', 'chestGirth', 'hipBreadth', 'kneeHeight', 'thighGirth'])(
  'dragging %s leaves the other set values alone',
  (key) => {
    const person = randomPerson(model.population, 2);
    const follow = followEdits(model);
    for (let step = 0; step <= 8; step++) {
      const known = { ...person.known, [key]: entered(person.known[key].valueMm * (0.96 + step / 100)) };
      expect(worstMissMm(follow({ ...person, known }), { known })).toBeLessThan(1);
    }
  },
);

test.each([
  ['female', 1100, 15],
  ['female', 1400, 60],
  ['female', 2150, 15],
  ['male', 1100, 60],
  ['male', 1750, 15],
  ['male', 2150, 60],
])('a %s of %i mm and BMI %i has sound skin, and holds about that weight', (sex, statureMm, bmi) => {
  const person = personOf(sex, statureMm, bmi);
  const avatar = checkedAvatar(model, person);
  expect(flippedFaces(avatar)).toEqual([]);
  expect(jointsOutside(avatar)).toEqual([]);
  // People are about as dense as water.
  const litres = 1000 * meshVolume(avatar.body.positionsM, avatar.rig.triangles);
  expect(Math.abs(litres / person.weightKg - 1)).toBeLessThan(0.2);
});

test('the checks of soundness notice a fold and a stray joint', () => {
  const avatar = checkedAvatar(model, personOf('male', 1750, 24));
  const { positionsM, jointsM } = avatar.body;
  positionsM[3 * model.template.sites.l.nipple] += 0.02;
  jointsM[2] += 0.3;
  expect(flippedFaces(avatar)).not.toEqual([]);
  expect(jointsOutside(avatar)).toEqual(['HumanoidRoot']);
});

test('at attention the hands hang by the thighs and the feet stay on the floor', () => {
  const { body, rig } = checkedAvatar(model, personOf('female', 1650, 22));
  const standing = poseBody(body, rig, attentionPose(body));
  expect(jointAt(standing, 'l_wrist').x).toBeLessThan(0.28);
  expect(heightRangeM(standing.positionsM)[0]).toBeCloseTo(0, 2);
});

test.each([
  [{ stature: 66 }, /stature is 66.*inches/],
  [{ stature: 1.68, waistGirth: 80 }, /stature.*metres.*waistGirth.*centimetres/],
  [{ weightKg: 64_000 }, /weightKg.*grams/],
  [{ stature: 1500, inseam: 1050 }, /stature.*conflicts with inseam/],
  [{ stature: 2100, weightKg: 30 }, /weightKg conflicts with stature/],
  [{ waistGirth: 1900, hipGirth: 1080 }, /waistGirth.*conflicts with hipGirth/],
  [{ hipGirth: 'wide' }, /hipGirth is "wide"/],
  [{ stature: 1680, height: 1700 }, /stature is given twice/],
  [{ wingspan: 1700 }, /"wingspan" is not a measurement/],
  [{ sex: 'yes' }, /sex is "yes"/],
  [[1680], /must be an object/],
])('%j is refused by name', (description, message) => {
  expect(() => checkedAvatar(model, parsePerson(model.population, description))).toThrow(message);
});

test('a value typed beside a saved body corrects it, and what was inferred follows', () => {
  const { measurements } = checkedAvatar(model, personOf('female', 1650, 22));
  const again = (typed) => checkedAvatar(model, parsePerson(model.population, { measurements, ...typed })).measurements;
  expect(Math.abs(again({}).hipGirth.valueMm - measurements.hipGirth.valueMm)).toBeLessThan(1);
  expect(again({ waistGirth: 1100 }).hipGirth.valueMm).toBeGreaterThan(measurements.hipGirth.valueMm + 100);
});

test('names and units are read as people type them', () => {
  const typed = { Gender: 'F', Height: `5'6"`, 'Waist (cm)': '80,5', hips: '1,010', weight: '141 lb' };
  expect(parsePerson(model.population, typed)).toEqual({
    sex: 'female',
    weightKg: expect.closeTo(63.96, 2),
    known: { stature: entered(expect.closeTo(1676.4)), waistGirth: entered(805), hipGirth: entered(1010) },
  });
});

test('fractions of an inch, and stone and pounds, are read as tailors write them', () => {
  const typed = { height: '5 ft 6½ in', 'Chest (in)': '36 1/2', waist: '30¼″', weight: '10 st 2' };
  const near = (valueMm) => entered(expect.closeTo(valueMm));
  expect(parsePerson(model.population, typed)).toEqual({
    weightKg: expect.closeTo(64.41, 2),
    known: { stature: near(1689.1), chestGirth: near(927.1), waistGirth: near(768.35) },
  });
});

test.each([{ stature: 1680 }, { known: { stature: 1680 } }, { sex: 'F', known: {} }])(
  'plain values in place of a person are sent to parsePerson: %j',
  (plain) => expect(() => checkedAvatar(model, plain)).toThrow(/parsePerson/),
);

test('a format that is not ours is refused', () =>
  expect(exportAvatar({}, 'ply')).rejects.toThrow(/"ply".*glb or obj/));
