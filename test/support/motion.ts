// Measures motions from their posed skin alone, with none of the product's own idea of contact.
import { MathUtils, Vector3 } from 'three';
import { entered, makeAvatar } from '../../models/body/avatar.ts';
import { jointAt, shareCarriedBy } from '../../models/body/body.ts';
import { forwardKinematics, posedJoints, worldRotationOf } from '../../models/body/pose.ts';
import { randomPerson } from '../../models/body/random-person.ts';
import { jointIndex } from '../../models/body/skeleton.ts';
import { indicesWhere } from '../../models/math/mesh.ts';
import { mean } from '../../models/math/scalar.ts';
import { reduceToKeys } from '../../models/motion/capture/reduce.ts';
import { FREEDOMS } from '../../models/motion/ik/freedoms.ts';
import { Performer } from '../../models/motion/performer.ts';
import { positionOf } from '../../models/motion/posture.ts';
import { Skinner, skinnerOfVertices } from '../../models/motion/skinning.ts';
import { loadBodyModel } from '../../server/load-model.ts';

const person = (sex, statureMm, weightKg) =>
  makeAvatar(loadBodyModel(), { sex, weightKg, known: { stature: entered(statureMm) } });

export const randomBody = (index) => makeAvatar(loadBodyModel(), randomPerson(loadBodyModel().population, 6, index));

export const PEOPLE = {
  slight: () => person('female', 1560, 43),
  heavy: () => person('male', 1760, 160),
  child: () => person('male', 1200, 23),
};

/** Skin this near the floor is planted. */
const TOUCH_M = 0.002;
const WHOLE_SKIN_EVERY = 6;
const gauges = new WeakMap();

function gaugeOf(subject) {
  const { body, rig } = subject;
  const feet = ['l', 'r'].map((side) => {
    const onFoot = shareCarriedBy(rig, `${side}_ankle`);
    const ankleM = jointAt(body, `${side}_ankle`).y;
    return skinnerOfVertices(
      subject,
      indicesWhere(onFoot.length, (v) => onFoot[v] > 0 && body.positionsM[3 * v + 1] < 0.5 * ankleM),
    );
  });
  gauges.set(subject, { feet, whole: new Skinner(body.jointsM, body.positionsM, rig) });
  return gauges.get(subject);
}

export const groundOf = (prop) => (zM) =>
  prop?.kind === 'stairs'
    ? prop.riseM * Math.min(prop.count, Math.max(0, Math.floor((zM - prop.startM) / prop.treadM) + 1))
    : 0;

/**
 * The worst slide of a planted foot in one step, and the deepest skin below the ground.
 * A step's slide is the length of the path of the skin that touches the floor in two frames running.
 */
export function footwork(subject, poses, groundAt = (_zM) => 0) {
  const { feet, whole } = gauges.get(subject) ?? gaugeOf(subject);
  let [slideM, sinkM, steps, groundedFrames] = [0, 0, 0, 0];
  const sink = (pointsM) => {
    for (let at = 0; at < pointsM.length; at += 3) sinkM = Math.max(sinkM, groundAt(pointsM[at + 2]) - pointsM[at + 1]);
  };
  const states = feet.map(() => ({ pointsM: undefined, slidM: 0, isDown: false }));
  poses.forEach((pose, frame) => {
    if (frame % WHOLE_SKIN_EVERY === 0) sink(whole.deform(pose));
    states.forEach((state, foot) => {
      const [beforeM, nowM] = [state.pointsM, feet[foot].deform(pose)];
      sink(nowM);
      let [xM, zM, count] = [0, 0, 0];
      for (let at = 0; beforeM && at < nowM.length; at += 3) {
        if (Math.max(beforeM[at + 1], nowM[at + 1]) > groundAt(nowM[at + 2]) + TOUCH_M) continue;
        xM += nowM[at] - beforeM[at];
        zM += nowM[at + 2] - beforeM[at + 2];
        count++;
      }
      if (count > 0 && !state.isDown) steps++;
      state.slidM = count > 0 ? state.slidM + Math.hypot(xM, zM) / count : 0;
      Object.assign(state, { pointsM: nowM, isDown: count > 0 });
      slideM = Math.max(slideM, state.slidM);
    });
    if (states.some(({ isDown }) => isDown)) groundedFrames++;
  });
  return { slideMm: 1000 * slideM, sinkMm: 1000 * sinkM, steps, groundedShare: groundedFrames / (poses.length - 1) };
}

