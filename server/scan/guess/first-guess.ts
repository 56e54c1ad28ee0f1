// Where the search for shape and pose begins.
import { Vector3 } from 'three';
import type { Camera } from '../../../calibration/camera.ts';
import type { Answers } from '../../../models/body/answers.ts';
import { evidenceOf } from '../../../models/body/avatar.ts';
import type { BodyModel } from '../../../models/body/body-model.ts';
import { byMeasurement } from '../../../models/body/measurements.ts';
import { infer } from '../../../models/body/population.ts';
import { likeliestShape } from '../../../models/body/shape-space.ts';
import { ARM_SPREAD_RAD } from '../../../models/body/standard-pose.ts';
import { wrapAngle } from '../../../models/math/scalar.ts';
import {
  KINECT_JOINTS,
  type KinectJoint,
  TRACKING,
  type TrackedSkeleton,
} from '../../../models/motion/kinect-skeleton.ts';
import type { Guess } from '../fit/tracker.ts';
import type { Sighting } from '../watcher.ts';
import type { Impression } from './impression.ts';

const HEADING_COUNT = 10;
const WEIGHT_DOUBT = 0.1;
/** Beside the network's first choice, a heading this unlikely is still tried. */
const LEAST_ODDS = 0.02;
/** Relative to the standard pose: held out, and hanging. */
const ARM_SPREADS_RAD = [-0.05, -0.5];

export function shapeGuess(
  { population, shapeSpace }: BodyModel,
  topM: number,
  { weightKg, sex }: Answers,
  impression?: Impression,
): Float64Array {
  const guessedKg = impression && Math.exp(impression.logBmi) * topM ** 2;
  const evidence = {
    ...(guessedKg && { weightKg: { value: guessedKg, sigma: WEIGHT_DOUBT * guessedKg } }),
    ...evidenceOf({ known: {}, weightKg }),
    stature: { value: 1000 * topM, sigma: 20 },
  };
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

function shoulderHeadingRad({ view, skeleton }: Sighting): number | undefined {
  const [left, right] = (['shoulderLeft', 'shoulderRight'] as const).map(
    (name) => skeleton && trackedJoint(view.camera, skeleton, name),
  );
  return left && right && Math.atan2(right.z - left.z, left.x - right.x);
}

/** A skeleton takes backs for fronts, and so may the network, so the opposite way is always tried too. */
export function poseGuesses(sighting: Sighting, impression?: Impression): Guess[] {
  const likelyRad = [
    ...(impression?.headings ?? []).filter(({ odds }) => odds > LEAST_ODDS).map(({ headingRad }) => headingRad),
    shoulderHeadingRad(sighting),
  ].flatMap((headingRad) => (headingRad === undefined ? [] : [headingRad, headingRad + Math.PI]));
  const headingsRad =
    likelyRad.length > 0
      ? likelyRad.filter((headingRad, index) =>
          likelyRad.slice(0, index).every((other) => Math.abs(wrapAngle(headingRad - other)) > Math.PI / HEADING_COUNT),
        )
      : Array.from({ length: HEADING_COUNT }, (_, index) => (2 * Math.PI * index) / HEADING_COUNT);
  const spreadsRad = impression ? [impression.armSpreadRad - ARM_SPREAD_RAD] : ARM_SPREADS_RAD;
  return headingsRad.flatMap((headingRad) => spreadsRad.map((armSpreadRad) => ({ headingRad, armSpreadRad })));
}
