// Step 1 of customization: lengths, heights and breadths move the joints.
import { Matrix3, Vector3 } from 'three';
import { pointAt } from '../math/mesh.ts';
import { interpolate } from '../math/scalar.ts';
import { type Body, jointAt } from './body.ts';
import type { MeasurementKey } from './measurements.ts';
import { isCarriedBy, JOINT_COUNT, JOINTS, jointIndex, SIDES, type Side } from './skeleton.ts';
import { armDirection } from './standard-pose.ts';
import type { Readings } from './tape.ts';

/** For each measurement, how many times larger to make the part that it governs. */
export type Ratios = Record<MeasurementKey, number>;

export interface EditedSkeleton {
  jointsM: Float32Array;
  /** For each joint, how the space round it was stretched. */
  stretches: Matrix3[];
}

const HEIGHT_KEYS = ['ankleHeight', 'kneeHeight', 'hipHeight', 'shoulderHeight', 'stature'] as const;

const scaling = (x: number, y: number, z: number): Matrix3 => new Matrix3(x, 0, 0, 0, y, 0, 0, 0, z);

/** Scales by `along` on the unit `axis` and by `across` on every other. */
export function stretchOn({ x, y, z }: Vector3, along: number, across: number): Matrix3 {
  const extra = along - across;
  // biome-ignore format: a matrix
  return new Matrix3(
    across + extra * x * x, extra * x * y, extra * x * z,
    extra * x * y, across + extra * y * y, extra * y * z,
    extra * x * z, extra * y * z, across + extra * z * z,
  );
}

/** The stretch of each arm and foot joint, which hang from their parents instead of following the heights. */
function limbStretches(body: Body, readings: Readings, ratios: Ratios, side: Side): [root: string, Matrix3][] {
  const axis = armDirection(side);
  const upperArmM = jointAt(body, `${side}_elbow`).distanceTo(jointAt(body, `${side}_shoulder`));
  const upperArmRatio = 1 + ((ratios.upperArmLength - 1) * readings.upperArmLength.lengthM) / upperArmM;
  return [
    [`${side}_wrist`, stretchOn(axis, ratios.handLength, ratios.handBreadth)],
    [`${side}_elbow`, stretchOn(axis, ratios.forearmLength, 1)],
    [`${side}_shoulder`, stretchOn(axis, upperArmRatio, 1)],
    [`${side}_ankle`, scaling(Math.sqrt(ratios.footLength), ratios.ankleHeight, ratios.footLength)],
  ];
}

/** `readings` are the body's own. */
export function editSkeleton(body: Body, readings: Readings, ratios: Ratios): EditedSkeleton {
  const fromM = [0, ...HEIGHT_KEYS.map((key) => readings[key].lengthM)];
  const toM = [0, ...HEIGHT_KEYS.map((key) => readings[key].lengthM * ratios[key])];
  const newHeightM = (heightM: number): number => interpolate(fromM, toM, heightM);
  const limbs = SIDES.flatMap((side) => limbStretches(body, readings, ratios, side));
  const limbRoots = limbs.map(([name]) => jointIndex(name));
  const jointsM = new Float32Array(3 * JOINT_COUNT);

  const stretches = JOINTS.map(({ parent, segment }, joint): Matrix3 => {
    const before = pointAt(body.jointsM, joint);
    const limb = limbRoots.findIndex((root) => isCarriedBy(joint, root));
    const isLeg = /thigh|calf|foot/.test(segment);
    const isGirdle = /clavicle|scapula|upperarm/.test(segment);
    const sideways = isLeg ? ratios.hipBreadth : isGirdle ? ratios.shoulderBreadth : 1;
    const parentLimb = limbRoots.findIndex((root) => parent >= 0 && isCarriedBy(parent, root));
    const after =
      parentLimb < 0
        ? new Vector3(before.x * sideways, newHeightM(before.y), before.z)
        : before
            .clone()
            .sub(pointAt(body.jointsM, parent))
            .applyMatrix3(limbs[parentLimb][1])
            .add(pointAt(jointsM, parent));
    after.toArray(jointsM, 3 * joint);
    if (limb >= 0) return limbs[limb][1];
    // Legs hang below their joints and the trunk stands above its own.
    const towardM = before.y + (isLeg ? -0.02 : 0.02);
    return scaling(isGirdle ? sideways : 1, (newHeightM(towardM) - after.y) / (towardM - before.y), 1);
  });
  return { jointsM, stretches };
}
