import { Quaternion, Vector3 } from 'three';
import { FORWARD } from '../math/axes.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { type Body, jointAt, type Skin, standOnFloor } from './body.ts';
import { about, type Pose, poseBody, restPose, setRotation, setWorldRotation, worldRotationOf } from './pose.ts';
import { JOINTS, jointIndex, SIDE_SIGN, SIDES, type Side } from './skeleton.ts';

export const ARM_SPREAD_RAD = 40 * RADIANS_PER_DEGREE;
const ARM_SPREAD_AT_ATTENTION_RAD = 8 * RADIANS_PER_DEGREE;

/** Shoulder to wrist, in the standard pose. */
export const armDirection = (side: Side): Vector3 =>
  new Vector3(SIDE_SIGN[side] * Math.sin(ARM_SPREAD_RAD), -Math.cos(ARM_SPREAD_RAD), 0);

/** Turns `joint` by the least angle that points the line from it to `toward` along `direction`. */
function aim(body: Body, pose: Pose, joint: string, toward: string, direction: Vector3): void {
  const index = jointIndex(joint);
  const inherited = worldRotationOf(pose, JOINTS[index].parent);
  const current = jointAt(body, toward).sub(jointAt(body, joint)).normalize().applyQuaternion(inherited);
  setWorldRotation(pose, index, new Quaternion().setFromUnitVectors(current, direction).multiply(inherited));
}

/** The pose that takes a standing body to the standard pose: ankles under the hips, arms straight and 40° out. */
function poseToStandard(body: Body): Pose {
  const pose = restPose();
  for (const side of SIDES) {
    aim(body, pose, `${side}_shoulder`, `${side}_elbow`, armDirection(side));
    aim(body, pose, `${side}_elbow`, `${side}_wrist`, armDirection(side));
    aim(body, pose, `${side}_wrist`, `${side}_middle1`, armDirection(side));
    // The leg swings only sideways: how far the hips stand ahead of the ankles is the person's own balance.
    const leg = jointAt(body, `${side}_ankle`).sub(jointAt(body, `${side}_hip`));
    setRotation(pose, jointIndex(`${side}_hip`), about(FORWARD, -Math.atan2(leg.x, -leg.y)));
    setWorldRotation(pose, jointIndex(`${side}_ankle`), new Quaternion());
  }
  return pose;
}

export const toStandardPose = (body: Body, skin: Skin): Body =>
  standOnFloor(poseBody(body, skin, poseToStandard(body)));

/** Arms at the sides and heels together, for a body in the standard pose. */
export function attentionPose(body: Pick<Body, 'jointsM'>): Pose {
  const pose = restPose();
  for (const side of SIDES) {
    const sign = SIDE_SIGN[side];
    const hip = jointAt(body, `${side}_hip`);
    const legM = hip.y - jointAt(body, `${side}_ankle`).y;
    const inwardRad = Math.asin((0.5 * Math.abs(hip.x)) / legM);
    setRotation(
      pose,
      jointIndex(`${side}_shoulder`),
      about(FORWARD, sign * (ARM_SPREAD_AT_ATTENTION_RAD - ARM_SPREAD_RAD)),
    );
    setRotation(pose, jointIndex(`${side}_hip`), about(FORWARD, -sign * inwardRad));
    setRotation(pose, jointIndex(`${side}_ankle`), about(FORWARD, sign * inwardRad));
    pose.rootShiftM[1] = legM * (Math.cos(inwardRad) - 1);
  }
  return pose;
}
