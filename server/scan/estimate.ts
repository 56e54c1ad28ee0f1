// From the fitted surface to measurements with ranges, and an avatar that has them.
import type { Answers } from '../../models/body/answers.ts';
import { evidenceOf, makeAvatar } from '../../models/body/avatar.ts';
import type { Body } from '../../models/body/body.ts';
import { byMeasurement, type Measurement, SIGMAS_PER_RANGE } from '../../models/body/measurements.ts';
import { type ShownAvatar, toShown } from '../../models/body/packed-avatar.ts';
import { infer } from '../../models/body/population.ts';
import { toStandardPose } from '../../models/body/standard-pose.ts';
import { layTape, millimetresOf } from '../../models/body/tape.ts';
import { mean } from '../../models/math/scalar.ts';
import type { Warning } from './advice.ts';
import type { FitModel } from './fit/fit-model.ts';
import { type RestSurface, restSurfaceOf } from './fit/surface.ts';
import { rangesOf } from './ranges.ts';
import type { Fit } from './scanner.ts';
import { undress } from './under-clothes.ts';

export interface ScanResult {
  avatar: ShownAvatar;
  warnings: Warning[];
}

/** The fit held the soles' samples on the floor. Skin that it left below them was never seen, and is not height. */
function flattenSoles({ soleCount }: FitModel, { body, samplesM }: RestSurface): Body {
  const floorM = mean(Array.from({ length: soleCount }, (_, sole) => samplesM[3 * sole + 1]));
  return { ...body, positionsM: body.positionsM.map((partM, at) => (at % 3 === 1 ? Math.max(partM, floorM) : partM)) };
}

export function estimate(fit: Fit, answers: Answers): ScanResult {
  const { model } = fit.bundle;
  const { template, population } = model.bodyModel;
  const undressed = undress(fit.bundle, answers);
  const body = toStandardPose(flattenSoles(model, restSurfaceOf(model, undressed.shape)), template.rig);
  const tapedMm = millimetresOf(layTape(body, template.sites));
  const { sigmasMm, warnings } = rangesOf(fit, undressed, answers, tapedMm);

  const weight = evidenceOf({ known: {}, weightKg: answers.weightKg });
  const evidence = { ...weight, ...byMeasurement((key) => ({ value: tapedMm[key], sigma: sigmasMm[key] })) };
  const { estimates } = infer(population, evidence, answers.sex);
  const guesses = infer(
    population,
    { stature: estimates.stature, weightKg: estimates.weightKg },
    answers.sex,
  ).estimates;
  const known = byMeasurement(
    (key): Measurement => ({
      valueMm: estimates[key].value,
      plusMinusMm: SIGMAS_PER_RANGE * estimates[key].sigma,
      // A reading counts as scanned only if it is surer than a guess from height and weight.
      source: key === 'stature' || sigmasMm[key] < guesses[key].sigma ? 'scanned' : 'inferred',
    }),
  );
  return { avatar: toShown(makeAvatar(model.bodyModel, { known, sex: answers.sex }, body)), warnings };
}
