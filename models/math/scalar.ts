import quickselect from 'quickselect';

export const RADIANS_PER_DEGREE = Math.PI / 180;
export const GRAVITY_M_PER_S2 = 9.81;

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

/** 0 at `from`, 1 at `to`, level at both. `from` may be the larger. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The same direction, within half a turn of zero. */
export const wrapAngle = (angleRad: number): number => angleRad - 2 * Math.PI * Math.round(angleRad / (2 * Math.PI));

export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index];
  return sum / values.length;
}

export function quantile(values: ArrayLike<number>, share: number): number {
  const [ranked, rank] = [new Float64Array(values), Math.round(share * (values.length - 1))];
  quickselect(ranked as unknown as number[], rank);
  return ranked[rank];
}

/** Piecewise linear through the points (xs ascending); the end pieces continue outward. */
export function interpolate(xs: ArrayLike<number>, ys: ArrayLike<number>, x: number): number {
  let piece = 0;
  while (piece < xs.length - 2 && x > xs[piece + 1]) piece++;
  return lerp(ys[piece], ys[piece + 1], (x - xs[piece]) / (xs[piece + 1] - xs[piece]));
}
