// Sight and hearing, as geometry. Furniture hides and muffles; figures do neither.
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import type { Place } from '../motion/motion.ts';
import { type Box, distanceM, type Point } from './layout.ts';

export interface Point3 extends Point {
  yM: number;
}

/** `headingRad` is where the head points. */
export type Eye = Place & Point3;

/** Someone to be seen, standing at `yM`. */
export interface Sight extends Point3 {
  heightM: number;
}

export interface Sound extends Point3 {
  /** At one metre. */
  levelDb: number;
}

export const SIGHT_RANGE_M = 9;
export const FIELD_OF_VIEW_RAD = 160 * RADIANS_PER_DEGREE;
const HALF_WIDTH_M = 0.22;
const MUFFLING_DB = 8;
const LEAST_COSINE = Math.cos(FIELD_OF_VIEW_RAD / 2);

/** Whether the straight line between two points passes through a box. */
export function blocks(box: Box, from: Point3, to: Point3): boolean {
  const [sine, cosine] = [Math.sin(box.headingRad), Math.cos(box.headingRad)];
  let [enters, leaves] = [0, 1];
  const clip = (startM: number, spanM: number, halfM: number): boolean => {
    if (spanM === 0) return Math.abs(startM) <= halfM;
    const [a, b] = [(-halfM - startM) / spanM, (halfM - startM) / spanM];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
    return enters < leaves;
  };
  const [xM, zM, alongXM, alongZM] = [from.xM - box.xM, from.zM - box.zM, to.xM - from.xM, to.zM - from.zM];
  return (
    clip(xM * sine + zM * cosine, alongXM * sine + alongZM * cosine, box.depthM / 2) &&
    clip(xM * cosine - zM * sine, alongXM * cosine - alongZM * sine, box.lengthM / 2) &&
    clip(from.yM - box.heightM / 2, to.yM - from.yM, box.heightM / 2)
  );
}

/** The eight corners of someone's bounding box, the top ones first. */
export const boundsOf = ({ xM, yM, zM, heightM }: Sight): Point3[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => ({
    xM: xM + (corner & 1 ? HALF_WIDTH_M : -HALF_WIDTH_M),
    yM: corner & 4 ? yM : yM + heightM,
    zM: zM + (corner & 2 ? HALF_WIDTH_M : -HALF_WIDTH_M),
  }));

export function isInView(eye: Eye, point: Point): boolean {
  const farM = distanceM(eye, point);
  const aheadM = (point.xM - eye.xM) * Math.sin(eye.headingRad) + (point.zM - eye.zM) * Math.cos(eye.headingRad);
  return farM <= SIGHT_RANGE_M && aheadM >= LEAST_COSINE * farM;
}

export const seesPoint = (eye: Eye, point: Point3, furniture: readonly Box[]): boolean =>
  isInView(eye, point) && !furniture.some((box) => blocks(box, eye, point));

/** One corner is enough. */
export const sees = (eye: Eye, sight: Sight, furniture: readonly Box[]): boolean =>
  boundsOf(sight).some((corner) => seesPoint(eye, corner, furniture));

/** Sound falls by 6 dB each time the distance doubles, from any direction, and further through each piece. */
export function heardDb(ear: Point3, sound: Sound, furniture: readonly Box[]): number {
  const muffled = furniture.filter((box) => blocks(box, ear, sound)).length;
  return sound.levelDb - 20 * Math.log10(Math.max(1, distanceM(ear, sound))) - MUFFLING_DB * muffled;
}
