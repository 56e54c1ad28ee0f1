import { expect, test } from 'vitest';
import { seededRandom } from '../../../models/math/random.ts';
import { Director } from '../../../models/motion/director.ts';
import { poseOfAngles } from '../../../models/motion/ik/freedoms.ts';
import { keyOf } from '../../../models/motion/keyed-move.ts';
import { motionNamed } from '../../../models/motion/library.ts';
import { physiqueOf } from '../../../models/motion/physique.ts';
import { positionOf } from '../../../models/motion/posture.ts';
import { expectSureFooted } from '../../support/expect-motion.ts';
import { fastestMPerS, PEOPLE } from '../../support/motion.ts';
import { TILTED, trackerOf } from '../../support/skeletons.ts';

const subject = PEOPLE.slight();
const track = trackerOf(subject);
const rightArmOut = poseOfAngles(keyOf(physiqueOf(subject), { r_shoulderSpread: 110 }));
const at = (pose, name) => positionOf(subject.body, pose, name);

function mirror(seconds, skeletonAt, tilt = TILTED) {
  const director = new Director(subject);
  director.play('mirror');
  const poses = Array.from({ length: 30 * seconds }, (_, frame) => {
    const skeleton = skeletonAt(frame / 30);
    if (skeleton) director.see(skeleton, tilt ?? undefined);
    return director.advance(1 / 30);
  });
  return { director, poses, last: poses.at(-1) };
}

test.each([TILTED, null])('a raised right arm raises the avatar’s left, upright under a tilted sensor (%o)', (tilt) => {
  const { poses, last } = mirror(3, () => track(rightArmOut), tilt);
  expect(at(last, 'l_wrist').y).toBeGreaterThan(at(last, 'l_shoulder').y + 0.05);
  expect(at(last, 'r_wrist').y).toBeLessThan(at(last, 'r_shoulder').y - 0.35);
  expect(at(last, 'vc7').sub(at(last, 'HumanoidRoot')).normalize().y).toBeGreaterThan(Math.cos(0.12));
  expect(expectSureFooted(subject, poses.slice(30)).steps).toBe(2);
  expect(fastestMPerS(subject, poses.slice(45), 30)).toBeLessThan(0.8);
});

test('it squats when the shopper does', () => {
  const squat = motionNamed(subject, 'squat');
  const { poses, last } = mirror(2, (timeS) => track(squat.poseAt(timeS)));
  expectSureFooted(subject, poses);
  expect(Math.abs(last.rootShiftM[1] - squat.poseAt(2).rootShiftM[1])).toBeLessThan(0.08);
});

test('lost joints, joints at the origin, wild numbers and changing ids leave it steady', () => {
  const random = seededRandom(3);
  const { poses, last } = mirror(8, (timeS) => {
    const skeleton = { ...track(rightArmOut), id: String(Math.floor(timeS)) };
    for (let joint = 0; joint < 25; joint++) {
      const luck = random.next();
      if (luck < 0.1) skeleton.states[joint] = 0;
      else if (luck < 0.2) skeleton.jointsM.fill(0, 3 * joint, 3 * joint + 3);
      else if (luck < 0.25) skeleton.jointsM[3 * joint] = luck < 0.22 ? Number.NaN : Infinity;
    }
    return skeleton;
  });
  expectSureFooted(subject, poses);
  expect(fastestMPerS(subject, poses.slice(45), 30)).toBeLessThan(1.5);
  expect(at(last, 'l_wrist').y).toBeGreaterThan(at(last, 'l_shoulder').y);
});

test('when the shopper leaves, the avatar lowers its arm and the mirror ends', () => {
  const { director, last } = mirror(6, (timeS) => timeS < 2 && track(rightArmOut));
  expect(director.act).toBe('idle');
  expect(at(last, 'l_wrist').y).toBeLessThan(at(last, 'l_elbow').y);
});
