import { describe, expect, test } from 'vitest';
import { segmentsOf } from '../../../models/body/body.ts';
import { SEGMENTS } from '../../../models/body/skeleton.ts';
import { indicesWhere, pointAt } from '../../../models/math/mesh.ts';
import { smoothstep } from '../../../models/math/scalar.ts';
import { walkOf } from '../../../models/motion/gait/gait-model.ts';
import { walkRoute } from '../../../models/motion/gait/gaits.ts';
import { Walker } from '../../../models/motion/gait/walker.ts';
import { MOTION_NAMES, motionNamed } from '../../../models/motion/library.ts';
import { ORIGIN } from '../../../models/motion/motion.ts';
import { positionOf } from '../../../models/motion/posture.ts';
import { skinnerOfVertices } from '../../../models/motion/skinning.ts';
import { expectSureFooted } from '../../support/expect-motion.ts';
import { fastestMPerS, groundOf, legAnglesDeg, PEOPLE, posesOf } from '../../support/motion.ts';

const people = Object.fromEntries(Object.entries(PEOPLE).map(([name, make]) => [name, make()]));
const { slight, heavy, child } = people;
const speedOf = (walk) => walk.placeAt(walk.durationS).zM / walk.durationS;
const spanOf = (values) => Math.max(...values) - Math.min(...values);

describe.each(Object.keys(people))('a %s body', (who) => {
  test.each(MOTION_NAMES)('keeps its feet in %s, with no jump between frames or at a seam', (name) => {
    const motion = motionNamed(people[who], name);
    const poses = posesOf(motion);
    const { groundedShare } = expectSureFooted(people[who], poses, groundOf(motion.prop));
    if (['run', 'jump'].includes(name)) expect(groundedShare).toBeLessThan(0.95);
    else expect(groundedShare).toBe(1);
    expect(fastestMPerS(people[who], poses)).toBeLessThan(['run', 'jump'].includes(name) ? 11 : 6);
  });
});

test('the knee is nearly straight at heel strike, gives under load, and bends most in early swing', () => {
  const walk = motionNamed(slight, 'walk');
  const kneesDeg = Array.from(
    { length: 100 },
    (_, at) => legAnglesDeg(slight, walk.poseAt((walk.durationS * at) / 100))[1],
  );
  const peak = kneesDeg.indexOf(Math.max(...kneesDeg));
  expect(kneesDeg[0]).toBeLessThan(10);
  expect(kneesDeg[15]).toBeGreaterThan(12);
  expect(Math.abs(peak - 73)).toBeLessThan(6);
  expect(Math.abs(kneesDeg[peak] - 62)).toBeLessThan(10);
});

test('a child walks slower than an adult, in quicker steps', () => {
  const [small, large] = [child, heavy].map((person) => motionNamed(person, 'walk'));
  expect(speedOf(small)).toBeLessThan(0.9 * speedOf(large));
  expect(small.durationS).toBeLessThan(0.9 * large.durationS);
});

const TRAITS = {
  speed: speedOf,
  stride: (walk) => walk.placeAt(walk.durationS).zM,
  energy: (walk) =>
    spanOf(posesOf(walk).map((pose) => positionOf(slight.body, pose, 'l_wrist').z - pose.rootShiftM[2])),
  sway: (walk) =>
    spanOf(posesOf(walk).map(({ rotations }) => rotations[1])) +
    spanOf(posesOf(walk).map(({ rotations }) => rotations[2])),
};
test.each(Object.keys(TRAITS))('the %s slider changes what it names', (slider) => {
  const walks = [-1, 1].map((amount) => motionNamed(slight, 'walk', { [slider]: amount }));
  expect(TRAITS[slider](walks[1])).toBeGreaterThan(1.05 * TRAITS[slider](walks[0]));
  for (const walk of walks) expectSureFooted(slight, posesOf(walk));
});

test('a very heavy body’s hands clear its hips, and its calves clear each other', () => {
  const segments = segmentsOf(heavy.rig);
  const partOf = (pattern) =>
    skinnerOfVertices(
      heavy,
      indicesWhere(segments.length, (v) => v % 3 === 0 && pattern.test(SEGMENTS[segments[v]])),
    );
  const pointsOf = (part, pose) => {
    const packedM = part.deform(pose);
    return Array.from({ length: packedM.length / 3 }, (_, at) => pointAt(packedM, at));
  };
  for (const pair of [
    [/l_(hand|thumb|index)/, /pelvis|abdomen|l_thigh/],
    [/l_(calf|foot)/, /r_(calf|foot)/],
  ]) {
    const [one, other] = pair.map(partOf);
    for (const pose of posesOf(motionNamed(heavy, 'walk'), 9)) {
      const othersM = pointsOf(other, pose);
      const gapsM = pointsOf(one, pose).map((pointM) =>
        Math.min(...othersM.map((otherM) => otherM.distanceTo(pointM))),
      );
      expect(Math.min(...gapsM)).toBeGreaterThan(0.015);
    }
  }
});

test('it follows a winding route, turns on the spot, and ends standing at the last point', () => {
  const route = walkRoute(heavy, [
    {
      through: [
        [1, 2],
        [-1, 3],
        [-2, 1],
      ],
    },
    { turnRad: -2.5 },
    { through: [[1, -1]] },
  ]);
  expectSureFooted(heavy, posesOf(route));
  const feetM = ['l_ankle', 'r_ankle'].map((name) => positionOf(heavy.body, route.poseAt(route.durationS), name));
  const { x, z } = feetM[0].lerp(feetM[1], 0.5);
  expect(Math.hypot(x - 1, z + 1)).toBeLessThan(0.04);
});

test.each([1.4, 1.53, 1.66, 1.79])('it steps up onto a platform at %s m, and down again', (edgeM) => {
  const groundAt = (zM) => (zM > edgeM && zM < edgeM + 1.7 ? 0.15 : 0);
  const walker = new Walker(slight, ORIGIN, { gait: walkOf(), groundAt: (_, zM) => groundAt(zM) });
  let zM = 0;
  const poses = Array.from({ length: 400 }, (_, frame) => {
    zM += (0.7 * smoothstep(0, 40, frame)) / 53;
    return walker.advance(1 / 53, { ...ORIGIN, zM });
  });
  expectSureFooted(slight, poses, groundAt);
  expect(Math.max(...poses.map(({ rootShiftM }) => rootShiftM[1]))).toBeGreaterThan(0.13);
  expect(poses.at(-1).rootShiftM[1]).toBeLessThan(0.01);
});

test('a route that names the spot where the walker already stands is the same route', () => {
  const [plain, repeated] = [
    [{ through: [[0, 1]] }],
    [
      { through: [[0, 0]] },
      {
        through: [
          [0, 0],
          [0, 1],
          [0, 1],
        ],
      },
    ],
  ].map((legs) => walkRoute(slight, legs));
  expect(repeated.poseAt(1)).toEqual(plain.poseAt(1));
});

test('an unknown motion, or a slider past its end, is refused', () => {
  expect(() => motionNamed(slight, 'walk', { speed: 1.4 })).toThrow('speed is 1.4, but must be -1 to 1.');
  expect(() => motionNamed(slight, 'moonwalk')).toThrow(/"moonwalk".*squat/);
});
