import { SIDES } from '../../../models/body/skeleton.ts';
import { ARM_SPREAD_RAD } from '../../../models/body/standard-pose.ts';
import { mean, quantile, RADIANS_PER_DEGREE } from '../../../models/math/scalar.ts';
import type { Prompt } from '../advice.ts';
import { type PoseValues, slotOf } from '../fit/articulation.ts';
import type { Keyframe } from '../fit/bundle.ts';

export const ARMS_CLEAR_RAD = 17 * RADIANS_PER_DEGREE;
const [BEHIND_RAD, FOLDED_RAD] = [0.38, 1];

const ofBothArms = (pose: PoseValues, hinge: string): number =>
  mean(SIDES.map((side) => pose[slotOf(`${side}_${hinge}`)]));

/** The mean angle of the arms from the vertical. */
export const armSpreadOf = (pose: PoseValues): number => ARM_SPREAD_RAD + ofBothArms(pose, 'shoulder spread');

export const usualArmSpread = (keyframes: Keyframe[]): number =>
  quantile(
    keyframes.map(({ pose }) => armSpreadOf(pose)),
    0.5,
  );

export function armsPrompt(pose: PoseValues): Prompt | undefined {
  if (ofBothArms(pose, 'shoulder swing') > BEHIND_RAD || ofBothArms(pose, 'elbow bend') > FOLDED_RAD)
    return 'arms-forward';
  return armSpreadOf(pose) < ARMS_CLEAR_RAD ? 'arms-out' : undefined;
}
