import { Quaternion } from 'three';
import { type Pose, restPose, setRotation } from '../body/pose.ts';
import { JOINT_COUNT } from '../body/skeleton.ts';
import { lerp } from '../math/scalar.ts';

export function blendPoses(from: Pose, to: Pose, share: number): Pose {
  const pose = restPose();
  const [a, b] = [new Quaternion(), new Quaternion()];
  for (let axis = 0; axis < 3; axis++) pose.rootShiftM[axis] = lerp(from.rootShiftM[axis], to.rootShiftM[axis], share);
  for (let joint = 0; joint < JOINT_COUNT; joint++) {
    setRotation(pose, joint, a.fromArray(from.rotations, 4 * joint).slerp(b.fromArray(to.rotations, 4 * joint), share));
  }
  return pose;
}
