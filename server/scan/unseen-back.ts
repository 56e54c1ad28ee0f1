// Girths of a trunk whose back was not seen. The fit guesses the back from the front's relief, and the population from
// the breadths and the limbs. Their errors have little in common, so the two are weighed against each other.
import type { Answers } from '../../models/body/answers.ts';
import { byMeasurement, MEASUREMENT_KEYS, type Millimetres } from '../../models/body/measurements.ts';
import { infer, type Population } from '../../models/body/population.ts';
import { lerp } from '../../models/math/scalar.ts';
import { weightEvidence } from './fuse.ts';

/** The fit's standard deviation, as a share of each. The thighs, which are round, tell it much of the seat. */
const FIT_DOUBTS: Partial<Millimetres> = {
  chestGirth: 0.03,
  underbustGirth: 0.03,
  naturalWaistGirth: 0.03,
  waistGirth: 0.03,
  hipGirth: 0.012,
};
/** A survey's sites differ from ours by about this share of each value. */
const SITE_DOUBT = 0.01;

export function guessBack(
  population: Population,
  tapedMm: Millimetres,
  sigmasMm: Millimetres,
  answers: Answers,
): Millimetres {
  const seen = MEASUREMENT_KEYS.filter((key) => !FIT_DOUBTS[key]).map((key) => [
    key,
    { value: tapedMm[key], sigma: Math.hypot(sigmasMm[key], SITE_DOUBT * tapedMm[key]) },
  ]);
  const { estimates } = infer(population, { ...Object.fromEntries(seen), ...weightEvidence(answers) }, answers.sex);
  return byMeasurement((key) => {
    const fitVariance = ((FIT_DOUBTS[key] ?? 0) * tapedMm[key]) ** 2;
    return lerp(tapedMm[key], estimates[key].value, fitVariance / (fitVariance + estimates[key].sigma ** 2));
  });
}
