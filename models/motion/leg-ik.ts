import type { Quaternion, Vector3 } from 'three';
import { type Body, jointAt } from '../body/body.ts';
import { type Pose, setWorldRotation } from '../body/pose.ts';
import { jointIndex, type Side } from '../body/skeleton.ts';
import { LEFT } from '../math/axes.ts';
import { clamp } from '../math/scalar.ts';
import { frameOf } from './rotation.ts';

/** Named once, since building a name costs a walker more than the geometry does. */
export const LEG_JOINTS = {
  l: { hip: 'l_hip', knee: 'l_knee', ankle: 'l_ankle', metatarsal: 'l_metatarsal' },
  r: { hip: 'r_hip', knee: 'r_knee', ankle: 'r_ankle', metatarsal: 'r_metatarsal' },
} as const;

const turnOf = (rest: Vector3, posed: Vector3, hinge: Vector3): Quaternion =>
  frameOf(posed, hinge).multiply(frameOf(rest, LEFT).invert());

/** Bends a leg whose hip is at `hipM` so that its ankle reaches `ankleM`, with the knee's hinge along `hinge`. */
export function reachWithLeg(
  body: Pick<Body, 'jointsM'>,
  pose: Pose,
  side: Side,
  hipM: Vector3,
  ankleM: Vector3,
  hinge: Vector3,
): void {
  const { hip, knee, ankle } = LEG_JOINTS[side];
  const thigh = jointAt(body, knee).sub(jointAt(body, hip));
  const calf = jointAt(body, ankle).sub(jointAt(body, knee));
  const reach = ankleM.clone().sub(hipM);
  const cosine = (thigh.lengthSq() + reach.lengthSq() - calf.lengthSq()) / (2 * thigh.length() * reach.length());
  const axis = hinge.clone().projectOnPlane(reach).normalize();
  const posedThigh = reach
    .clone()
    .setLength(thigh.length())
    .applyAxisAngle(axis, -Math.acos(clamp(cosine, -1, 1)));
  setWorldRotation(pose, jointIndex(hip), turnOf(thigh, posedThigh, axis));
  setWorldRotation(pose, jointIndex(knee), turnOf(calf, reach.sub(posedThigh), axis));
}
