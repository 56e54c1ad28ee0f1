// How a style stands off the body: the one source of ease and stretch for both the advice and the drape.
import type { MeasurementKey } from '../../body/measurements.ts';
import { type ByDimension, type Dimension, dimensionsOf, isGirth, middleMm, type Size } from './chart.ts';

export interface Cut {
  /** What keeps it up. */
  hangsFrom: 'shoulders' | 'waist';
  /** Where its waist sits. */
  waistAt: 'waistGirth' | 'naturalWaistGirth';
  /**
   * The garment less the body that it is cut for. It names every dimension that bears on the fit, and no other: a
   * short sleeve has no `sleeve`, and a full skirt no `thigh`.
   */
  easeMm: ByDimension<number>;
  /** The most that the fabric gives when it is pulled on, as a share of its girth: 0.03 for poplin, 0.25 for jersey. */
  stretch: number;
}

/** Worn all day, a fabric is comfortable up to this share of its stretch. */
export const COMFORTABLE_SHARE = 0.5;

/** A body yields by this share of its girth to a garment that is too tight. */
const FLESH_GIVES = 0.04;
/** A waistband that would pass over the hips still stays up, belted, with this much slack. */
const BELT_TAKES_IN_MM = 120;

const MEASURED_AS = {
  neck: 'neckGirth',
  chest: 'chestGirth',
  underbust: 'underbustGirth',
  hip: 'hipGirth',
  thigh: 'thighGirth',
  upperArm: 'upperArmGirth',
  head: 'headGirth',
  shoulder: 'shoulderBreadth',
  sleeve: 'sleeveLength',
  inseam: 'inseam',
  stature: 'stature',
  foot: 'footLength',
  length: undefined,
} as const;

/** A garment's `length` has no counterpart on the body. */
export const measurementOf = (dimension: Dimension, { waistAt }: Cut): MeasurementKey | undefined =>
  dimension === 'waist' ? waistAt : MEASURED_AS[dimension];

/** The size's finished dimensions: the chart's own, or else its body's plus the cut's ease. */
export function finishedMm(size: Size, cut: Cut): ByDimension<number> {
  const finished = { ...size.garmentMm };
  for (const dimension of dimensionsOf(size)) {
    const range = size.bodyMm[dimension];
    const easeMm = cut.easeMm[dimension];
    if (!range || easeMm === undefined) continue;
    // However wide the chart's range, the largest body in it must be comfortable.
    const leastMm = isGirth(dimension) ? range[1] / (1 + COMFORTABLE_SHARE * cut.stretch) : 0;
    finished[dimension] ??= Math.max(middleMm(range) + easeMm, leastMm);
  }
  return finished;
}

/** The body that the size is cut for, as far as the chart tells. */
export function mannequinMm(size: Size, cut: Cut): Partial<Record<MeasurementKey, number>> {
  const mannequin: Partial<Record<MeasurementKey, number>> = {};
  for (const dimension of dimensionsOf(size)) {
    const key = measurementOf(dimension, cut);
    const range = size.bodyMm[dimension];
    const valueMm = range
      ? middleMm(range)
      : (size.garmentMm[dimension] ?? Number.NaN) - (cut.easeMm[dimension] ?? Number.NaN);
    if (key && valueMm > 0) mannequin[key] = valueMm;
  }
  return mannequin;
}

/** Why a size cannot be worn, and where. Advice never offers such a size, and the drape does not draw it. */
export type Obstacle = { kind: 'too-small'; at: Dimension } | { kind: 'falls-down'; at: 'waist' };

/** `bodyMm` is the wearer. */
export function obstacleTo(size: Size, cut: Cut, bodyMm: Record<MeasurementKey, number>): Obstacle | undefined {
  const finished = finishedMm(size, cut);
  for (const dimension of dimensionsOf(size).filter(isGirth)) {
    const key = measurementOf(dimension, cut);
    const girthMm = finished[dimension];
    if (key && girthMm && dimension in cut.easeMm && bodyMm[key] > girthMm * (1 + cut.stretch) + FLESH_GIVES * girthMm)
      return { kind: 'too-small', at: dimension };
  }
  const holdsOnMm = Math.max(bodyMm.hipGirth, bodyMm[cut.waistAt] + BELT_TAKES_IN_MM);
  if (cut.hangsFrom === 'waist' && (finished.waist ?? 0) > holdsOnMm) return { kind: 'falls-down', at: 'waist' };
  return undefined;
}
