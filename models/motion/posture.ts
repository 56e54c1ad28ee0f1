// The pieces from which poses are put together: a bent trunk, hanging arms, and legs that reach their feet.
import { Quaternion, Vector3 } from 'three';
import { type Body, jointAt } from '../body/body.ts';
import {
  about,
  type Pose,
  restPose,
  rotationOf,
  setRotation,
  setWorldRotation,
  worldRotationOf,
} from '../body/pose.ts';
import { FINGERS, JOINTS, jointIndex, SIDE_SIGN, SIDES, type Side } from '../body/skeleton.ts';
import { ARM_SPREAD_RAD, armDirection } from '../body/standard-pose.ts';
import { FORWARD, LEFT, UP } from '../math/axes.ts';
import { pointAt } from '../math/mesh.ts';
import { LEG_JOINTS, reachWithLeg } from './leg-ik.ts';
import { ORIGIN, type Place } from './motion.ts';
import type { Physique } from './physique.ts';
import { turnJoint, twistOf } from './rotation.ts';
import type { Foot } from './sole.ts';

/** Each joint's share of a bend. */
export const SPINE = { vl5: 0.15, vl3: 0.3, vl1: 0.25, vt10: 0.2, vt6: 0.1 };
export const NECK = { vc7: 0.3, vc4: 0.35, skullbase: 0.35 };
const TOE_OUT_RAD = 0.09;
/** In leg lengths: the hips stand this far ahead of the standard pose's, over the arches. */
export const STANDING_LEAD = 0.02;
export const EASY_ELBOW_RAD = 0.22;
/** A leg is never pulled straighter than this share of its length, where the knee would snap. */
const LONGEST_REACH = 0.9994;

export const elbowHinge = (side: Side): Vector3 => armDirection(side).cross(FORWARD);

export function bend(pose: Pose, shares: Record<string, number>, rotation: Quaternion): void {
  for (const name in shares) turnJoint(pose, name, new Quaternion().slerp(rotation, shares[name]));
}

/** Where one joint is, without the cost of posing them all. */
export function positionOf({ jointsM }: Pick<Body, 'jointsM'>, pose: Pose, name: string): Vector3 {
  const positionM = jointAt({ jointsM }, name);
  for (let joint = JOINTS[jointIndex(name)].parent; joint >= 0; joint = JOINTS[joint].parent) {
    const pivotM = pointAt(jointsM, joint);
    positionM.sub(pivotM).applyQuaternion(rotationOf(pose, joint)).add(pivotM);
  }
  return positionM.add(pointAt(pose.rootShiftM, 0));
}

export function shiftRoot(pose: Pose, byM: Vector3): void {
  pointAt(pose.rootShiftM, 0).add(byM).toArray(pose.rootShiftM);
}

export const atPlace = (localM: Vector3, { xM, zM, headingRad }: Place): Vector3 =>
  localM.clone().applyAxisAngle(UP, headingRad).add({ x: xM, y: 0, z: zM });

/** Carries a pose, in place, from one spot on the floor to another. */
export function carry(body: Pick<Body, 'jointsM'>, pose: Pose, from: Place, to: Place): Pose {
  const restM = pointAt(body.jointsM, 0);
  const turnRad = to.headingRad - from.headingRad;
  const localM = pointAt(pose.rootShiftM, 0).add(restM).sub({ x: from.xM, y: 0, z: from.zM });
  atPlace(localM, { ...to, headingRad: turnRad })
    .sub(restM)
    .toArray(pose.rootShiftM);
  turnJoint(pose, 'HumanoidRoot', about(UP, turnRad));
  return pose;
}

export function hangArm(pose: Pose, side: Side, spreadRad: number, forwardRad = 0, bendRad = EASY_ELBOW_RAD): void {
  const lowered = about(FORWARD, SIDE_SIGN[side] * (spreadRad - ARM_SPREAD_RAD));
  setRotation(pose, jointIndex(`${side}_shoulder`), about(LEFT, -forwardRad).multiply(lowered));
  setRotation(pose, jointIndex(`${side}_elbow`), about(elbowHinge(side), bendRad));
}

