// The ways in which the fit may move the body, and how freely.

import { Quaternion, Vector3 } from 'three';
import { type JointTransforms, type Pose, restPose, TRANSFORM_STRIDE } from '../../../models/body/pose.ts';
import { JOINTS, jointIndex, SIDE_SIGN, SIDES, type Side } from '../../../models/body/skeleton.ts';
import { armDirection } from '../../../models/body/standard-pose.ts';
import { FORWARD, LEFT, UP } from '../../../models/math/axes.ts';

export interface Hinge {
  name: string;
  joint: number;
  axis: Vector3;
  /** What is usual for someone who stands, and its standard deviation. */
  usualRad: number;
  spreadRad: number;
}

/** Three shifts in metres, then one angle for each of `HINGES`. */
export type PoseValues = Float64Array;

const hinge = (joint: string, motion: string, axis: Vector3, spreadRad: number, usualRad = 0): Hinge => ({
  name: `${joint} ${motion}`,
  joint: jointIndex(joint),
  axis,
  usualRad,
  spreadRad,
});
const ball = (joint: string, twistRad: number, bendRad: number, leanRad: number): Hinge[] => [
  hinge(joint, 'twist', UP, twistRad),
  hinge(joint, 'bend', LEFT, bendRad),
  hinge(joint, 'lean', FORWARD, leanRad),
];

function limbHinges(side: Side): Hinge[] {
  const [outward, turning] = [FORWARD, UP].map((axis) => axis.clone().multiplyScalar(SIDE_SIGN[side]));
  const alongArm = armDirection(side).multiplyScalar(SIDE_SIGN[side]);
  const elbow = armDirection(side).cross(FORWARD);
  return [
    hinge(`${side}_sternoclavicular`, 'shrug', outward, 0.04),
    hinge(`${side}_sternoclavicular`, 'draw', turning, 0.04),
    hinge(`${side}_shoulder`, 'swing', LEFT, 0.3),
    hinge(`${side}_shoulder`, 'spread', outward, 0.4, -0.15),
    hinge(`${side}_upperarm_twist`, 'twist', alongArm, 0.25),
    hinge(`${side}_elbow`, 'bend', elbow, 0.25, 0.15),
    hinge(`${side}_elbow`, 'lean', outward, 0.06),
    hinge(`${side}_forearm_twist`, 'twist', alongArm, 0.5),
    hinge(`${side}_wrist`, 'bend', outward, 0.2),
    hinge(`${side}_wrist`, 'lean', elbow, 0.15),
    hinge(`${side}_hip`, 'swing', LEFT, 0.1),
    hinge(`${side}_hip`, 'spread', outward, 0.08),
    hinge(`${side}_hip`, 'twist', turning, 0.2),
    hinge(`${side}_knee`, 'bend', LEFT, 0.1),
    hinge(`${side}_ankle`, 'twist', turning, 0.12),
    hinge(`${side}_ankle`, 'bend', LEFT, 0.12),
    hinge(`${side}_ankle`, 'lean', outward, 0.08),
  ];
}

/** A joint's hinges follow one another, outermost first. The spine is stiff, so that posture is taken as shape. */
export const HINGES: readonly Hinge[] = [
  ...ball('HumanoidRoot', Infinity, 0.03, 0.03),
  ...ball('vl3', 0.06, 0.02, 0.025),
  ...ball('vt10', 0.06, 0.02, 0.025),
  ...ball('vc7', 0.12, 0.04, 0.04),
  ...ball('skullbase', 0.2, 0.08, 0.05),
  ...SIDES.flatMap(limbHinges),
];
export const SHIFT_COUNT = 3;
export const POSE_SIZE = SHIFT_COUNT + HINGES.length;

export const slotOf = (name: string): number => SHIFT_COUNT + HINGES.findIndex((each) => each.name === name);
export const HEADING = slotOf('HumanoidRoot twist');

export const usualPose = (): PoseValues => Float64Array.of(0, 0, 0, ...HINGES.map((each) => each.usualRad));

/** Also fills `axes` with each hinge's axis, in the frame of its joint's parent. */
export function poseOf(values: PoseValues, axes: Float64Array = new Float64Array(3 * HINGES.length)): Pose {
  const pose = restPose();
  pose.rootShiftM.set(values.subarray(0, SHIFT_COUNT));
  const [soFar, turn, turned] = [new Quaternion(), new Quaternion(), new Vector3()];
  HINGES.forEach(({ joint, axis }, index) => {
    soFar.fromArray(pose.rotations, 4 * joint);
    turned
      .copy(axis)
      .applyQuaternion(soFar)
      .toArray(axes, 3 * index);
    soFar.multiply(turn.setFromAxisAngle(axis, values[SHIFT_COUNT + index])).toArray(pose.rotations, 4 * joint);
  });
  return pose;
}

/** For each hinge, its axis a in the room and a × pivot: turning it moves a point p at a × p − a × pivot. */
export function hingeScrews(
  axes: Float64Array,
  transforms: JointTransforms,
  posedJointsM: Float32Array,
  out: Float64Array,
): void {
  const [local, axis, pivot] = [new Vector3(), new Vector3(), new Vector3()];
  HINGES.forEach(({ joint }, index) => {
    local.fromArray(axes, 3 * index);
    const m = TRANSFORM_STRIDE * JOINTS[joint].parent;
    const row = (at: number): number =>
      transforms[at] * local.x + transforms[at + 1] * local.y + transforms[at + 2] * local.z;
    if (m < 0) axis.copy(local);
    else axis.set(row(m), row(m + 4), row(m + 8));
    axis.toArray(out, 6 * index);
    axis.cross(pivot.fromArray(posedJointsM, 3 * joint)).toArray(out, 6 * index + 3);
  });
}
