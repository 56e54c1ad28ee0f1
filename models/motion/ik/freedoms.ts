// The 34 degrees of freedom that inverse kinematics works in. Angles are zero in a body that stands with arms hanging.
import type { Vector3 } from 'three';
import { about, type Pose, rotationOf, setRotation } from '../../body/pose.ts';
import { jointIndex, SIDE_SIGN, SIDES, type Side } from '../../body/skeleton.ts';
import { ARM_SPREAD_RAD, armDirection } from '../../body/standard-pose.ts';
import { FORWARD, LEFT, UP } from '../../math/axes.ts';
import { RADIANS_PER_DEGREE } from '../../math/scalar.ts';
import { elbowHinge, NECK, relaxedPose, SPINE } from '../posture.ts';

type LimbFreedom =
  | `shoulder${'Raise' | 'Spread' | 'Twist'}`
  | `elbow${'Bend' | 'Twist'}`
  | `hip${'Bend' | 'Spread' | 'Twist'}`
  | 'kneeBend'
  | `ankle${'Bend' | 'Roll'}`;
export type FreedomName =
  `root${'X' | 'Y' | 'Z'}` | `${'pelvis' | 'spine' | 'neck'}${'Yaw' | 'Pitch' | 'Roll'}` | `${Side}_${LimbFreedom}`;

export interface Freedom {
  name: FreedomName;
  /** Metres for the root, and otherwise radians. */
  least: number;
  most: number;
  /** How readily it moves, against the others. */
  ease: number;
}

/** A freedom turns one joint, or several by shares. Hinges of one joint are listed outermost first. */
export interface Hinge {
  freedom: number;
  joint: number;
  axis: Vector3;
  share: number;
  offsetRad: number;
}

/** One value for each of `FREEDOMS`. */
export type Angles = Float64Array;

export const FREEDOMS: Freedom[] = (['rootX', 'rootY', 'rootZ'] as const).map((name) => ({
  name,
  least: -Infinity,
  most: Infinity,
  ease: 0.05,
}));
export const HINGES: Hinge[] = [];

function add(
  name: FreedomName,
  rangeDeg: number[],
  ease: number,
  axis: Vector3,
  shares: Record<string, number>,
  offsetRad = 0,
): void {
  const [least, most] = rangeDeg.map((degrees) => degrees * RADIANS_PER_DEGREE);
  const freedom = FREEDOMS.push({ name, least, most, ease }) - 1;
  for (const [joint, share] of Object.entries(shares))
    HINGES.push({ freedom, joint: jointIndex(joint), axis, share, offsetRad });
}

add('pelvisYaw', [-Infinity, Infinity], 0.2, UP, { HumanoidRoot: 1 });
add('pelvisPitch', [-30, 100], 0.2, LEFT, { HumanoidRoot: 1 });
add('pelvisRoll', [-30, 30], 0.1, FORWARD, { HumanoidRoot: 1 });
add('spineYaw', [-50, 50], 0.4, UP, SPINE);
add('spinePitch', [-30, 75], 0.4, LEFT, SPINE);
add('spineRoll', [-35, 35], 0.3, FORWARD, SPINE);
add('neckYaw', [-75, 75], 1, UP, NECK);
add('neckPitch', [-55, 50], 1, LEFT, NECK);
add('neckRoll', [-40, 40], 1, FORWARD, NECK);
for (const side of SIDES) {
  const only = (joint: string): Record<string, number> => ({ [`${side}_${joint}`]: 1 });
  const [back, out, up] = [LEFT.clone().negate(), FORWARD.clone(), UP.clone()];
  out.multiplyScalar(SIDE_SIGN[side]);
  up.multiplyScalar(SIDE_SIGN[side]);
  const inward = armDirection(side).multiplyScalar(SIDE_SIGN[side]);
  // The shoulder blade takes a third of a raise, as it does in life.
  add(`${side}_shoulderRaise`, [-55, 175], 1, back, {
    [`${side}_acromioclavicular`]: 0.35,
    [`${side}_shoulder`]: 0.65,
  });
  // The collarbone rises with the arm.
  HINGES.push({
    freedom: FREEDOMS.length - 1,
    joint: jointIndex(`${side}_sternoclavicular`),
    axis: out,
    share: 0.12,
    offsetRad: 0,
  });
  add(`${side}_shoulderSpread`, [-30, 130], 1, out, only('shoulder'), -ARM_SPREAD_RAD);
  add(`${side}_shoulderTwist`, [-85, 85], 1, inward, only('shoulder'));
  add(`${side}_elbowBend`, [2, 145], 1.5, elbowHinge(side), only('elbow'));
  add(`${side}_elbowTwist`, [-85, 85], 1, inward, only('forearm_twist'));
  add(`${side}_hipBend`, [-25, 130], 1, back, only('hip'));
  add(`${side}_hipSpread`, [-25, 50], 1, out, only('hip'));
  add(`${side}_hipTwist`, [-40, 45], 1, up, only('hip'));
  add(`${side}_kneeBend`, [-3, 145], 1.5, LEFT, only('knee'));
  add(`${side}_ankleBend`, [-50, 38], 1, back, only('ankle'));
  add(`${side}_ankleRoll`, [-30, 30], 1, out, only('ankle'));
}
HINGES.sort((a, b) => a.joint - b.joint);

/** Degrees, or metres for the root. A limb's freedom without a side sets both. */
export type NamedAngles = Partial<Record<FreedomName | LimbFreedom, number>>;

export function anglesOf(named: NamedAngles, others: Angles = new Float64Array(FREEDOMS.length)): Angles {
  return others.map((other, freedom) => {
    const { name } = FREEDOMS[freedom];
    const value = named[name] ?? named[name.slice(2) as LimbFreedom];
    return value === undefined ? other : value * (freedom < 3 ? 1 : RADIANS_PER_DEGREE);
  });
}

export function poseOfAngles(angles: Angles): Pose {
  const pose = relaxedPose();
  pose.rootShiftM.set(angles.subarray(0, 3));
  for (const { freedom, joint, axis, share, offsetRad } of HINGES) {
    setRotation(pose, joint, rotationOf(pose, joint).multiply(about(axis, share * angles[freedom] + offsetRad)));
  }
  return pose;
}
