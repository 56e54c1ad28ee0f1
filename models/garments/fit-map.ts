// What the simulated cloth says of the fit: how far it is stretched, and how far it stands off the skin.
import { Color } from 'three';
import { type Adjacency, smoothOverMesh } from '../math/mesh.ts';
import { clamp, interpolate, mean, smoothstep } from '../math/scalar.ts';
import { isArm } from './cloth/collider.ts';
import { distanceBetween, lengthAlong, threadsWhere } from './cloth/weave.ts';
import { FIT_COLOURS } from './fit-colours.ts';
import type { Wearer, Worn } from './outfit.ts';
import type { Pattern } from './pattern/pattern.ts';
import type { Girth } from './sizing/chart.ts';
import { measurementOf } from './sizing/cut.ts';

export interface RegionDrape {
  at: Girth;
  /** The stretch round the body, as a share of the girth at rest. Absent where the garment does not reach. */
  strain?: number;
  /** The mean distance from the skin. */
  gapMm: number;
  /** Measured along the draped cloth; a retailer's own mesh has none. */
  girthMm?: number;
}

/** Cloth that only carries its own weight, or keeps its clearance, stretches this much in the simulation. */
const STRAIN_OF_HANGING = 0.016;
/** Near the neckline, where the whole garment's weight is borne, it stretches this much more. */
const YOKE = { strain: 0.2, fromM: 0.04, toM: 0.22 };
const EVENING_PASSES = 2;
/** Simulated cloth keeps 2 mm off the skin, and so is this much longer round than real cloth would be. */
const CLEARANCE_GIRTH_M = 2 * Math.PI * 0.002;
const TAPE_REACH_M = 0.02;
const LEAST_FULL_STRAIN = 0.05;
const GAPS_M = { touching: 0.004, easy: 0.02, loose: 0.05 };
const RAMP = Object.values(FIT_COLOURS).map((hex) => new Color(hex));

const strainAlong = ({ pattern, drapeM }: Worn, threads: Uint32Array, clearanceShare: number): number =>
  Math.max(0, lengthAlong(drapeM, threads) / lengthAlong(pattern.restM, threads) - 1 - clearanceShare);

/** The weft that lies round the trunk at a height. */
const weftAt = ({ pattern, drapeM, drapeParts }: Worn, heightM: number): Uint32Array =>
  threadsWhere(
    pattern.weft,
    (from) => Math.abs(drapeM[3 * from + 1] - heightM) < TAPE_REACH_M && !isArm(drapeParts[from]),
  );

export function regionsOf(worn: Worn, { measurements }: Wearer): RegionDrape[] {
  const { pattern, garment, drapeGapsM, drapeM } = worn;
  return pattern.regions.map(({ at, threads, rings }) => {
    const lengthM = lengthAlong(drapeM, threads);
    // A top's own waist and hips hang higher or lower than the wearer's, and the fit is judged at the wearer's.
    const key =
      garment.cut.hangsFrom === 'shoulders' && (at === 'waist' || at === 'hip') && measurementOf(at, garment.cut);
    const heightMm = key ? measurements[key].tapeHeightMm : undefined;
    const atTape = heightMm === undefined ? threads : weftAt(worn, heightMm / 1000);
    const reachesTape = atTape.length > threads.length / 2;
    return {
      at,
      ...(reachesTape && {
        strain: strainAlong(worn, atTape, (rings * CLEARANCE_GIRTH_M) / lengthM),
      }),
      gapMm: 1000 * mean(Array.from(reachesTape ? atTape : threads, (particle) => drapeGapsM[particle])),
      ...(rings > 0 && { girthMm: (1000 * lengthM) / rings }),
    };
  });
}

/** For each particle, the length of the weft about it. */
function weftAbout(particlesM: Float32Array, weft: Uint32Array, adjacency: Adjacency): Float32Array {
  const lengthsM = new Float32Array(particlesM.length / 3);
  for (let at = 0; at < weft.length; at += 2) {
    const lengthM = distanceBetween(particlesM, weft[at], weft[at + 1]);
    lengthsM[weft[at]] += lengthM;
    lengthsM[weft[at + 1]] += lengthM;
  }
  return smoothOverMesh(lengthsM, 1, adjacency, EVENING_PASSES);
}

const restWefts = new WeakMap<Pattern, Float32Array>();

/** For each particle, how tight the cloth is round the body: 0 when slack, 1 at the end of its stretch. */
export function tightnessOf({ garment, pattern, cloth, adjacency, fromHeldM }: Worn): Float32Array {
  const lengthsM = weftAbout(cloth.positionsM(), pattern.weft, adjacency);
  const restLengthsM = restWefts.get(pattern) ?? weftAbout(pattern.restM, pattern.weft, adjacency);
  restWefts.set(pattern, restLengthsM);
  const fullStrain = Math.max(LEAST_FULL_STRAIN, garment.cut.stretch);
  const tightness = new Float32Array(cloth.count);
  for (let particle = 0; particle < cloth.count; particle++) {
    const strain = lengthsM[particle] / restLengthsM[particle] - 1 || 0;
    const onYoke = garment.cut.hangsFrom === 'shoulders' ? smoothstep(YOKE.toM, YOKE.fromM, fromHeldM[particle]) : 0;
    tightness[particle] = clamp((strain - STRAIN_OF_HANGING - onYoke * YOKE.strain) / fullStrain, 0, 1);
  }
  return tightness;
}

/** Linear RGB for each particle. */
export function fitColoursOf({ cloth }: Worn, tightness: Float32Array): Float32Array {
  const colours = new Float32Array(3 * cloth.count);
  const colour = new Color();
  const gapsM = Object.values(GAPS_M);
  tightness.forEach((tight, particle) => {
    const loose = clamp(interpolate(gapsM, [0, 1, 2], cloth.gapsM[particle]), 0, 2);
    const place = 2 + loose - 2 * tight ** 0.8 * Math.max(0, 1 - loose);
    const below = Math.min(Math.floor(place), RAMP.length - 2);
    colour.lerpColors(RAMP[below], RAMP[below + 1], place - below).toArray(colours, 3 * particle);
  });
  return colours;
}
