import { Matrix4, Quaternion, type Vector3 } from 'three';
import { about, type Pose, rotationOf, setRotation } from '../body/pose.ts';
import { jointIndex } from '../body/skeleton.ts';
import { FORWARD, LEFT, UP } from '../math/axes.ts';
import { wrapAngle } from '../math/scalar.ts';

const basis = new Matrix4();

/** The rotation that takes Y along `bone`, and X as near to `hinge` as it can. */
export function frameOf(bone: Vector3, hinge: Vector3): Quaternion {
  const along = bone.clone().normalize();
  const across = hinge.clone().projectOnPlane(along).normalize();
  return new Quaternion()
    .setFromRotationMatrix(basis.makeBasis(across, along, across.clone().cross(along)))
    .normalize();
}

/** How far a rotation turns about the unit `axis`, once its swing is taken out. */
export const twistOf = ({ x, y, z, w }: Quaternion, axis: Vector3): number =>
  wrapAngle(2 * Math.atan2(x * axis.x + y * axis.y + z * axis.z, w));

/** Read from the left axis, which stays level when a foot or a trunk pitches. */
export function headingOf(rotation: Quaternion): number {
  const left = LEFT.clone().applyQuaternion(rotation);
  return Math.atan2(-left.z, left.x);
}

/** Positive yaw turns to the left, positive pitch tips forward, and positive roll lifts the left side. */
export const yawPitchRoll = (yawRad: number, pitchRad: number, rollRad: number): Quaternion =>
  about(UP, yawRad).multiply(about(LEFT, pitchRad)).multiply(about(FORWARD, rollRad));

/** Turns a joint further, about its parent's axes. */
export function turnJoint(pose: Pose, name: string, rotation: Quaternion): void {
  const joint = jointIndex(name);
  setRotation(pose, joint, rotationOf(pose, joint).premultiply(rotation));
}
