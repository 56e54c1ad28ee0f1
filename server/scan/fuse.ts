// Weighs each tape reading against what the population makes of all the others.
import type { Answers } from '../../models/body/answers.ts';
import {
  byMeasurement,
  isAcrossFlesh,
  type Measurement,
  type Measurements,
  type Millimetres,
  SIGMAS_PER_RANGE,
} from '../../models/body/measurements.ts';
import { type Evidence, infer, type Population } from '../../models/body/population.ts';
import { lerp } from '../../models/math/scalar.ts';

/**
 * A survey's sites are not quite ours, nor its people our shoppers. Allowing for that, as a share of each value,
 * keeps the population from bending a good reading.
 */
const GIRTH_MISMATCH = 0.04;
const LENGTH_MISMATCH = 0.008;
/** What clothes and shoes add to the reading of a scale. */
const WORN_KG = { street: 1.2, fitted: 0.3 };
const SCALE_DOUBT_KG = 0.5;

export const weightEvidence = ({ weightKg, clothing = 'street' }: Answers): Evidence =>
  weightKg ? { weightKg: { value: weightKg - WORN_KG[clothing], sigma: SCALE_DOUBT_KG } } : {};

/** Further than this from what the body suggests, a weight is in pounds, or from one foot on the scale. */
const WEIGHT_AGREES_WITHIN = 1.4;

const mismatchesOf = (tapedMm: Millimetres): Millimetres =>
  byMeasurement((key) => (isAcrossFlesh(key) ? GIRTH_MISMATCH : LENGTH_MISMATCH) * tapedMm[key]);

function tapeEvidence(tapedMm: Millimetres, sigmasMm: Millimetres): Evidence {
  const mismatchesMm = mismatchesOf(tapedMm);
  return byMeasurement((key) => ({ value: tapedMm[key], sigma: Math.hypot(sigmasMm[key], mismatchesMm[key]) }));
}

export function isWeightOdd(
  population: Population,
  tapedMm: Millimetres,
  sigmasMm: Millimetres,
  { weightKg, sex }: Answers,
): boolean {
  if (!weightKg) return false;
  const likelyKg = infer(population, tapeEvidence(tapedMm, sigmasMm), sex).estimates.weightKg.value;
  return Math.max(weightKg / likelyKg, likelyKg / weightKg) > WEIGHT_AGREES_WITHIN;
}

export function fuse(
  population: Population,
  tapedMm: Millimetres,
  sigmasMm: Millimetres,
  answers: Answers,
): Measurements {
  const { sex } = answers;
  const mismatchesMm = mismatchesOf(tapedMm);
  const { estimates } = infer(population, { ...tapeEvidence(tapedMm, sigmasMm), ...weightEvidence(answers) }, sex);
  const guesses = infer(population, { stature: estimates.stature, weightKg: estimates.weightKg }, sex).estimates;
  return byMeasurement((key): Measurement => {
    const doubt = sigmasMm[key] ** 2 / (sigmasMm[key] ** 2 + mismatchesMm[key] ** 2);
    return {
      valueMm: lerp(tapedMm[key], estimates[key].value, doubt),
      plusMinusMm: SIGMAS_PER_RANGE * Math.sqrt(doubt * mismatchesMm[key] ** 2 + (doubt * estimates[key].sigma) ** 2),
      // A reading counts as scanned only if it is surer than a guess from height and weight.
      source: key === 'stature' || sigmasMm[key] < guesses[key].sigma ? 'scanned' : 'inferred',
    };
  });
}
