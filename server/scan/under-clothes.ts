// The body under the fitted outer surface. Cloth and hair lie outside the skin, never inside it, so the loss is
// one-sided there, and the population's prior fills in what they hide.
import type { Answers } from '../../models/body/answers.ts';
import { dot, factorise, solve } from '../../models/math/cholesky.ts';
import { mean, smoothstep } from '../../models/math/scalar.ts';
import { Gram } from '../numeric/gram.ts';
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

const CLOTHED: Region[] = ['trunk', 'arm', 'leg'];
/** Where cloth touches the skin. */
const CLOTH_M = 0.002;
/** Skin that pokes this far through the cloth costs as much as one standard deviation of the prior. */
const POKING_M = 0.012;
/** A gap of this size is as likely to be the body's own form as slack in the cloth. */
const SLACK_M = 0.005;
/** A scalp that stands this much prouder than the face predicts is bare, and this much is hair. */
const HAIR_RANGE_M = [0.007, 0.011] as const;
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
  const { regions } = bundle.model;
  const isClothed = (sample: number): boolean =>
    (clothing !== 'fitted' && CLOTHED.includes(regions[sample])) || (shoes !== 'none' && regions[sample] === 'foot');
  const wish = (sample: number, gapM: number): [number, number] => {
    if (regions[sample] === 'scalp') return [0, 0];
    if (!isClothed(sample)) return [0, Math.sqrt(robustWeight(gapM, 2 * SLACK_M))];
    return [CLOTH_M, gapM < CLOTH_M ? 1 : Math.sqrt(robustWeight(gapM - CLOTH_M, SLACK_M / 2))];
  };
  const { coefficients, gapsM } =
    clothing === 'fitted'
      ? { coefficients: bundle.shape.coefficients, gapsM: bundle.shape.offsetsM }
      : refit(bundle, normalSlopes(bundle), wish, PASSES);
  const hairShare = smoothstep(
    ...HAIR_RANGE_M,
    bundle.shape.hairM + mean(gapsM.filter((_, sample) => regions[sample] === 'scalp')),
  );
  const offsetsM = gapsM.map((gapM, sample) => {
    if (regions[sample] === 'scalp') return (1 - hairShare) * gapM;
    if (!isClothed(sample)) return gapM;
    return (gapM - CLOTH_M) * (gapM < CLOTH_M ? 1 : robustWeight(gapM - CLOTH_M, SLACK_M));
  });
  return {
    shape: { ...bundle.shape, coefficients, offsetsM, hairM: (1 - hairShare) * bundle.shape.hairM },
    gapsM: gapsM.map((gapM, sample) => gapM - offsetsM[sample]),
    hairShare,
  };
}
