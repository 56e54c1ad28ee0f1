// What the simulated cloth says of the fit: how far it is stretched, and how far it stands off the skin.
import { Color } from 'three';
import { clamp, interpolate, mean } from '../math/scalar.ts';
import { distanceBetween, lengthAlong } from './cloth/weave.ts';
import { FIT_COLOURS } from './fit-colours.ts';
import type { Worn } from './outfit.ts';
import type { Girth } from './sizing/chart.ts';

export interface RegionDrape {
  at: Girth;
  /** The stretch round the body, as a share of the girth at rest. */
  strain: number;
  /** The mean distance from the skin. */
  gapMm: number;
  /** Measured along the draped cloth; a retailer's own mesh has none. */
  girthMm?: number;
}

/** Cloth that only carries its own weight stretches less than this in the simulation. */
const STRAIN_OF_HANGING = 0.012;
const LEAST_FULL_STRAIN = 0.05;
const GAPS_M = { touching: 0.004, easy: 0.02, loose: 0.05 };
const RAMP = Object.values(FIT_COLOURS).map((hex) => new Color(hex));

export function regionsOf({ pattern, drapeGapsM, drapeM }: Worn): RegionDrape[] {
  return pattern.regions.map(({ at, threads, rings }) => {
    const lengthM = lengthAlong(drapeM, threads);
    return {
      at,
      strain: Math.max(0, lengthM / lengthAlong(pattern.restM, threads) - 1),
      gapMm: 1000 * mean(Array.from(threads, (particle) => drapeGapsM[particle])),
      ...(rings > 0 && { girthMm: (1000 * lengthM) / rings }),
    };
  });
}

/** For each particle, the most that any thread through it is stretched, evened out along the threads. */
function strainsOf({ restM, threads }: Worn['pattern'], particlesM: Float32Array): Float32Array {
  const most = new Float32Array(restM.length / 3);
  for (let at = 0; at < threads.length; at += 2) {
    const [a, b] = [threads[at], threads[at + 1]];
    const restLengthM = distanceBetween(restM, a, b);
    // A millimetre on a very short edge says little.
    const strain = (distanceBetween(particlesM, a, b) - restLengthM) / Math.max(restLengthM, 0.015);
    most[a] = Math.max(most[a], strain);
    most[b] = Math.max(most[b], strain);
  }
  const [sums, counts] = [most.slice(), new Float32Array(most.length).fill(1)];
  for (let at = 0; at < threads.length; at++) {
    sums[threads[at]] += most[threads[at ^ 1]];
    counts[threads[at]]++;
  }
  return sums.map((sum, particle) => sum / counts[particle]);
}

/** Linear RGB for each particle. The darkest orange is the fabric at the end of its stretch. */
export function fitColoursOf({ garment, pattern, cloth }: Worn, particlesM: Float32Array): Float32Array {
  const fullStrain = Math.max(LEAST_FULL_STRAIN, garment.cut.stretch);
  const colours = new Float32Array(particlesM.length);
  const colour = new Color();
  const gapsM = Object.values(GAPS_M);
  strainsOf(pattern, particlesM).forEach((strain, particle) => {
    const loose = clamp(interpolate(gapsM, [0, 1, 2], cloth.gapsM[particle]), 0, 2);
    const tight = 2 * clamp((strain - STRAIN_OF_HANGING) / fullStrain, 0, 1) ** 0.7;
    const place = 2 + loose - tight * Math.max(0, 1 - loose);
    const below = Math.min(Math.floor(place), RAMP.length - 2);
    colour.lerpColors(RAMP[below], RAMP[below + 1], place - below).toArray(colours, 3 * particle);
  });
  return colours;
}
