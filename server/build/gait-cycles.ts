// Cuts captured walks and runs into cycles, each a set of Fourier curves.

import { type Quaternion, Vector3 } from 'three';
import { about, type Pose } from '../../models/body/pose.ts';
import { SIDE_SIGN, SIDES } from '../../models/body/skeleton.ts';
import { FORWARD, LEFT, UP } from '../../models/math/axes.ts';
import { GRAVITY_M_PER_S2, interpolate, mean } from '../../models/math/scalar.ts';
import type { Performance } from '../../models/motion/capture/performance.ts';
import { retargetFrames } from '../../models/motion/capture/retarget.ts';
import { CHANNELS, type Channel, type Curves, type Gait, HARMONICS } from '../../models/motion/gait/gait-model.ts';
import type { Physique } from '../../models/motion/physique.ts';
import { positionOf } from '../../models/motion/posture.ts';
import { headingOf } from '../../models/motion/rotation.ts';

const SAMPLES = 64;
/** The CMU performers' hips stand about this high, and not every file has a true unit. */
const PERFORMER_LEG_M = 0.9;
/** These swap sign every step, and the trunk's other channels repeat. Keeping to that makes the gait symmetric. */
const ALTERNATING: Channel[] = ['sway', 'pelvisYaw', 'pelvisRoll', 'chestYaw', 'chestRoll'];
const REPEATING: Channel[] = ['bob', 'chestPitch'];

function fourierOf(channel: Channel, values: number[]): number[] {
  return Array.from({ length: 2 * HARMONICS + 1 }, (_, term) => {
    const harmonic = Math.ceil(term / 2);
    if ((harmonic % 2 === 0 ? ALTERNATING : REPEATING).includes(channel)) return 0;
    const wave = term % 2 === 1 ? Math.cos : Math.sin;
    return term === 0
      ? mean(values)
      : 2 * mean(values.map((value, at) => value * wave((2 * Math.PI * harmonic * at) / SAMPLES)));
  });
}

/** Frames at which `values` is the highest for `reach` frames either way. */
const peaksOf = (values: number[], reach: number): number[] =>
  [...values.keys()].filter(
    (at) =>
      at > 0 &&
      at < values.length - 1 &&
      values.slice(Math.max(0, at - reach), at + reach).every((other) => other <= values[at]),
  );

/** Each foot's cycles, the right ones mirrored. A clip that does not travel has none. */
export function cyclesOf(physique: Physique, performance: Performance): Gait[] {
  const { body, legM } = physique;
  const { frameS, bearings, stillness } = performance;
  const poses = retargetFrames(physique, performance);
  const rootOf = (pose: Pose): Vector3 => new Vector3().fromArray(pose.rootShiftM);
  const courseM = rootOf(poses[poses.length - 1])
    .sub(rootOf(poses[0]))
    .setY(0);
  if (courseM.length() < 2 * legM) return [];
  return SIDES.flatMap((side, index) => {
    const sign = SIDE_SIGN[side];
    const anklesM = poses.map((pose) => positionOf(body, pose, `${side}_ankle`));
    const leads = anklesM.map((ankleM, frame) => ankleM.clone().sub(rootOf(poses[frame])).dot(courseM));
    const reach = Math.round(0.25 / frameS);
    const ballsM = poses.map((pose) => positionOf(body, pose, `${side}_metatarsal`));
    // The heel lands when the ankle comes to rest after reaching forward, and the toes leave when the ball speeds off.
    const strikes = peaksOf(leads, reach)
      .map((peak) => stillness[index].findIndex((still, frame) => frame > peak && still > 0.3))
      .filter((frame) => frame > 0);
    return strikes.slice(1).map((end, cycle): Gait => {
      const start = strikes[cycle];
      const frames = Array.from({ length: end - start + 1 }, (_, at) => start + at);
      const strideM = rootOf(poses[end]).sub(rootOf(poses[start])).setY(0);
      const unturn = about(UP, -Math.atan2(strideM.x, strideM.z));
      const facing = (way: Vector3): Vector3 => way.clone().applyQuaternion(unturn);
      const yawOf = (rotation: Quaternion): number => sign * headingOf(unturn.clone().multiply(rotation));
      const rollOf = (rotation: Quaternion): number => sign * Math.asin(LEFT.clone().applyQuaternion(rotation).y);
      const pitchOf = (rotation: Quaternion): number => {
        const { y, z } = facing(FORWARD.clone().applyQuaternion(rotation));
        return Math.atan2(-y, z);
      };
      const flatM = Math.min(...frames.map((frame) => anklesM[frame].y));
      const rows = frames.map((frame): Record<Channel, number> => {
        const { pelvis, chest, arms, feet } = bearings[frame];
        const arm = facing(arms[index].upper);
        return {
          footPitch: pitchOf(feet[index]),
          lift: (anklesM[frame].y - flatM) / legM,

          bob: poses[frame].rootShiftM[1] / legM,
          sway: (sign * facing(rootOf(poses[frame])).x) / legM,
          pelvisYaw: yawOf(pelvis),
          pelvisRoll: rollOf(pelvis),
          chestYaw: yawOf(chest),
          chestPitch: pitchOf(chest),
          chestRoll: rollOf(chest),
          armSwing: Math.atan2(arm.z, -arm.y),
          elbow: arms[index].upper.angleTo(arms[index].lower),
        };
      });
      const curveOf = (channel: Channel): number[] => {
        const values = rows.map((row) => row[channel]);
        const timeOf = (sample: number): number => start + ((end - start) * sample) / SAMPLES;
        return fourierOf(
          channel,
          Array.from({ length: SAMPLES }, (_, sample) => interpolate(frames, values, timeOf(sample))),
        );
      };
      const leaving = frames.findIndex(
        (frame, at) => rows[at].footPitch > 0.3 && ballsM[frame].distanceTo(ballsM[frame - 1]) > 0.9 * legM * frameS,
      );
      const stride = strideM.length() / legM;
      return {
        curves: Object.fromEntries(CHANNELS.map((channel) => [channel, curveOf(channel)])) as Curves,
        stride,
        pace: (stride / ((end - start) * frameS)) * Math.sqrt(PERFORMER_LEG_M / GRAVITY_M_PER_S2),
        stance: leaving / (end - start),
      };
    });
  });
}
