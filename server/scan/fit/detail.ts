// Smooth offsets along the normals, for whatever the shape space cannot express.
import type { Pulls } from './equations.ts';
import type { FitModel } from './fit-model.ts';

/** Both are in units of one good reading's weight. */
const SMOOTHNESS = 0.35;
const SHRINKAGE = 0.03;
const SWEEPS = 30;

/** Gathers, over all frames, how far each sample wants to move along its normal. */
export class Detail implements Pulls {
  /** In units of one good reading. It also tells what was seen. */
  readonly weights: Float32Array;
  private readonly sumsM: Float32Array;

  constructor(private readonly model: FitModel) {
    this.weights = new Float32Array(model.vertices.length);
    this.sumsM = new Float32Array(model.vertices.length);
  }

  pull(sample: number, _x: number, _y: number, _z: number, missM: number, weight: number): void {
    this.weights[sample] += weight;
    this.sumsM[sample] += weight * missM;
  }

  /** `offsetsM` are those that the surface had while it was pulled. */
  solve(offsetsM: Float32Array): Float32Array {
    const { edges } = this.model;
    const wantedM = this.sumsM.map((sumM, sample) => sumM + this.weights[sample] * offsetsM[sample]);
    const totals = this.weights.map((weight) => weight + SHRINKAGE);
    for (const sample of edges) totals[sample] += SMOOTHNESS;
    const solvedM = offsetsM.slice();
    const sumsM = new Float32Array(solvedM.length);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      sumsM.set(wantedM);
      for (let at = 0; at < edges.length; at += 2) {
        sumsM[edges[at]] += SMOOTHNESS * solvedM[edges[at + 1]];
        sumsM[edges[at + 1]] += SMOOTHNESS * solvedM[edges[at]];
      }
      for (let sample = 0; sample < solvedM.length; sample++) solvedM[sample] = sumsM[sample] / totals[sample];
    }
    return solvedM;
  }
}