/** At a rate that never falls on the product's own samples. A loop runs over its seam. */
export function posesOf(motion, perS = 53) {
  const count = Math.ceil((motion.isLoop ? 1.6 : 1) * motion.durationS * perS);
  return Array.from({ length: count + 1 }, (_, frame) => motion.poseAt(frame / perS));
}

/** Left hip, knee and ankle in degrees, in the side view, with flexion positive, as gait laboratories give them. */
export function legAnglesDeg({ body }, pose) {
  const [hip, knee, ankle] = ['hip', 'knee', 'ankle'].map((name) => positionOf(body, pose, `l_${name}`));
  const forwardOf = (from, to) => Math.atan2(to.z - from.z, from.y - to.y);
  const toes = new Vector3(0, 0, 1).applyQuaternion(worldRotationOf(pose, jointIndex('l_ankle')));
  const spine = new Vector3(0, 1, 0).applyQuaternion(worldRotationOf(pose, 0));
  const [thigh, calf] = [forwardOf(hip, knee), forwardOf(knee, ankle)];
  return [thigh + Math.atan2(spine.z, spine.y), thigh - calf, Math.atan2(toes.y, toes.z) - calf].map(
    MathUtils.radToDeg,
  );
}

/** A pose within the joints' limits, some way from `start` in every freedom that is not held. */
export const anglesNear = (start, random, held = []) =>
  start.map((angle, at) => {
    const { name, least, most } = FREEDOMS[at];
    const reach = held.includes(name) ? 0 : at < 3 ? 0.15 : name.startsWith('pelvis') ? 0.25 : 0.9;
    return random.between(Math.max(least, angle - reach), Math.min(most, angle + reach));
  });

/** Plays `from` until `share` of the way through, then blends into `to`. */
export function transitionOf(subject, from, to, share, perS = 53) {
  const skipS = from.isGait ? 0 : share * from.durationS;
  const late = (at) => at && ((timeS) => at(timeS + skipS));
  const performer = new Performer(subject, { ...from, poseAt: late(from.poseAt), placeAt: late(from.placeAt) });
  const run = (seconds) => Array.from({ length: Math.ceil(seconds * perS) }, () => performer.advance(1 / perS));
  const before = run(from.isGait ? share * from.durationS : 0.05);
  performer.play(to);
  return [...before, ...run(1.2)];
}

export const jointsOf = ({ body }, pose) => posedJoints(body.jointsM, forwardKinematics(body.jointsM, pose));

export function farthestMm(pointsM, othersM) {
  let most = 0;
  for (let at = 0; at < pointsM.length; at += 3) {
    most = Math.max(
      most,
      (pointsM[at] - othersM[at]) ** 2 +
        (pointsM[at + 1] - othersM[at + 1]) ** 2 +
        (pointsM[at + 2] - othersM[at + 2]) ** 2,
    );
  }
  return 1000 * Math.sqrt(most);
}

/** The greatest speed of any joint, which shows a jump between frames. */
export function fastestMPerS(subject, poses, perS = 53) {
  const frames = poses.map((pose) => jointsOf(subject, pose));
  return frames
    .slice(1)
    .reduce((most, jointsM, at) => Math.max(most, (farthestMm(jointsM, frames[at]) * perS) / 1000), 0);
}

/** Only channels that move are counted, so still fingers do not flatter the share. */
export function reductionOf(subject, poses) {
  const { curves, poseAt } = reduceToKeys(subject.body, poses);
  const counts = curves.map(({ knots }) => knots.length).filter((count) => count > 1);
  const missesMm = poses.map((pose, frame) => farthestMm(jointsOf(subject, pose), jointsOf(subject, poseAt(frame))));
  return { droppedShare: 1 - mean(counts) / poses.length, missMm: Math.max(...missesMm) };
}
