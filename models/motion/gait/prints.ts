// Footprints, and how a foot gets from one to the next where the ground has steps in it.
import { Vector3 } from 'three';
import { lerp, smoothstep } from '../../math/scalar.ts';
import type { Place } from '../motion.ts';
import { atPlace } from '../posture.ts';
import type { Sole } from '../sole.ts';

export interface Print extends Place {
  yM: number;
}
export type Ground = (xM: number, zM: number) => number;

/** Heel and toes land at least this far from an edge. */
const EDGE_MARGIN_M = 0.07;
const SEARCH = { stepM: 0.02, tries: 31 };
const SWING_SAMPLES = 20;

export const between = (from: Print, to: Print, share: number): Print => ({
  xM: lerp(from.xM, to.xM, share),
  yM: lerp(from.yM, to.yM, share),
  zM: lerp(from.zM, to.zM, share),
  headingRad: lerp(from.headingRad, to.headingRad, share),
});

const groundsUnder = (print: Place, { heelM, toeM }: Sole, groundAt: Ground, marginM: number): number[] =>
  [-heelM - marginM, toeM + marginM].map((aheadM) => {
    const { x, z } = atPlace(new Vector3(0, 0, aheadM), print);
    return groundAt(x, z);
  });

/** Moves a print that would straddle an edge to the nearest place, ahead or behind, where it is level. */
export function levelPrint(print: Place, sole: Sole, groundAt?: Ground): Print {
  if (!groundAt) return { ...print, yM: 0 };
  for (let tries = 0; tries < SEARCH.tries; tries++) {
    const { x, z } = atPlace(new Vector3(0, 0, (tries % 2 ? 1 : -1) * Math.ceil(tries / 2) * SEARCH.stepM), print);
    const moved = { ...print, xM: x, zM: z };
    const [yM, underToesM] = groundsUnder(moved, sole, groundAt, EDGE_MARGIN_M);
    if (yM === underToesM) return { ...moved, yM };
  }
  return { ...print, yM: groundAt(print.xM, print.zM) };
}

/** The share of its change of level that a foot has made: it is up before it reaches an edge, and past it before it drops. */
export function riseAt(swing: number, printAt: (swing: number) => Print, sole: Sole, groundAt?: Ground): number {
  if (!groundAt) return smoothstep(0, 0.5, swing);
  const [fromM, toM] = [printAt(0).yM, printAt(1).yM];
  const overHigher = Array.from({ length: SWING_SAMPLES + 1 }, (_, at) => at / SWING_SAMPLES).filter(
    (at) => Math.max(...groundsUnder(printAt(at), sole, groundAt, EDGE_MARGIN_M / 2)) > Math.min(fromM, toM),
  );
  return toM > fromM
    ? smoothstep(0, Math.max(0.1, Math.min(0.6, ...overHigher)), swing)
    : smoothstep(Math.min(0.9, Math.max(0.4, ...overHigher)), 1, swing);
}
