// How one size sits on one body, region by region. The advice and the fit map take their words from here.
import type { MeasurementKey } from '../../body/measurements.ts';
import { type Dimension, dimensionsOf, isGirth, middleMm, type Size } from './chart.ts';
import { COMFORTABLE_SHARE, type Cut, finishedMm, measurementOf, type Obstacle, obstacleTo } from './cut.ts';

export type Feel = 'tight' | 'snug' | 'right' | 'roomy' | 'loose' | 'short' | 'long';

/** The bodies that one dimension of a size suits. */
export interface Band {
  at: Dimension;
  key: MeasurementKey;
  middleMm: number;
  halfWidthMm: number;
  /** Beyond this the size is not advised, even to someone who likes a close fit. */
  limitMm: number;
  garmentMm: number;
}

export interface RegionFit {
  at: Dimension;
  feel: Feel;
  /** The garment less the body. */
  easeMm: number;
  /** How much larger the size is than this body calls for. */
  offMm: number;
}

export interface Fit {
  obstacle?: Obstacle;
  regions: RegionFit[];
}

/** Where a chart gives no range, a girth suits bodies within this share: about half a size. */
const GIRTH_TOLERANCE = 0.03;
const LEAST_HALF_WIDTH_MM = { girth: 8, length: 15 };
/** A close fit may use up these shares of the fabric's stretch and of the leading girths' ease, and all other ease. */
const CLOSE_FIT_USES = { leadingEase: 0.25, stretch: 0.1 };
/** Room beyond this share of the body's girth, about one size, looks borrowed. */
const LOOSE_FROM = 0.08;
/** A sleeve or a leg that covers less of its limb is cut short on purpose. */
const CROPPED_BELOW = 0.75;

/** Whether the garment is sized by this dimension. */
export const isLeading = (at: Dimension, { hangsFrom }: Cut): boolean =>
  hangsFrom === 'waist' ? at === 'waist' || at === 'hip' : at === 'chest';

export function bandsOf(size: Size, cut: Cut): Band[] {
  const finished = finishedMm(size, cut);
  const dimensions = dimensionsOf(size);
  // Children's clothes are sold by height alone. Beside a girth, height says only how the mannequin stands.
  const statureEaseMm = dimensions.some(isGirth) ? undefined : 0;
  return dimensions.flatMap((at) => {
    const key = measurementOf(at, cut);
    const easeMm = at === 'stature' ? statureEaseMm : cut.easeMm[at];
    if (!key || easeMm === undefined) return [];
    const range = size.bodyMm[at];
    const garmentMm = finished[at] ?? (range ? middleMm(range) : 0);
    const middle = range ? middleMm(range) : garmentMm - easeMm;
    const halfWidthMm = Math.max(
      LEAST_HALF_WIDTH_MM[isGirth(at) ? 'girth' : 'length'],
      range ? range[1] - middle : isGirth(at) ? GIRTH_TOLERANCE * middle : 0,
    );
    const spareMm =
      (isLeading(at, cut) ? CLOSE_FIT_USES.leadingEase : 1) * Math.max(0, easeMm) +
      CLOSE_FIT_USES.stretch * cut.stretch * garmentMm;
    const comfortableMm = Math.max(garmentMm * (1 + COMFORTABLE_SHARE * cut.stretch), middle + halfWidthMm);
    const limitMm = Math.min(middle + halfWidthMm + spareMm, comfortableMm);
    return [{ at, key, middleMm: middle, halfWidthMm, limitMm, garmentMm }];
  });
}

export const isCropped = ({ at, middleMm }: Band, bodyMm: number): boolean =>
  (at === 'sleeve' || at === 'inseam') && middleMm < CROPPED_BELOW * bodyMm;

export function feelOf({ at, middleMm, halfWidthMm, limitMm, garmentMm }: Band, bodyMm: number): Feel {
  const offMm = middleMm - bodyMm;
  if (Math.abs(offMm) <= halfWidthMm) return 'right';
  if (at === 'shoulder') return offMm < 0 ? 'snug' : 'roomy';
  if (!isGirth(at)) return offMm < 0 ? 'short' : 'long';
  // "Tight" is kept for cloth that is really stretched, as the drape shows it.
  if (offMm < 0) return bodyMm > Math.max(garmentMm, limitMm) ? 'tight' : 'snug';
  return offMm - halfWidthMm > LOOSE_FROM * bodyMm ? 'loose' : 'roomy';
}

export function fitOf(size: Size, cut: Cut, bodyMm: Record<MeasurementKey, number>): Fit {
  const regions = bandsOf(size, cut)
    .filter((band) => !isCropped(band, bodyMm[band.key]))
    .map((band) => ({
      at: band.at,
      feel: feelOf(band, bodyMm[band.key]),
      easeMm: Math.round(band.garmentMm - bodyMm[band.key]),
      offMm: Math.round(band.middleMm - bodyMm[band.key]),
    }));
  return { obstacle: obstacleTo(size, cut, bodyMm), regions };
}
