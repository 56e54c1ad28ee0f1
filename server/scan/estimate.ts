// From the fitted surface to measurements with ranges, and an avatar that has them.
import { makeAvatar } from '../../models/body/avatar.ts';
import type { Body } from '../../models/body/body.ts';
import { MEASUREMENT_KEYS, toTenths } from '../../models/body/measurements.ts';
import { type ShownAvatar, toShown } from '../../models/body/packed-avatar.ts';
import { toStandardPose } from '../../models/body/standard-pose.ts';
import { layTape, millimetresOf } from '../../models/body/tape.ts';
import { mean } from '../../models/math/scalar.ts';
import type { Warning } from './advice.ts';
import type { Fit } from './attempt.ts';
import type { FitModel } from './fit/fit-model.ts';
import { type RestSurface, restSurfaceOf } from './fit/surface.ts';
import { fuse, isWeightOdd } from './fuse.ts';
import { rangesOf } from './ranges.ts';
import { undress } from './under-clothes.ts';
import { guessBack } from './unseen-back.ts';

export interface ScanResult {
  avatar: ShownAvatar;
  warnings: Warning[];
}

/** The fit held the soles' samples on the floor. Skin that it left below them was never seen, and is not height. */
function flattenSoles({ soleCount }: FitModel, { body, samplesM }: RestSurface): Body {
  const floorM = mean(Array.from({ length: soleCount }, (_, sole) => samplesM[3 * sole + 1]));
  return { ...body, positionsM: body.positionsM.map((partM, at) => (at % 3 === 1 ? Math.max(partM, floorM) : partM)) };
}

export function estimate(fit: Fit): ScanResult {
  const { model } = fit.bundle;
  const { template, population } = model.bodyModel;
  const undressed = undress(fit.bundle, fit.answers);
  const body = toStandardPose(flattenSoles(model, restSurfaceOf(model, undressed.shape)), template.rig);
  const readings = layTape(body, template.sites);
  const tapedMm = millimetresOf(readings);
  const { sigmasMm, warnings } = rangesOf(fit, undressed, tapedMm);
  const answers = { ...fit.answers };
  if (isWeightOdd(population, tapedMm, sigmasMm, answers)) {
    answers.weightKg = undefined;
    warnings.push('odd-weight');
  }
  const valuesMm = answers.frontOnly ? guessBack(population, tapedMm, sigmasMm, answers) : tapedMm;
  const avatar = toShown(
    makeAvatar(model.bodyModel, { known: fuse(population, valuesMm, sigmasMm, answers), sex: answers.sex }, body),
  );
  // The heights are where the shopper was measured. The avatar's own tape may lie a few millimetres off.
  for (const key of MEASUREMENT_KEYS) {
    const { heightM } = readings[key];
    if (heightM !== undefined) avatar.measurements[key].tapeHeightMm = toTenths(1000 * heightM);
  }
  return { avatar, warnings };
}
