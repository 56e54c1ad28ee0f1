// Everything above the legs, at one moment of a gait.
import { type Pose, setRotation } from '../../body/pose.ts';
import { SIDES } from '../../body/skeleton.ts';
import { lerp } from '../../math/scalar.ts';
import { ORIGIN, type Place } from '../motion.ts';
import type { Physique } from '../physique.ts';
import { bend, carry, EASY_ELBOW_RAD, hangArm, NECK, relaxedPose, SPINE, STANDING_LEAD } from '../posture.ts';
import { yawPitchRoll } from '../rotation.ts';
import { type Channel, curveAt, type Gait } from './gait-model.ts';

export interface Stride {
  gait: Gait;
  phase: number;
  /** 0 standing, 1 at the gait's own speed. */
  vigour: number;
  stoop: number;
}

const STOOP_RAD = 0.85;

export function carriageOf(physique: Physique, { gait, phase, vigour, stoop }: Stride, place: Place): Pose {
  const { body, legM, armSpreadRad, bulk } = physique;
  const at = (channel: Channel, lag = 0): number => vigour * curveAt(gait.curves[channel], phase + lag);
  const pose = relaxedPose();
  const leanRad = at('chestPitch') + stoop * STOOP_RAD * (1 - 0.3 * bulk);
  // Markers on the skin roll further than the bones under them.
  const pelvis = yawPitchRoll(at('pelvisYaw'), 0.5 * leanRad, 0.5 * at('pelvisRoll'));
  const chest = yawPitchRoll(at('chestYaw'), leanRad, 0.6 * at('chestRoll'));
  setRotation(pose, 0, pelvis);
  bend(pose, SPINE, pelvis.invert().multiply(chest));
  // The eyes hold steady.
  bend(pose, NECK, chest.invert().multiply(yawPitchRoll(0, 0.3 * leanRad, 0)));
  SIDES.forEach((side, index) => {
    const elbowRad = lerp(EASY_ELBOW_RAD, curveAt(gait.curves.elbow, phase + index / 2), Math.min(1, vigour));
    hangArm(pose, side, armSpreadRad + 0.04 * vigour, at('armSwing', index / 2) + 0.6 * stoop * leanRad, elbowRad);
  });
  // Feet that are set wider make the body rock further.
  pose.rootShiftM[0] = legM * at('sway') * (0.7 + 0.5 * bulk);
  pose.rootShiftM[2] = legM * (STANDING_LEAD - 0.08 * stoop);
  return carry(body, pose, ORIGIN, place);
}
