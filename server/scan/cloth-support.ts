// Slack cloth falls straight. Where the outer surface curves on its way down, or faces upward, it lies on the body.
import { lerp, smoothstep } from '../../models/math/scalar.ts';
import type { FitModel } from './fit/fit-model.ts';
import type { RestSurface } from './fit/surface.ts';

/** From what hanging cloth shows to what only flesh could give it. */
const CURVED_PER_M = [1.5, 5] as const;
/** Of the normal's upward part. */
const LEANING = [0.02, 0.2] as const;
/** As shares of stature. */
const CHEST_HEIGHTS = [0.66, 0.71] as const;
/** Enough to span a fold. */
const SMOOTHING_PASSES = 4;

function smoothOverSamples(edges: Uint32Array, values: Float32Array): Float32Array {
  let smoothed = values;
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    const [sums, counts] = [smoothed.slice(), new Float32Array(values.length).fill(1)];
    for (let at = 0; at < edges.length; at++) {
      sums[edges[at]] += smoothed[edges[at ^ 1]];
      counts[edges[at]]++;
    }
    smoothed = sums.map((sum, sample) => sum / counts[sample]);
  }
  return smoothed;
}

/** For each sample, from 0 where cloth may hang clear of the skin to 1 where it must lie on it. */
export function supportOf({ edges }: FitModel, { samplesM, normals }: RestSurface, strangeness: number): Float32Array {
  const [turnsM, risesSqM] = [new Float32Array(normals.length / 3), new Float32Array(normals.length / 3)];
  for (let at = 0; at < edges.length; at++) {
    const [own, other] = [3 * edges[at] + 1, 3 * edges[at ^ 1] + 1];
    turnsM[edges[at]] += (samplesM[own] - samplesM[other]) * (normals[own] - normals[other]);
    risesSqM[edges[at]] += (samplesM[own] - samplesM[other]) ** 2;
  }
  const risesM = smoothOverSamples(edges, risesSqM);
  const upward = smoothOverSamples(
    edges,
    turnsM.map((_, sample) => normals[3 * sample + 1]),
  );
  const topM = Math.max(...samplesM.filter((_, at) => at % 3 === 1));
  return smoothOverSamples(edges, turnsM).map((turnM, sample) => {
    const support = Math.max(
      smoothstep(...CURVED_PER_M, Math.abs(turnM) / risesM[sample]),
      smoothstep(...LEANING, upward[sample]),
    );
    // Loose clothes still rest on the chest and shoulders, but lower down their curves are folds.
    return support * lerp(strangeness ** -2, 1, smoothstep(...CHEST_HEIGHTS, samplesM[3 * sample + 1] / topM));
  });
}
