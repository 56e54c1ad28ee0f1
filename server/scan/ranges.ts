// How far each tape reading on the fitted body may be from the truth.
import { byMeasurement, isAcrossFlesh, type MeasurementKey, type Millimetres } from '../../models/body/measurements.ts';
import { mean, smoothstep } from '../../models/math/scalar.ts';
import type { Warning } from './advice.ts';
import type { Fit } from './attempt.ts';
import type { Region } from './fit/fit-model.ts';
import { BARE_PADDING_MM } from './notice/coat.ts';
import type { Undressed } from './under-clothes.ts';

/** [standard deviation in mm for a whole turn in close clothes, where it is taken, mm that a mm of cloth adds]. */
// biome-ignore format: a table
const ERRORS: Record<MeasurementKey, [number, Region, number]> = {
  stature: [4, 'scalp', 0], shoulderHeight: [8, 'trunk', 0.5], shoulderBreadth: [8, 'trunk', 1], hipBreadth: [3, 'leg', 2],
  hipHeight: [14, 'leg', 1], kneeHeight: [8, 'shin', 1], ankleHeight: [5, 'foot', 1], footLength: [6, 'foot', 2],
  upperArmLength: [7, 'arm', 0.5], forearmLength: [8, 'arm', 0.5], handLength: [12, 'hand', 0], handBreadth: [8, 'hand', 0],
  headGirth: [5, 'scalp', 0], neckGirth: [5, 'neck', 6], chestBreadth: [5, 'trunk', 2], chestGirth: [4.5, 'trunk', 6],
  waistGirth: [6, 'trunk', 6], upperArmGirth: [9, 'arm', 6], forearmGirth: [6, 'arm', 6], thighGirth: [4.5, 'leg', 6],
  calfGirth: [3.5, 'shin', 6], hipGirth: [4.5, 'leg', 6], inseam: [10, 'leg', 3], sleeveLength: [11, 'arm', 0.5],
  waistBreadth: [3, 'trunk', 2], naturalWaistGirth: [9, 'trunk', 6], underbustGirth: [12, 'trunk', 6],
};
/** Those hold for pixels up to this wide on the body: a Kinect's, at 2.8 m. */
const FINE_PIXEL_M = 0.0077;
/** The share of the estimated gap under the cloth by which that estimate may be wrong. */
const GAP_DOUBT = 0.7;
/** Short hair cannot be told from a large head, so the doubt begins before any hair is taken off. */
const FULL_HAIR_M = 0.01;
/** Thicker hair is uneven, so the doubt grows with it. */
const BIG_HAIR_M = 0.025;
const LOOSE_M = 0.006;
const NEARLY_WHOLE_TURN = 0.8;
const HAIR_DOUBT_MM: Partial<Millimetres> = { stature: 10, headGirth: 40, neckGirth: 12 };
const ARMS_CLOSE_DOUBT_MM: Partial<Millimetres> = {
  chestGirth: 60,
  chestBreadth: 25,
  waistGirth: 20,
  waistBreadth: 10,
  naturalWaistGirth: 20,
  underbustGirth: 40,
  hipGirth: 20,
  hipBreadth: 10,
  thighGirth: 12,
  upperArmGirth: 15,
  forearmGirth: 15,
};
/** Cloth bridges these hollows and hides the point of the shoulder, the more so the looser it is. */
const BRIDGED_DOUBT_MM: Partial<Millimetres> = {
  naturalWaistGirth: 22,
  sleeveLength: 10,
  upperArmLength: 6,
  underbustGirth: 22,
  chestGirth: 10,
  waistGirth: 12,
};
const SOLE_DOUBT_MM = { none: 0, flat: 8, heels: 20, unseen: 25 };
// biome-ignore format: a table
const SKIRT_DOUBT_MM: Partial<Millimetres> = {
  hipGirth: 25, hipBreadth: 12, hipHeight: 40, kneeHeight: 100, ankleHeight: 50, footLength: 100, thighGirth: 200, calfGirth: 200, inseam: 100,
};
/** A girth's standard deviation, as a share of itself, when only its front was seen. */
const UNSEEN_GIRTH_DOUBT = 0.022;
const UNSEEN_DOUBTS: Partial<Millimetres> = {
  thighGirth: 0.04,
  upperArmGirth: 0.035,
  calfGirth: 0.03,
  inseam: 0.02,
  footLength: 0.02,
};

export function rangesOf(
  fit: Fit,
  { gapsM, hairShare }: Undressed,
  valuesMm: Millimetres,
): { sigmasMm: Millimetres; warnings: Warning[] } {
  const { answers, areArmsClose, areLegsHidden } = fit;
  const { regions } = fit.bundle.model;
  const gapIn = (region: Region): number => mean(gapsM.filter((_, sample) => regions[sample] === region));
  const isStreet = answers.clothing !== 'fitted';
  const { hairM } = fit.bundle.shape;
  const pixelM = mean(fit.keyframes.map(({ pose, view }) => Math.hypot(pose[0], pose[2]) / view.camera.lens.fx));
  const coarseness = Math.max(1, pixelM / FINE_PIXEL_M);
  const unseen = answers.frontOnly ? 1 : Math.min(1, 2 * (1 - fit.coverage));
  const soleDoubtMm = SOLE_DOUBT_MM[answers.shoes ?? 'unseen'];
  const sigmasMm = byMeasurement((key) => {
    const [leastMm, region, perMmOfCloth] = ERRORS[key];
    return Math.hypot(
      leastMm * (isAcrossFlesh(key) ? coarseness : 1),
      GAP_DOUBT * perMmOfCloth * 1000 * gapIn(region),
      Math.max(smoothstep(0, FULL_HAIR_M, hairM), hairM / BIG_HAIR_M) * (HAIR_DOUBT_MM[key] ?? 0),
      areArmsClose ? (ARMS_CLOSE_DOUBT_MM[key] ?? 0) : 0,
      isStreet ? (BRIDGED_DOUBT_MM[key] ?? 0) * Math.min(fit.bundle.strangeness, 3) : 0,
      isStreet && key.endsWith('Girth') ? Math.max(0, fit.paddingMm - BARE_PADDING_MM) : 0,
      areLegsHidden ? (SKIRT_DOUBT_MM[key] ?? 0) : 0,
      /stature|Height|inseam|foot/.test(key) ? soleDoubtMm : 0,
      unseen * (UNSEEN_DOUBTS[key] ?? (key.endsWith('Girth') ? UNSEEN_GIRTH_DOUBT : 0)) * valuesMm[key],
    );
  });
  const causes: Partial<Record<Warning, boolean>> = {
    'arms-close': areArmsClose,
    'part-turn': !answers.frontOnly && fit.coverage < NEARLY_WHOLE_TURN,
    'front-only': Boolean(answers.frontOnly),
    'loose-clothes': Math.max(gapIn('trunk'), gapIn('leg')) > LOOSE_M,
    skirt: areLegsHidden,
    hair: hairShare > 0.5,
    shoes: soleDoubtMm > 0,
  };
  return { sigmasMm, warnings: (Object.keys(causes) as Warning[]).filter((warning) => causes[warning]) };
}
