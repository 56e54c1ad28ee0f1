// Which size to take, how sure that is, and when none will do.
import { byMeasurement, type MeasurementKey, type Measurements, SIGMAS_PER_RANGE } from '../../body/measurements.ts';
import { seededRandom } from '../../math/random.ts';
import { type Dimension, isGirth, type SizeChart } from './chart.ts';
import type { Cut } from './cut.ts';
import { type Band, bandsOf, type Fit, feelOf, fitOf, isCropped, isLeading } from './fit.ts';

export const PREFERENCES = ['close', 'regular', 'loose'] as const;
export type Preference = (typeof PREFERENCES)[number];

export interface SizeAdvice extends Fit {
  size: string;
  fits: boolean;
  /** The share of bodies within the measurements' ranges for which this size is the best. */
  chance: number;
}

export interface Advice {
  /** Null when none of the sizes fits. */
  recommended: string | null;
  /** From 0 to 1: how often the answer, even "none", stays the same across the measurements' ranges. */
  confidence: number;
  /** The next best size that fits. */
  runnerUp: string | null;
  /** The recommended size or, if there is none, the least bad. */
  nearest: string;
  sizes: SizeAdvice[];
}

type BodyMm = Record<MeasurementKey, number>;

/** A preference chooses as if for a body this much larger round: a little over half a size. */
const PREFERRED_SHARE: Record<Preference, number> = { close: -0.045, regular: 0, loose: 0.045 };
/** Even a typed value is no better than a trained measurer's. */
const TAPE_ERROR_SHARE = 0.008;
/** Errors of scanning and of inference mostly make a whole body larger or smaller. */
const SHARED_ERROR = Math.SQRT1_2;
const DRAWS = 200;
const NONE = -1;

function weightOf(at: Dimension, cut: Cut): number {
  if (isLeading(at, cut)) return 1;
  return isGirth(at) ? 0.4 : 0.12;
}

/** `halfWidths` is how far the body is above the band's middle. Too small is worse than too large, which can be belted. */
function costOf(at: Dimension, halfWidths: number): number {
  const outside = Math.abs(halfWidths) - 1;
  if (outside <= 0) return halfWidths ** 2;
  if (!isGirth(at)) return 1 + 2 * Math.log1p(outside);
  return halfWidths > 0 ? 1 + 4 * outside + outside ** 2 : 1 + 2 * outside;
}

/** `doubtMm` is given to a body before it is called too large, so that a guessed girth rules out little. */
function isFitting(bands: Band[], bodyMm: BodyMm, doubtMm: BodyMm): boolean {
  const girths = bands.filter(({ at }) => isGirth(at));
  if (girths.length === 0)
    return (
      bands.length > 0 && bands.every((band) => Math.abs(bodyMm[band.key] - band.middleMm) <= 2 * band.halfWidthMm)
    );
  const feels = girths.map((band) => feelOf(band, bodyMm[band.key]));
  return (
    !feels.includes('tight') &&
    feels.some((feel) => feel !== 'loose') &&
    girths.every(({ key, limitMm }) => bodyMm[key] - doubtMm[key] <= limitMm)
  );
}

function compareSizes(chart: SizeChart, cut: Cut, measurements: Measurements, preference: Preference) {
  const measuredMm = byMeasurement((key) => measurements[key].valueMm);
  const sigmasMm = byMeasurement((key) => measurements[key].plusMinusMm / SIGMAS_PER_RANGE);
  const fits = chart.sizes.map((size) => fitOf(size, cut, measuredMm));
  const bandsBySize = chart.sizes.map((size) =>
    bandsOf(size, cut).filter((band) => !isCropped(band, measuredMm[band.key])),
  );

  /** Those that fit come first, and then those that can be worn, each group from best to worst; of equals, the larger. */
  const rank = (bodyMm: BodyMm) =>
    bandsBySize
      .map((bands, index) => {
        let [cost, weights] = [0, 0];
        for (const { at, key, middleMm, halfWidthMm } of bands) {
          const wantedMm = bodyMm[key] * (1 + (isGirth(at) ? PREFERRED_SHARE[preference] : 0));
          const weight = weightOf(at, cut) / (1 + (sigmasMm[key] / halfWidthMm) ** 2);
          cost += weight * costOf(at, (wantedMm - middleMm) / halfWidthMm);
          weights += weight;
        }
        const isFit = !fits[index].obstacle && isFitting(bands, bodyMm, sigmasMm);
        return { index, isFit, cost: weights > 0 ? cost / weights : Number.MAX_VALUE };
      })
      .sort(
        (a, b) =>
          Number(b.isFit) - Number(a.isFit) ||
          Number(!fits[b.index].obstacle) - Number(!fits[a.index].obstacle) ||
          a.cost - b.cost ||
          b.index - a.index,
      );
  return { measuredMm, sigmasMm, fits, rank };
}

/** The advice's `recommended` alone, without the draws that say how sure it is. */
export function advisedSize(
  chart: SizeChart,
  cut: Cut,
  measurements: Measurements,
  preference: Preference,
): string | null {
  const { measuredMm, rank } = compareSizes(chart, cut, measurements, preference);
  const [best] = rank(measuredMm);
  return best.isFit ? chart.sizes[best.index].label : null;
}

export function advise(chart: SizeChart, cut: Cut, measurements: Measurements, preference: Preference): Advice {
  const { measuredMm, sigmasMm, fits, rank } = compareSizes(chart, cut, measurements, preference);
  const random = seededRandom(1);
  const winners = Array.from({ length: DRAWS }, () => {
    const shared = random.normal();
    const [best] = rank(
      byMeasurement((key) => {
        const sigmaMm = Math.hypot(sigmasMm[key], TAPE_ERROR_SHARE * measuredMm[key]);
        return measuredMm[key] + sigmaMm * SHARED_ERROR * (shared + random.normal());
      }),
    );
    return best.isFit ? best.index : NONE;
  });
  const chanceOf = (index: number): number => winners.filter((winner) => winner === index).length / DRAWS;

  const ranked = rank(measuredMm);
  const [best, second] = ranked;
  const labelOf = (entry?: typeof best): string | null => (entry?.isFit ? chart.sizes[entry.index].label : null);
  return {
    recommended: labelOf(best),
    confidence: chanceOf(best.isFit ? best.index : NONE),
    runnerUp: labelOf(second),
    nearest: chart.sizes[best.index].label,
    sizes: chart.sizes.map(({ label }, index) => ({
      size: label,
      fits: ranked.some((entry) => entry.index === index && entry.isFit),
      chance: chanceOf(index),
      ...fits[index],
    })),
  };
}
