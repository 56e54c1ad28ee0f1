import type { Quaternion, Vector3 } from 'three';
import { type Body, jointAt } from '../body/body.ts';
import { type Pose, setWorldRotation } from '../body/pose.ts';
import { jointIndex, type Side } from '../body/skeleton.ts';
import { clamp } from '../math/scalar.ts';
import { frameOf, LEFT } from './rotation.ts';

/** Bends a leg whose hip is at `hipM` so that its ankle reaches `ankleM`, with the knee's hinge along `hinge`. */
export function reachWithLeg(
  body: Pick<Body, 'jointsM'>,
  pose: Pose,
  side: Side,
  hipM: Vector3,
  ankleM: Vector3,
  hinge: Vector3,
): void {
  const [hip, knee, ankle] = ['hip', 'knee', 'ankle'].map((name) => jointAt(body, `${side}_${name}`));
  const [thigh, calf] = [knee.clone().sub(hip), ankle.clone().sub(knee)];
  const reach = ankleM.clone().sub(hipM);
  const cosine = (thigh.lengthSq() + reach.lengthSq() - calf.lengthSq()) / (2 * thigh.length() * reach.length());
  const axis = hinge.clone().projectOnPlane(reach).normalize();
  const posedThigh = reach
    .clone()
    .setLength(thigh.length())
    .applyAxisAngle(axis, -Math.acos(clamp(cosine, -1, 1)));
  const turn = (rest: Vector3, posed: Vector3): Quaternion =>
    frameOf(posed, axis).multiply(frameOf(rest, LEFT).invert());
  setWorldRotation(pose, jointIndex(`${side}_hip`), turn(thigh, posedThigh));
  setWorldRotation(pose, jointIndex(`${side}_knee`), turn(calf, reach.sub(posedThigh)));
}
