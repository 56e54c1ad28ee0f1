// How someone holds themselves, free of their size and skeleton: what captured clips and the live mirror both give.
import { Quaternion, type Vector3 } from 'three';
import { jointAt } from '../body/body.ts';
import { about, type Pose, setRotation, setWorldRotation } from '../body/pose.ts';
import { jointIndex, SIDE_SIGN, SIDES, type Side } from '../body/skeleton.ts';
import { FORWARD, LEFT, UP } from '../math/axes.ts';
import { clamp, smoothstep } from '../math/scalar.ts';
import type { Physique } from './physique.ts';
import { bend, elbowHinge, NECK, relaxedPose, SPINE } from './posture.ts';
import { frameOf } from './rotation.ts';

/** Directions in the world. Bending turns `lower` about `hinge`. */
export interface Limb {
  upper: Vector3;
  lower: Vector3;
  hinge: Vector3;
}

/** Rotations are in the world, and none at all for someone upright and facing +Z. */
export interface Bearing {
  pelvis: Quaternion;
  chest: Quaternion;
  head: Quaternion;
  arms: Limb[];
  /** As `frameOf` gives for a forearm. Without them the wrists are straight. */
  hands?: Quaternion[];
  legs: Limb[];
  feet: Quaternion[];
}

const DOWN = UP.clone().negate();
const MOST_WRIST_RAD = 1.5;
const SHRUG_RAD = 0.45;
/** A lean person's arms hang about this far out. */
const USUAL_SPREAD_RAD = 0.12;
/** The weight of the usual hinge against the bend's own, which vanishes in a straight limb. */
const USUAL_HINGE = 0.15;

/** The axis of a limb's bend, not of unit length. `trunk` is the pelvis for a leg and the chest for an arm. */
export function hingeOf(upper: Vector3, lower: Vector3, trunk: Quaternion, kind: 'arm' | 'leg'): Vector3 {
  const swing = new Quaternion().setFromUnitVectors(DOWN.clone().applyQuaternion(trunk), upper);
  const usual = LEFT.clone().applyQuaternion(swing.multiply(trunk));
  return upper
    .clone()
    .cross(lower)
    .addScaledVector(usual, kind === 'leg' ? USUAL_HINGE : -USUAL_HINGE);
}

function poseLimb({ body }: Physique, pose: Pose, names: string[], limb: Limb, restHinge: Vector3): Quaternion[] {
  return [limb.upper, limb.lower].map((bone, at) => {
    const unturn = frameOf(jointAt(body, names[at + 1]).sub(jointAt(body, names[at])), restHinge).invert();
    setWorldRotation(pose, jointIndex(names[at]), frameOf(bone, limb.hinge).multiply(unturn));
    return unturn;
  });
}

/** Swings a hanging limb outward by `extraRad`, so that it clears a wider body than the performer's. */
function widen(limb: Limb, side: Side, trunk: Quaternion, extraRad: number): [Limb, Quaternion] {
  const hanging = smoothstep(0.3, 0.9, limb.upper.dot(DOWN.clone().applyQuaternion(trunk)));
  const turn = about(FORWARD.clone().applyQuaternion(trunk), SIDE_SIGN[side] * hanging * Math.max(0, extraRad));
  const [upper, lower, hinge] = [limb.upper, limb.lower, limb.hinge].map((way) => way.clone().applyQuaternion(turn));
  return [{ upper, lower, hinge }, turn];
}

/** The root is left where it stands in the standard pose. */
export function poseOfBearing(physique: Physique, { pelvis, chest, head, arms, hands, legs, feet }: Bearing): Pose {
  const pose = relaxedPose();
  setRotation(pose, 0, pelvis);
  bend(pose, SPINE, pelvis.clone().invert().multiply(chest));
  bend(pose, NECK, chest.clone().invert().multiply(head));
  SIDES.forEach((side, index) => {
    const named = (...names: string[]): string[] => names.map((name) => `${side}_${name}`);
    const [arm, turn] = widen(arms[index], side, chest, physique.armSpreadRad - USUAL_SPREAD_RAD);
    const raised = smoothstep(0.9, 2.9, arm.upper.angleTo(DOWN.clone().applyQuaternion(chest)));
    for (const joint of named('sternoclavicular', 'acromioclavicular'))
      setRotation(pose, jointIndex(joint), about(FORWARD, SIDE_SIGN[side] * SHRUG_RAD * raised));
    const [, unturn] = poseLimb(physique, pose, named('shoulder', 'elbow', 'wrist'), arm, elbowHinge(side));
    if (hands) {
      const hand = frameOf(arm.lower, arm.hinge).rotateTowards(turn.multiply(hands[index]), MOST_WRIST_RAD);
      setWorldRotation(pose, jointIndex(`${side}_wrist`), hand.multiply(unturn));
    }
    const [leg] = widen(legs[index], side, pelvis, clamp(physique.trackM / physique.legM - 0.1, 0, 0.15));
    poseLimb(physique, pose, named('hip', 'knee', 'ankle'), leg, LEFT);
    setWorldRotation(pose, jointIndex(`${side}_ankle`), feet[index]);
  });
  return pose;
}
