// Finds the trunk and the limbs of a clip's skeleton.
import { ARM_JOINTS, ancestorsOf, LEG_JOINTS, matchBones, SIDE_WORDS } from '../../body/bone-names.ts';
import { SIDES } from '../../body/skeleton.ts';
import { InputError } from '../../input-error.ts';
import type { CapturedJoint } from './bvh.ts';

export interface JointMap {
  pelvis: number;
  chest: number;
  head?: number;
  /** Left, then right; each from the trunk outward. */
  arms: number[][];
  legs: number[][];
}

export function mapJoints(joints: CapturedJoint[]): JointMap {
  const matched = matchBones(joints);
  const missing: string[] = [];
  const limbsOf = (parts: string[]): number[][] =>
    SIDES.map((side) => {
      const limb: number[] = [];
      for (const part of parts.toReversed()) {
        const joint = matched.get(`${side}_${part}`);
        // Only a joint that carries the rest of its limb can move it.
        if (joint !== undefined && (limb.length === 0 || ancestorsOf(joints, limb[0]).includes(joint)))
          limb.unshift(joint);
        else missing.push(`${SIDE_WORDS[side]} ${part}`);
      }
      return limb;
    });
  const [arms, legs] = [ARM_JOINTS, LEG_JOINTS].map(limbsOf);
  if (missing.length > 0) {
    const all = joints.map(({ name }) => name.slice(0, 40)).filter(Boolean);
    throw new InputError(`The clip has no joint for the ${missing.join(', ')}. Its joints are: ${all.join(', ')}.`);
  }
  const forkOf = ([[left], [right]]: number[][]): number =>
    ancestorsOf(joints, left).findLast((joint) => ancestorsOf(joints, right).includes(joint)) ?? 0;
  return { pelvis: forkOf(legs), chest: forkOf(arms), head: matched.get('skullbase'), arms, legs };
}
