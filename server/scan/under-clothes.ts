// The body under the fitted outer surface. Cloth and hair lie outside the skin, never inside it, so the loss is
// one-sided there, and the population's prior fills in what they hide.
import type { Answers } from '../../models/body/answers.ts';
import { dot, factorise, solve } from '../../models/math/cholesky.ts';
import { lerp, smoothstep } from '../../models/math/scalar.ts';
import { Gram, leadingBlock } from '../numeric/gram.ts';
import { supportOf } from './cloth-support.ts';
import type { Bundle } from './fit/bundle.ts';
import { robustWeight } from './fit/equations.ts';
import type { Region } from './fit/fit-model.ts';
import type { Shape } from './fit/surface.ts';

export interface Undressed {
  shape: Shape;
  /** For each sample, how far the outer surface lies outside the body. */
  gapsM: Float32Array;
  /** From 0, for a bare scalp, to 1. */
  hairShare: number;
}

/** How far street clothes stand off the skin where they touch it. Trousers are cut straight below the knee. */
const CLOTH_M: Partial<Record<Region, number>> = { trunk: 0.002, arm: 0.002, leg: 0.0025, shin: 0.0045 };
const SHOE_M = 0.012;
/** However slack, cloth is not far from the body. */
const LEAST_GRIP = 0.02;
/** Skin that pokes this far through close clothes costs as much as one standard deviation of the prior. */
const POKING_M = 0.009;
/** A gap of this size is as likely to be the body's own form as slack in the cloth. */
const SLACK_M = 0.005;
/** A scalp that stands this much prouder than the face predicts is bare, and this much is hair. */
const HAIR_RANGE_M = [0.004, 0.012] as const;
/** From the front, little of the scalp shows. */
const FRONT_HAIR_DOUBT_M = 0.004;
/** Short hair cannot be told from a tall skull, and someone who has not dressed for measuring most likely has some. */
const USUAL_HAIR = { thicknessM: 0.009, share: 0.55, reachM: 0.025 };
/** Beyond this the surface would no longer hold the body at all, and everyone would come out average. */
const STRANGEST = 2.5;
const PASSES = 10;

/** For each sample, how each mode moves it along its normal. */
function normalSlopes({ model, rest: { normals } }: Bundle): Float32Array[] {
  const { modeCount: count, modesM } = model;
  return Array.from(model.vertices, (_, sample) => {
    const slopes = new Float32Array(count);
    for (let row = 3 * sample; row < 3 * sample + 3; row++) {
      for (let mode = 0; mode < count; mode++) slopes[mode] += normals[row] * modesM[row * count + mode];
    }
    return slopes;
  });
}

/** Reweighted least squares, toward gaps of `expectedM`. `gripOf` says how firmly, for a sample and its gap. */
function refit(bundle: Bundle, expectedM: number[], gripOf: (sample: number, gapM: number) => number) {
  const slopes = normalSlopes(bundle);
  const count = bundle.model.modeCount;
  const coefficients = bundle.shape.coefficients.slice();
  const gapsM = bundle.shape.offsetsM.slice();
  const gram = new Gram(count + 1);
  for (let pass = 0; pass < PASSES; pass++) {
    slopes.forEach((slope, sample) => {
      const grip = gripOf(sample, gapsM[sample]) * Math.min(1, bundle.seen[sample] / 2);
      const scale = Math.sqrt(grip) / (POKING_M * Math.min(bundle.strangeness, STRANGEST));
      const row = gram.nextRow();
      for (let mode = 0; mode < count; mode++) gram.rows[row + mode] = scale * slope[mode];
      gram.rows[row + count] = scale * (gapsM[sample] - expectedM[sample]);
    });
    const matrix = gram.take();
    for (let mode = 0; mode < count; mode++) matrix[mode * (count + 2)] += 1;
    const step = solve(
      factorise(leadingBlock(matrix, count + 1, count), count),
      coefficients.map((coefficient, mode) => matrix[count * (count + 1) + mode] - coefficient),
    );
    for (let mode = 0; mode < count; mode++) coefficients[mode] += step[mode];
    for (let sample = 0; sample < gapsM.length; sample++) gapsM[sample] -= dot(slopes[sample], step);
  }
  return { coefficients, gapsM };
}

function hairOf({ hairM }: Shape, hairShare: number, isStreet: boolean): number {
  if (!isStreet) return hairShare * hairM;
  const { thicknessM, share, reachM } = USUAL_HAIR;
  return lerp(hairM, thicknessM, share * robustWeight(hairM - thicknessM, reachM));
}

export function undress(bundle: Bundle, { clothing, shoes = 'none', frontOnly }: Answers): Undressed {
  const { model, shape, strangeness } = bundle;
  const { regions } = model;
  const isStreet = clothing !== 'fitted';
  const support = supportOf(model, bundle.rest, strangeness);
  const clothM = regions.map((region) => {
    if (region === 'foot') return shoes === 'none' ? 0 : SHOE_M;
    // The less the surface is like a body, the further it is from one.
    return isStreet ? (CLOTH_M[region] ?? 0) * Math.sqrt(strangeness) : 0;
  });
  /** The share of a gap that is the body's own form, and not slack. */
  const ownShare = (sample: number, gapM: number): number => {
    if (clothM[sample] === 0 || gapM < clothM[sample]) return 1;
    return Math.max(support[sample], robustWeight(gapM - clothM[sample], SLACK_M));
  };
  const gripOf = (sample: number, gapM: number): number => {
    if (regions[sample] === 'finger') return 0;
    return regions[sample] === 'foot' && shoes !== 'none' ? LEAST_GRIP : Math.max(ownShare(sample, gapM), LEAST_GRIP);
  };
  const { coefficients, gapsM } = isStreet
    ? refit(bundle, clothM, gripOf)
    : { coefficients: shape.coefficients, gapsM: shape.offsetsM };

  const hairShare = smoothstep(...HAIR_RANGE_M, shape.hairM - (frontOnly ? FRONT_HAIR_DOUBT_M : 0));
  const offsetsM = gapsM.map((gapM, sample) => {
    if (regions[sample] === 'scalp') return gapM - hairShare * shape.offsetsM[sample];
    return regions[sample] === 'foot' && shoes !== 'none' ? 0 : (gapM - clothM[sample]) * ownShare(sample, gapM);
  });
  return {
    shape: { coefficients, offsetsM, hairM: shape.hairM - hairOf(shape, hairShare, isStreet) },
    gapsM: gapsM.map((gapM, sample) => gapM - offsetsM[sample]),
    hairShare,
  };
}
