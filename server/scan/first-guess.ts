// Where the search for shape and pose begins.
import { Vector3 } from 'three';
import type { Camera } from '../../calibration/camera.ts';
import type { Answers } from '../../models/body/answers.ts';
import { evidenceOf } from '../../models/body/avatar.ts';
import type { BodyModel } from '../../models/body/body-model.ts';
import { byMeasurement } from '../../models/body/measurements.ts';
import { infer } from '../../models/body/population.ts';
import { likeliestShape } from '../../models/body/shape-space.ts';
import {
  KINECT_JOINTS,
  type KinectJoint,
  TRACKING,
  type TrackedSkeleton,
} from '../../models/motion/kinect-skeleton.ts';
import type { Guess } from './fit/tracker.ts';

const HEADING_COUNT = 10;
/** Relative to the standard pose: held out, and hanging. */
const ARM_SPREADS_RAD = [-0.05, -0.5];

export function shapeForHeight(
  { population, shapeSpace }: BodyModel,
  topM: number,
  { weightKg, sex }: Answers,
): Float64Array {
  const evidence = { ...evidenceOf({ known: {}, weightKg }), stature: { value: 1000 * topM, sigma: 20 } };
  const { estimates, maleShare } = infer(population, evidence, sex);
  return likeliestShape(
    shapeSpace,
    byMeasurement((key) => estimates[key].value),
    maleShare,
  );
}

export function trackedJoint(
  camera: Camera,
  { jointsM, states }: TrackedSkeleton,
  name: KinectJoint,
): Vector3 | undefined {
  const index = KINECT_JOINTS.indexOf(name);
  const jointM = new Vector3().fromArray(jointsM, 3 * index);
  return states[index] === TRACKING.tracked && jointM.z > 0 ? camera.fromKinectSpace(jointM) : undefined;
}

/** A skeleton gives the line of the shoulders, but not which way along it the person faces. */
function headingsFrom(camera: Camera, skeleton?: TrackedSkeleton): number[] {
  const [left, right] = (['shoulderLeft', 'shoulderRight'] as const).map(
    (name) => skeleton && trackedJoint(camera, skeleton, name),
  );
  if (!left || !right)
    return Array.from({ length: HEADING_COUNT }, (_, index) => (2 * Math.PI * index) / HEADING_COUNT);
  const headingRad = Math.atan2(right.z - left.z, left.x - right.x);
  return [headingRad, headingRad + Math.PI];
}

export const poseGuesses = (camera: Camera, skeleton?: TrackedSkeleton): Guess[] =>
  headingsFrom(camera, skeleton).flatMap((headingRad) =>
    ARM_SPREADS_RAD.map((armSpreadRad) => ({ headingRad, armSpreadRad })),
  );
