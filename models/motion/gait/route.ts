// A route is a list of legs, each eased in and out: walk through some points, turn on the spot, or wait.
import { CatmullRomCurve3, Vector3 } from 'three';
import { clamp, smoothstep, wrapAngle } from '../../math/scalar.ts';
import { ORIGIN, type Path, type Place } from '../motion.ts';

export type RouteLeg = { through: [xM: number, zM: number][] } | { turnRad: number } | { waitS: number };

export interface Route {
  durationS: number;
  placeAt: Path;
}

const EASE_S = 0.9;
const TURN_RAD_PER_S = 1.5;
const HEADING_SAMPLES = 200;
/** A point that repeats the last has no bearing from it. */
const SAME_SPOT_M = 1e-6;

function walkThrough(from: Place, points: [number, number][], speedMPerS: number): Route {
  const stops = [[from.xM, from.zM], ...points]
    .map(([xM, zM]) => new Vector3(xM, 0, zM))
    .filter((stop, at, all) => at === 0 || stop.distanceTo(all[at - 1]) > SAME_SPOT_M);
  if (stops.length === 1) return { durationS: 0, placeAt: () => from };
  const curve = new CatmullRomCurve3(stops);
  const lengthM = curve.getLength();
  const easeS = Math.min(EASE_S, lengthM / speedMPerS);
  const durationS = lengthM / speedMPerS + easeS;
  const bearingAt = (share: number): number => {
    const { x, z } = curve.getTangentAt(share);
    return Math.atan2(x, z);
  };
  const unwrappedRad = [from.headingRad];
  for (let at = 1; at <= HEADING_SAMPLES; at++) {
    unwrappedRad.push(unwrappedRad[at - 1] + wrapAngle(bearingAt(at / HEADING_SAMPLES) - unwrappedRad[at - 1]));
  }
  /** The time at full speed that is worth `timeS` of speeding up smoothly. */
  const gainedS = (timeS: number): number => {
    const eased = clamp(timeS / easeS, 0, 1);
    return easeS * eased ** 3 * (1 - eased / 2) + Math.max(0, timeS - easeS);
  };
  return {
    durationS,
    placeAt(timeS) {
      const share = clamp((speedMPerS * (gainedS(timeS) - gainedS(timeS - durationS + easeS))) / lengthM, 0, 1);
      const { x, z } = curve.getPointAt(share);
      const nearRad = unwrappedRad[Math.ceil(share * HEADING_SAMPLES)];
      const turnRad = nearRad + wrapAngle(bearingAt(share) - nearRad) - from.headingRad;
      return { xM: x, zM: z, headingRad: from.headingRad + smoothstep(0, easeS, timeS) * turnRad };
    },
  };
}

function pieceOf(from: Place, leg: RouteLeg, speedMPerS: number): Route {
  if ('through' in leg) return walkThrough(from, leg.through, speedMPerS);
  if ('waitS' in leg) return { durationS: leg.waitS, placeAt: () => from };
  const durationS = 0.4 + Math.abs(leg.turnRad) / TURN_RAD_PER_S;
  return {
    durationS,
    placeAt: (timeS) => ({ ...from, headingRad: from.headingRad + leg.turnRad * smoothstep(0, durationS, timeS) }),
  };
}

/** It starts at the origin, facing +Z. */
export function routeOf(legs: RouteLeg[], speedMPerS: number): Route {
  let [durationS, from]: [number, Place] = [0, ORIGIN];
  const pieces = legs.map((leg) => {
    const piece = { startS: durationS, ...pieceOf(from, leg, speedMPerS) };
    durationS += piece.durationS;
    from = piece.placeAt(piece.durationS);
    return piece;
  });
  return {
    durationS,
    placeAt(timeS) {
      const piece = pieces.findLast(({ startS }) => startS <= timeS);
      return piece?.placeAt(timeS - piece.startS) ?? ORIGIN;
    },
  };
}
