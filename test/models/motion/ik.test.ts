import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { jointAt } from '../../../models/body/body.ts';
import { worldRotationOf } from '../../../models/body/pose.ts';
import { jointIndex } from '../../../models/body/skeleton.ts';
import { seededRandom } from '../../../models/math/random.ts';
import { sit, squat } from '../../../models/motion/fit-checks.ts';
import { anglesOf, FREEDOMS, poseOfAngles } from '../../../models/motion/ik/freedoms.ts';
import { IkSolver } from '../../../models/motion/ik/solver.ts';
import { Keyframes } from '../../../models/motion/keyframes.ts';
import { physiqueOf } from '../../../models/motion/physique.ts';
import { positionOf } from '../../../models/motion/posture.ts';
import { expectSureFooted } from '../../support/expect-motion.ts';
import { anglesNear, farthestMm, jointsOf, PEOPLE, posesOf } from '../../support/motion.ts';

const subject = PEOPLE.slight();
const { body } = subject;
const START = anglesOf({ elbowBend: 30, kneeBend: 20 });
const isWithinLimits = (angles) => FREEDOMS.every(({ least, most }, at) => angles[at] >= least && angles[at] <= most);

test('34 freedoms reach random hands and feet, by the rig’s own kinematics, within their limits', () => {
  expect(FREEDOMS).toHaveLength(34);
  const random = seededRandom(1);
  for (let trial = 0; trial < 40; trial++) {
    const wanted = poseOfAngles(anglesNear(START, random));
    const goals = ['l_wrist', 'r_wrist', 'l_ankle', 'r_ankle'].map((joint) => ({
      joint,
      positionM: positionOf(body, wanted, joint),
      rotation: joint === 'l_ankle' ? worldRotationOf(wanted, jointIndex(joint)) : undefined,
    }));
    const angles = START.slice();
    new IkSolver(body, goals).solve(angles);
    const pose = poseOfAngles(angles);
    for (const { joint, positionM } of goals)
      expect(positionOf(body, pose, joint).distanceTo(positionM)).toBeLessThan(0.00101);
    expect(worldRotationOf(pose, jointIndex('l_ankle')).angleTo(goals[2].rotation)).toBeLessThan(0.01);
    expect(isWithinLimits(angles)).toBe(true);
  }
});

test('a target out of reach gives an arm stretched toward it, and the pose then holds still', () => {
  const held = FREEDOMS.map(({ name }) => name).filter((name) => !/l_(shoulder|elbow)/.test(name));
  const targetM = new Vector3(1.5, 1.6, 2);
  const solver = new IkSolver(body, [{ joint: 'l_wrist', positionM: targetM }], held);
  const angles = START.slice();
  const missM = solver.solve(angles);
  const first = poseOfAngles(angles);
  const armM = jointAt(body, 'l_wrist').distanceTo(jointAt(body, 'l_shoulder'));
  expect(missM).toBeCloseTo(positionOf(body, first, 'l_shoulder').distanceTo(targetM) - armM, 2);
  for (let again = 0; again < 30; again++) solver.solve(angles);
  expect(farthestMm(jointsOf(subject, first), jointsOf(subject, poseOfAngles(angles)))).toBeLessThan(3);
});

test('a target that is not a number leaves the pose alone', () => {
  const angles = START.slice();
  new IkSolver(body, [{ joint: 'l_wrist', positionM: new Vector3(Number.NaN, 1, 0) }]).solve(angles);
  expect(angles.every(Number.isFinite)).toBe(true);
  expect(farthestMm(jointsOf(subject, poseOfAngles(START)), jointsOf(subject, poseOfAngles(angles)))).toBeLessThan(10);
});

test('two keys make a squat with base correction, and fail without it', () => {
  expectSureFooted(subject, posesOf(squat(physiqueOf(subject))));
  expect(() => expectSureFooted(subject, posesOf(squat(physiqueOf(subject), false)))).toThrow();
});

test.each([0.38, 0.48])('it sits on a seat %s m high', (heightM) => {
  expect(Math.abs(sit(physiqueOf(subject), heightM).prop.heightM - heightM)).toBeLessThan(0.015);
});

test('a change of timing moves along the same path', () => {
  const keys = [
    [0, 0],
    [1, 2],
    [3, 1],
  ];
  const even = new Keyframes(keys, [
    [0, 0],
    [2, 2],
  ]);
  const hurried = new Keyframes(keys, [
    [0, 0],
    [0.2, 1],
    [0.3, 1.37],
    [5, 2],
  ]);
  expect([...hurried.at(0.2)]).toEqual(keys[1]);
  expect(hurried.at(0.3)[0]).toBeCloseTo(even.at(1.37)[0], 9);
  expect(hurried.at(0.3)[1]).toBeCloseTo(even.at(1.37)[1], 9);
});
