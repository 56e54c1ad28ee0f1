import { Quaternion, type Vector3 } from 'three';
import { type Body, INFLUENCES, type Skin } from './body.ts';
import { JOINT_COUNT, JOINTS } from './skeleton.ts';

export interface Pose {
  /** How far the root has moved from its place in the standard pose. */
  rootShiftM: Float64Array;
  /** One xyzw quaternion a joint, relative to its parent. */
  rotations: Float64Array;
}

/** One row-major 3×4 matrix a joint, from the standard pose to the world. */
export type JointTransforms = Float64Array;
export const TRANSFORM_STRIDE = 12;

export function restPose(): Pose {
  const rotations = new Float64Array(4 * JOINT_COUNT);
  for (let joint = 0; joint < JOINT_COUNT; joint++) rotations[4 * joint + 3] = 1;
  return { rootShiftM: new Float64Array(3), rotations };
}

export const rotationOf = (pose: Pose, joint: number): Quaternion =>
  new Quaternion().fromArray(pose.rotations, 4 * joint);

export function setRotation(pose: Pose, joint: number, rotation: Quaternion): void {
  // three's own toArray sees every kind of array, and is slow for it.
  const { rotations } = pose;
  rotations[4 * joint] = rotation.x;
  rotations[4 * joint + 1] = rotation.y;
  rotations[4 * joint + 2] = rotation.z;
  rotations[4 * joint + 3] = rotation.w;
}

export const about = (axis: Vector3, angleRad: number): Quaternion => new Quaternion().setFromAxisAngle(axis, angleRad);

export function worldRotationOf(pose: Pose, joint: number): Quaternion {
  const rotation = new Quaternion();
  for (let at = joint; at >= 0; at = JOINTS[at].parent) rotation.premultiply(rotationOf(pose, at));
  return rotation;
}

/** Sets a joint's rotation in the world, given the rotations that its ancestors have now. */
export function setWorldRotation(pose: Pose, joint: number, rotation: Quaternion): void {
  setRotation(pose, joint, worldRotationOf(pose, JOINTS[joint].parent).invert().multiply(rotation));
}

const local = new Float64Array(TRANSFORM_STRIDE);

export function forwardKinematics(
  jointsM: Float32Array,
  { rootShiftM, rotations }: Pose,
  out: JointTransforms = new Float64Array(TRANSFORM_STRIDE * JOINT_COUNT),
): JointTransforms {
  for (let joint = 0; joint < JOINT_COUNT; joint++) {
    const x = rotations[4 * joint];
    const y = rotations[4 * joint + 1];
    const z = rotations[4 * joint + 2];
    const w = rotations[4 * joint + 3];
    local[0] = 1 - 2 * (y * y + z * z);
    local[1] = 2 * (x * y - z * w);
    local[2] = 2 * (x * z + y * w);
    local[4] = 2 * (x * y + z * w);
    local[5] = 1 - 2 * (x * x + z * z);
    local[6] = 2 * (y * z - x * w);
    local[8] = 2 * (x * z - y * w);
    local[9] = 2 * (y * z + x * w);
    local[10] = 1 - 2 * (x * x + y * y);
    const pivot = 3 * joint;
    for (let row = 0; row < 3; row++) {
      const turnedM =
        local[4 * row] * jointsM[pivot] +
        local[4 * row + 1] * jointsM[pivot + 1] +
        local[4 * row + 2] * jointsM[pivot + 2];
      local[4 * row + 3] = jointsM[pivot + row] - turnedM + (joint === 0 ? rootShiftM[row] : 0);
    }
    if (joint === 0) {
      out.set(local);
      continue;
    }
    for (let row = 0; row < 12; row += 4) {
      const from = TRANSFORM_STRIDE * JOINTS[joint].parent + row;
      const to = TRANSFORM_STRIDE * joint + row;
      for (let column = 0; column < 4; column++) {
        out[to + column] =
          out[from] * local[column] + out[from + 1] * local[4 + column] + out[from + 2] * local[8 + column];
      }
      out[to + 3] += out[from + 3];
    }
  }
  return out;
}

/** Linear blend skinning. With `translation` 0 it carries directions, such as normals. */
export function skinPoints(
  pointsM: Float32Array,
  { skinJoints, skinWeights }: Skin,
  transforms: JointTransforms,
  out: Float32Array = new Float32Array(pointsM.length),
  translation: 0 | 1 = 1,
): Float32Array {
  for (let at = 0, slots = 0; at < pointsM.length; at += 3, slots += INFLUENCES) {
    const x = pointsM[at];
    const y = pointsM[at + 1];
    const z = pointsM[at + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (let slot = slots; slot < slots + INFLUENCES; slot++) {
      const weight = skinWeights[slot];
      if (weight === 0) break;
      const m = TRANSFORM_STRIDE * skinJoints[slot];
      sumX +=
        weight * (transforms[m] * x + transforms[m + 1] * y + transforms[m + 2] * z + transforms[m + 3] * translation);
      sumY +=
        weight *
        (transforms[m + 4] * x + transforms[m + 5] * y + transforms[m + 6] * z + transforms[m + 7] * translation);
      sumZ +=
        weight *
        (transforms[m + 8] * x + transforms[m + 9] * y + transforms[m + 10] * z + transforms[m + 11] * translation);
    }
    out[at] = sumX;
    out[at + 1] = sumY;
    out[at + 2] = sumZ;
  }
  return out;
}

/** Each joint follows its own transform alone. */
const JOINTS_AS_SKIN: Skin = {
  skinJoints: new Uint8Array(INFLUENCES * JOINT_COUNT).map((_, at) => (at % INFLUENCES ? 0 : at / INFLUENCES)),
  skinWeights: new Float32Array(INFLUENCES * JOINT_COUNT).map((_, at) => (at % INFLUENCES ? 0 : 1)),
};

export const posedJoints = (jointsM: Float32Array, transforms: JointTransforms, out?: Float32Array): Float32Array =>
  skinPoints(jointsM, JOINTS_AS_SKIN, transforms, out);

export function poseBody(body: Body, skin: Skin, pose: Pose): Body {
  const transforms = forwardKinematics(body.jointsM, pose);
  return {
    positionsM: skinPoints(body.positionsM, skin, transforms),
    jointsM: posedJoints(body.jointsM, transforms),
  };
}