const FINGERS_TOGETHER_RAD = [-0.16, 0.04, 0.2, 0.36];
const RELAXED = restPose();
for (const side of SIDES) {
  FINGERS.forEach((finger, index) => {
    const curl = about(FORWARD, -SIDE_SIGN[side] * (0.1 + 0.05 * index));
    for (const knuckle of [1, 2, 3]) setRotation(RELAXED, jointIndex(`${side}_${finger}${knuckle}`), curl);
    turnJoint(RELAXED, `${side}_${finger}1`, about(elbowHinge(side), FINGERS_TOGETHER_RAD[index]));
  });
  turnJoint(RELAXED, `${side}_thumb1`, about(elbowHinge(side), -0.3));
}

export const clonePose = (pose: Pose): Pose => ({
  rootShiftM: pose.rootShiftM.slice(),
  rotations: pose.rotations.slice(),
});

/** The standard pose, with the fingers at ease. */
export const relaxedPose = (): Pose => clonePose(RELAXED);

export const footOf = (body: Body, pose: Pose, side: Side): Foot => ({
  ankleM: positionOf(body, pose, LEG_JOINTS[side].ankle),
  rotation: worldRotationOf(pose, jointIndex(LEG_JOINTS[side].ankle)),
  toeBendRad: -twistOf(rotationOf(pose, jointIndex(LEG_JOINTS[side].metatarsal)), LEFT),
});

/** From hip to ankle, with the knee bent by `kneeRad`. */
export function legSpanM(body: Body, side: Side, kneeRad: number): number {
  const kneeM = jointAt(body, LEG_JOINTS[side].knee);
  const thighM = jointAt(body, LEG_JOINTS[side].hip).distanceTo(kneeM);
  const calfM = jointAt(body, LEG_JOINTS[side].ankle).distanceTo(kneeM);
  return Math.sqrt(thighM ** 2 + calfM ** 2 + 2 * thighM * calfM * Math.cos(kneeRad));
}

/** How far the pelvis must rise for a leg to span `spanM` to its foot. */
export function riseToSpan(body: Body, pose: Pose, side: Side, { ankleM }: Foot, spanM: number): number {
  const { x, y, z } = positionOf(body, pose, LEG_JOINTS[side].hip).sub(ankleM);
  return Math.sqrt(Math.max(0.25 * spanM ** 2, spanM ** 2 - x ** 2 - z ** 2)) - y;
}

/** Bends the legs to reach `feet`, lowering the pelvis if they cannot. Knees point as they did, or along `hinges`. */
export function plantFeet(body: Body, pose: Pose, feet: Foot[], hinges?: Vector3[]): Pose {
  const risesM = SIDES.map((side, index) =>
    riseToSpan(body, pose, side, feet[index], LONGEST_REACH * legSpanM(body, side, 0)),
  );
  pose.rootShiftM[1] += Math.min(0, ...risesM);
  SIDES.forEach((side, index) => {
    const { ankleM, rotation, toeBendRad } = feet[index];
    const hinge =
      hinges?.[index] ?? LEFT.clone().applyQuaternion(worldRotationOf(pose, jointIndex(LEG_JOINTS[side].hip)));
    reachWithLeg(body, pose, side, positionOf(body, pose, LEG_JOINTS[side].hip), ankleM, hinge);
    setWorldRotation(pose, jointIndex(LEG_JOINTS[side].ankle), rotation);
    setRotation(pose, jointIndex(LEG_JOINTS[side].metatarsal), about(LEFT, -toeBendRad));
  });
  return pose;
}

/** The spot on the floor under an ankle, for someone at `place` with their ankles `halfGapM` from the midline. */
export const footprintOf = (side: Side, place: Place, halfGapM: number): Place => {
  const { x, z } = atPlace(new Vector3(SIDE_SIGN[side] * halfGapM, 0, 0), place);
  return { xM: x, zM: z, headingRad: place.headingRad + SIDE_SIGN[side] * TOE_OUT_RAD };
};

export const standingFeet = ({ soles, stanceM }: Physique): Foot[] =>
  SIDES.map((side, index) => {
    const { xM, zM, headingRad } = footprintOf(side, ORIGIN, stanceM);
    return soles[index].rolled(new Vector3(xM, 0, zM), headingRad, 0);
  });

export function standingPose(physique: Physique): Pose {
  const pose = relaxedPose();
  for (const side of SIDES) hangArm(pose, side, physique.armSpreadRad);
  pose.rootShiftM[2] = STANDING_LEAD * physique.legM;
  return plantFeet(physique.body, pose, standingFeet(physique));
}
