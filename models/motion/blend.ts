import { Quaternion } from 'three';
import { type Pose, restPose } from '../body/pose.ts';
import { lerp } from '../math/scalar.ts';

export function blendPoses(from: Pose, to: Pose, share: number): Pose {
  const pose = restPose();
  const [a, b] = [new Quaternion(), new Quaternion()];
  for (let axis = 0; axis < 3; axis++) pose.rootShiftM[axis] = lerp(from.rootShiftM[axis], to.rootShiftM[axis], share);
  for (let at = 0; at < pose.rotations.length; at += 4) {
    a.fromArray(from.rotations, at).slerp(b.fromArray(to.rotations, at), share).toArray(pose.rotations, at);
  }
  return pose;
}
