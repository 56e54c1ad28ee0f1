import { expect, test } from 'vitest';
import { jointAt } from '../../../models/body/body.ts';
import { about, poseBody, restPose, setRotation } from '../../../models/body/pose.ts';
import { jointIndex } from '../../../models/body/skeleton.ts';
import { best, pointAt } from '../../../models/math/mesh.ts';
import { Director } from '../../../models/motion/director.ts';
import { motionNamed } from '../../../models/motion/library.ts';
import { Performer } from '../../../models/motion/performer.ts';
import { elbowHinge, positionOf } from '../../../models/motion/posture.ts';
import { Skinner } from '../../../models/motion/skinning.ts';
import { TwistSpreader } from '../../../models/motion/twist.ts';
import { expectSureFooted } from '../../support/expect-motion.ts';
import { keptVolumes } from '../../support/limb-volume.ts';
import { farthestMm, fastestMPerS, jointsOf, PEOPLE, transitionOf } from '../../support/motion.ts';

const [heavy, slight] = [PEOPLE.heavy(), PEOPLE.slight()];
const run = (player, seconds) => Array.from({ length: Math.round(53 * seconds) }, () => player.advance(1 / 53));
const skinnerOf = ({ body, rig }) => new Skinner(body.jointsM, body.positionsM, rig);

test.each([
  ['walk', 'run'],
  ['run', 'idle'],
  ['walk', 'squat'],
  ['sit', 'walk'],
  ['runway', 'sit'],
  ['jump', 'stoop'],
  ['bend-over', 'reach-up'],
])('%s blends into %s from any moment', (from, to) => {
  const [first, second] = [from, to].map((name) => motionNamed(heavy, name));
  for (const share of [0.15, 0.42, 0.7]) {
    const poses = transitionOf(heavy, first, second, share);
    expectSureFooted(heavy, poses);
    expect(fastestMPerS(heavy, poses)).toBeLessThan(11);
  }
});

test('gaits blend in phase, so a blend into the same walk changes nothing', () => {
  const walk = motionNamed(slight, 'walk');
  const [blended, plain] = [new Performer(slight, walk), new Performer(slight, walk)];
  for (const performer of [blended, plain]) run(performer, 0.4);
  blended.play(walk);
  const [one, other] = [blended, plain].map((performer) => jointsOf(slight, run(performer, 0.3).at(-1)));
  expect(farthestMm(one, other)).toBeLessThan(1);
});

test.each([0.2, 0.6, 50])('a nudge of %s m/s sways it, and it recovers', (push) => {
  const idle = motionNamed(slight, 'idle');
  const performer = new Performer(slight, idle);
  performer.nudge({ x: push, z: 0 });
  const poses = run(performer, 9);
  const { steps } = expectSureFooted(slight, poses);
  const swaysM = poses.map((pose, frame) =>
    positionOf(slight.body, pose, 'vc7').distanceTo(positionOf(slight.body, idle.poseAt((frame + 1) / 53), 'vc7')),
  );
  expect(Math.max(...swaysM)).toBeGreaterThan(0.03);
  expect(swaysM.at(-1)).toBeLessThan(0.02);
  if (push < 0.3) expect(steps).toBe(2);
  if (push > 1) expect(steps).toBeGreaterThan(2);
});

test('soft tissue follows through after a jump, more on a heavy body, and then settles', () => {
  const [much, little] = [heavy, slight].map((subject) => {
    const skinner = skinnerOf(subject);
    const poses = run(new Performer(subject, motionNamed(subject, 'jump')), 4.5).filter((_, frame) => frame % 4 === 0);
    return poses.map((pose) => farthestMm(skinner.deform(pose), skinner.deform({ ...pose, tissueM: undefined })));
  });
  expect(Math.max(...much)).toBeGreaterThan(Math.max(8, Math.max(...little)));
  expect(much.at(-1)).toBeLessThan(0.1);
});

test('limbs keep their volume where linear skinning loses it', () => {
  const trials = keptVolumes(heavy);
  expect(Math.min(...trials.map(({ ours }) => ours))).toBeGreaterThan(0.95);
  expect(Math.min(...trials.map(({ linear }) => linear))).toBeLessThan(0.9);
});

test('the biceps swells as the elbow bends', () => {
  const { body, rig } = slight;
  const aheadM = jointAt(body, 'l_shoulder').lerp(jointAt(body, 'l_elbow'), 0.58).add({ x: 0, y: 0, z: 0.06 });
  const vertex = best(
    Array(body.positionsM.length / 3).keys(),
    (at) => -pointAt(body.positionsM, at).distanceTo(aheadM),
  );
  const pose = restPose();
  setRotation(pose, jointIndex('l_elbow'), about(elbowHinge('l'), 2));
  const swellM =
    pointAt(skinnerOf(slight).deform(pose), vertex).z - pointAt(poseBody(body, rig, pose).positionsM, vertex).z;
  expect(swellM).toBeGreaterThan(0.003);
});

test('spreading a twist moves no joint', () => {
  const pose = motionNamed(heavy, 'squat').poseAt(2);
  const spread = new TwistSpreader(heavy.body.jointsM).spread(pose);
  expect(spread.rotations).not.toEqual(pose.rotations);
  expect(farthestMm(jointsOf(heavy, pose), jointsOf(heavy, spread))).toBeLessThan(0.01);
});

test('the director repeats the runway, sets a stool under a sitter, and then stands at ease', () => {
  const director = new Director(slight);
  run(director, 22);
  expect([director.act, director.scene.prop.kind]).toEqual(['runway', 'runway']);
  director.play('sit');
  const seatM = positionOf(slight.body, run(director, 3).at(-1), 'HumanoidRoot');
  const { prop, origin } = director.scene;
  const stoolM = [origin.xM + prop.zM * Math.sin(origin.headingRad), origin.zM + prop.zM * Math.cos(origin.headingRad)];
  expect(Math.hypot(seatM.x - stoolM[0], seatM.z - stoolM[1])).toBeLessThan(0.08);
  run(director, 5);
  expect([director.act, director.scene.prop]).toEqual(['idle', undefined]);
});
