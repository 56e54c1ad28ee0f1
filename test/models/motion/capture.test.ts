import { Quaternion, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { expect, test } from 'vitest';
import { about, restPose, rotationOf, setRotation, worldRotationOf } from '../../../models/body/pose.ts';
import { JOINTS, jointIndex } from '../../../models/body/skeleton.ts';
import { InputError } from '../../../models/input-error.ts';
import { FORWARD, LEFT, UP } from '../../../models/math/axes.ts';
import { pointAt } from '../../../models/math/mesh.ts';
import { seededRandom } from '../../../models/math/random.ts';
import { BVH_LIMITS, formatBvh, parseBvh } from '../../../models/motion/capture/bvh.ts';
import { performanceOf } from '../../../models/motion/capture/performance.ts';
import { retarget } from '../../../models/motion/capture/retarget.ts';
import { walkRoute } from '../../../models/motion/gait/gaits.ts';
import { motionNamed } from '../../../models/motion/library.ts';
import { ORIGIN } from '../../../models/motion/motion.ts';
import { Performer } from '../../../models/motion/performer.ts';
import { carry, positionOf } from '../../../models/motion/posture.ts';
import { headingOf } from '../../../models/motion/rotation.ts';
import { expectSureFooted } from '../../support/expect-motion.ts';
import { farthestMm, jointsOf, PEOPLE, posesOf, reductionOf } from '../../support/motion.ts';

const [slight, heavy] = [PEOPLE.slight(), PEOPLE.heavy()];
const walk = motionNamed(slight, 'walk');
const poses = posesOf(walk, 60);
const CLIP = formatBvh(slight.body, poses, 1 / 60);
const imported = (text, subject = slight) => retarget(subject, performanceOf(parseBvh(text)));
const clean = imported(CLIP);
const differenceMm = (motion, other = clean) =>
  Math.max(
    ...[0.3, 0.8, 1.3].map((timeS) =>
      farthestMm(jointsOf(slight, motion.poseAt(timeS)), jointsOf(slight, other.poseAt(timeS))),
    ),
  );

test('three’s own loader reads an export, and finds the hand where we have it', () => {
  const { skeleton, clip } = new BVHLoader().parse(CLIP);
  for (const { name, values } of clip.tracks) {
    const [bone, property] = name.split('.');
    skeleton.getBoneByName(bone)[property].fromArray(values, (property === 'position' ? 3 : 4) * 40);
  }
  const handM = skeleton.getBoneByName('l_wrist').getWorldPosition(new Vector3()).divideScalar(100);
  expect(handM.distanceTo(positionOf(slight.body, poses[40], 'l_wrist'))).toBeLessThan(0.0005);
});

test('an exported walk comes back as that walk, and suits another body', () => {
  // A clip starts facing +Z, so the turn of the pelvis in its first frame comes out of the whole walk.
  const start = { ...ORIGIN, headingRad: headingOf(rotationOf(poses[0], 0)) };
  expect(
    differenceMm(clean, { poseAt: (timeS) => carry(slight.body, walk.poseAt(timeS), start, ORIGIN) }),
  ).toBeLessThan(80);
  const motion = imported(CLIP, heavy);
  expect(expectSureFooted(heavy, posesOf(motion)).groundedShare).toBeGreaterThan(0.97);
  expect(motion.poseAt(1.7).rootShiftM[2]).toBeGreaterThan(1.05 * clean.poseAt(1.7).rootShiftM[2]);
});

const PARTS = ['shoulder', 'elbow', 'wrist', 'hip', 'knee', 'ankle'];
test.each([
  ['Mixamo', 'mixamorig:', (long, _, part) => long + part, 'Arm ForeArm Hand UpLeg Leg Foot'],
  ['Daz', '', (_, short, part) => short.toLowerCase() + part, 'Shldr ForeArm Hand Thigh Shin Foot'],
  ['Biped', 'Bip01 ', (_, short, part) => `${short} ${part}`, 'UpperArm Forearm Hand Thigh Calf Foot'],
  ['Unreal', '', (_, short, part) => `${part}_${short.toLowerCase()}`, 'upperarm lowerarm hand thigh calf foot'],
  ['Rigify', 'DEF-', (_, short, part) => `${part}.${short}`, 'upper_arm forearm hand thigh shin foot'],
  ['VRoid', 'J_Bip_', (_, short, part) => `${short}_${part}`, 'UpperArm LowerArm Hand UpperLeg LowerLeg Foot'],
  ['Biovision', '', (long, _, part) => long + part, 'Shoulder Elbow Wrist Hip Knee Ankle'],
])('%s names give the same motion', (_, prefix, spell, words) => {
  const renamed = CLIP.replace(/JOINT (\w+)/g, (_, name) => {
    const part = words.split(' ')[PARTS.indexOf(name.slice(2))];
    const side = name[0] === 'l' ? 'Left' : 'Right';
    return `JOINT ${prefix}${part ? spell(side, side[0], part) : name}`;
  });
  expect(differenceMm(imported(renamed))).toBeLessThan(0.01);
  const withHelpers = renamed.replace(/ROOT \w+/, 'ROOT Armature').replace(/JOINT .*l_thumb3/, 'JOINT J_Roll_L_Hand');
  expect(differenceMm(imported(withHelpers))).toBeLessThan(0.01);
});

test('a T-pose at rest, Z up, another heading and another unit give the same motion', () => {
  const world = about(LEFT, Math.PI / 2).multiply(about(UP, 2));
  const rest = restPose();
  setRotation(rest, 0, about(LEFT, Math.PI / 2));
  for (const [name, angleRad] of Object.entries({ l_shoulder: 0.9, r_shoulder: -0.9, l_hip: 0.35, r_hip: -0.35 })) {
    setRotation(rest, jointIndex(name), about(FORWARD, angleRad));
  }
  const [scale, rootM] = [0.17, pointAt(slight.body.jointsM, 0)];
  const converted = poses.map((pose) => {
    const other = restPose();
    pointAt(pose.rootShiftM, 0)
      .add(rootM)
      .applyQuaternion(world)
      .sub(rootM)
      .multiplyScalar(scale)
      .toArray(other.rootShiftM);
    JOINTS.forEach(({ parent }, joint) => {
      const above = parent < 0 ? new Quaternion().copy(world) : worldRotationOf(rest, parent);
      setRotation(
        other,
        joint,
        above.multiply(rotationOf(pose, joint)).multiply(worldRotationOf(rest, joint).invert()),
      );
    });
    return other;
  });
  const jointsM = jointsOf(slight, rest).map((partM) => scale * partM);
  expect(differenceMm(imported(formatBvh({ jointsM }, converted, 1 / 60)))).toBeLessThan(25);
});

test('a leading calibration pose and a one-frame spike are cleaned away', () => {
  const spiked = [restPose(), ...poses.map((pose) => structuredClone(pose))];
  setRotation(spiked[49], jointIndex('l_elbow'), about(UP, 1.5));
  expect(differenceMm(imported(formatBvh(slight.body, spiked, 1 / 60)))).toBeLessThan(15);
});

test('reduction drops 85% of a walk’s keys within 10 mm', () => {
  const { droppedShare, missMm } = reductionOf(slight, posesOf(walk, 120));
  expect(droppedShare).toBeGreaterThan(0.85);
  expect(missMm).toBeLessThanOrEqual(10);
});

test.each([
  ['Windows line ends and blank lines', CLIP.replaceAll('\n', ' \r\n\r\n')],
  ['old Mac line ends', CLIP.replaceAll('\n', '\r')],
  ['lower case', CLIP.toLowerCase()],
  ['decimal commas', CLIP.replaceAll('.', ',')],
  ['braces on the line of the name', CLIP.replace(/\n\s*\{/g, '{')],
])('%s change nothing', (_, text) => {
  expect(
    parseBvh(text)
      .joints.map(({ rotations }) => rotations.join())
      .join(),
  ).toBe(
    parseBvh(CLIP)
      .joints.map(({ rotations }) => rotations.join())
      .join(),
  );
});

const LINES = CLIP.split('\n');
const MOTION_AT = LINES.indexOf('MOTION');
test.each([
  [3, 'OFFSET 1 two 3', /"two" is not a usable number/],
  [4, 'CHANNELS 3 Xrotation Yrotation Wrotation', /found "Wrotation"/],
  [MOTION_AT + 1, 'Frames: 99999999', /frames times joints/],
  [MOTION_AT + 2, 'Frame Time: 0', /frame time/],
  [MOTION_AT + 2, 'Frame Time: 30', /600 s at most/],
  [MOTION_AT + 9, '1 2 3', /expected 234 values but found 3/],
])('a fault at line index %i is refused with its line: %s', (index, line, cause) => {
  const parse = () => parseBvh(LINES.with(index, line).join('\n'));
  expect(parse).toThrow(`Line ${index + 1} of`);
  expect(parse).toThrow(cause);
});

test('joints that cannot be mapped are named, and endless nesting or size is refused', () => {
  expect(() => imported(CLIP.replace('JOINT l_knee', 'JOINT genou'))).toThrow(/no joint for the left knee.*genou/);
  expect(() => parseBvh(`HIERARCHY ROOT a { OFFSET 0 0 0\n${'JOINT b { OFFSET 0 0 0\n'.repeat(1e5)}`)).toThrow(
    '512 joints',
  );
  expect(() => parseBvh(' '.repeat(BVH_LIMITS.bytes + 1))).toThrow('64 MB');
});

test('300 damaged clips each give a finite motion or a clear refusal', () => {
  const random = seededRandom(9);
  const pick = (list) => list[Math.floor(random.next() * list.length)];
  const short = formatBvh(slight.body, poses.slice(0, 5), 1 / 60);
  const JUNK = ['', '0', '-1', '1e8', '1e-30', '1e999', 'NaN', '{', '}', 'JOINT', '\n', '\0', '180', 'l_hip', '6'];
  const outcomes = { read: 0, refused: 0 };
  for (let trial = 0; trial < 300; trial++) {
    const damage = pick([
      () => short.slice(0, random.next() * short.length),
      () => short.replace(/\S+/g, (word) => (random.next() < 0.001 ? pick(JUNK) : word)),
      () =>
        short.replace(/-?\d+\.\d{1,3}\b/g, (word) => (random.next() < 0.1 ? pick(['0', '1e8', '-90', '1e-30']) : word)),
      () =>
        short.replace(/OFFSET.*/g, (line) =>
          random.next() < 0.3 ? `OFFSET ${pick(['0 0 0', '0 1 0', '1 0 0'])}` : line,
        ),
      () =>
        short.replace(/Frames: 5(\n.*\n.*\n)[\s\S]*/, 'Frames: 1$1').replace(/\.\d{3}\b/g, (word) => pick([word, ''])),
    ]);
    try {
      const motion = imported(damage());
      const { rootShiftM, rotations } = motion.poseAt(motion.durationS / 2);
      expect([...rootShiftM, ...rotations].every(Number.isFinite), `trial ${trial}`).toBe(true);
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(50);
});

test('after a clip that turns round, the next motion goes on facing that way', () => {
  const turn = walkRoute(slight, [{ turnRad: Math.PI }]);
  const clip = imported(formatBvh(slight.body, posesOf(turn, 60), 1 / 60));
  const performer = new Performer(slight, clip);
  while (!performer.isOver) performer.advance(1 / 30);
  performer.play(motionNamed(slight, 'idle'));
  const blended = Array.from({ length: 60 }, () => performer.advance(1 / 50));
  expect(Math.cos(headingOf(rotationOf(blended.at(-1), 0)))).toBeLessThan(-0.95);
  expectSureFooted(slight, blended);
});
