// The body under the fitted outer surface. Cloth and hair lie outside the skin, never inside it, so the loss is
// one-sided there, and the population's prior fills in what they hide.
import type { Answers } from '../../models/body/answers.ts';
import { dot, factorise, solve } from '../../models/math/cholesky.ts';
import { smoothstep } from '../../models/math/scalar.ts';
import { Gram } from '../numeric/gram.ts';
import { supportOf } from './cloth-support.ts';
import type { Bundle } from './fit/bundle.ts';
import { robustWeight } from './fit/equations.ts';
import type { Region } from './fit/fit-model.ts';
import type { Shape } from './fit/surface.ts';
import { leadingBlock } from './fit/tracker.ts';

export interface Undressed {
  shape: Shape;
  /** For each sample, how far the outer surface lies outside the body. */
  gapsM: Float32Array;
  /** From 0, for a bare scalp, to 1. */
  hairShare: number;
}

/** How far street clothes stand off the skin where they touch it. */
const CLOTH_M: Partial<Record<Region, number>> = { trunk: 0.002, arm: 0.002, leg: 0.003 };
const SHOE_M = 0.005;
/** However slack, cloth is not far from the body. */
const LEAST_GRIP = 0.01;
/** Skin that pokes this far through the cloth costs as much as one standard deviation of the prior. */
const POKING_M = 0.012;
/** A gap of this size is as likely to be the body's own form as slack in the cloth. */
const SLACK_M = 0.005;
/** A scalp that stands this much prouder than the face predicts is bare, and this much is hair. */
const HAIR_RANGE_M = [0.004, 0.012] as const;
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

/** Reweighted least squares. `wish` gives, for a sample and its gap, the gap that is expected and how firmly. */
function refit(
  bundle: Bundle,
  slopes: Float32Array[],
  wish: (sample: number, gapM: number) => [gapM: number, grip: number],
  passes: number,
) {
  const count = bundle.model.modeCount;
  const coefficients = bundle.shape.coefficients.slice();
  const gapsM = bundle.shape.offsetsM.slice();
  const gram = new Gram(count + 1);
  for (let pass = 0; pass < passes; pass++) {
    slopes.forEach((slope, sample) => {
      const [expectedM, grip] = wish(sample, gapsM[sample]);
      const scale = Math.sqrt(grip * Math.min(1, bundle.seen[sample] / 2)) / POKING_M;
      const row = gram.nextRow();
      for (let mode = 0; mode < count; mode++) gram.rows[row + mode] = scale * slope[mode];
      gram.rows[row + count] = scale * (gapsM[sample] - expectedM);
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

export function undress(bundle: Bundle, { clothing, shoes = 'none' }: Answers): Undressed {
  const { model, shape } = bundle;
  const { regions } = model;
  const support = supportOf(model, bundle.rest);
  const clothM = regions.map((region) => (region === 'foot' ? (shoes === 'none' ? 0 : SHOE_M) : clothing === 'fitted' ? 0 : (CLOTH_M[region] ?? 0)));
  /** The share of a gap that is the body's own form, and not slack. */
  const ownShare = (sample: number, gapM: number): number =>
    clothM[sample] === 0 || gapM < clothM[sample] ? 1 : Math.max(support[sample], robustWeight(gapM - clothM[sample], SLACK_M));
  const wish = (sample: number, gapM: number): [number, number] => [clothM[sample], regions[sample] === 'finger' ? 0 : Math.max(ownShare(sample, gapM), LEAST_GRIP)];
  const { coefficients, gapsM } = clothing === 'fitted' ? { coefficients: shape.coefficients, gapsM: shape.offsetsM } : refit(bundle, normalSlopes(bundle), wish, PASSES);

  const hairShare = smoothstep(...HAIR_RANGE_M, shape.hairM);
  const offsetsM = gapsM.map((gapM, sample) =>
    regions[sample] === 'scalp' ? gapM - hairShare * shape.offsetsM[sample] : (gapM - clothM[sample]) * ownShare(sample, gapM),
  );
  return { shape: { coefficients, offsetsM, hairM: (1 - hairShare) * shape.hairM }, gapsM: gapsM.map((gapM, sample) => gapM - offsetsM[sample]), hairShare };
}
