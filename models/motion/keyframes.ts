// Double interpolation: one curve runs through the keys, and another says how far along it each moment is.
import { clamp } from '../math/scalar.ts';

/** A cubic through `values` at ascending `knots` that never overshoots them, so keys within limits stay within. */
export class Curve {
  private readonly width: number;
  /** Worked out for each key when it is first needed. */
  private readonly slopes: Float64Array;

  constructor(
    readonly knots: readonly number[],
    private readonly values: readonly ArrayLike<number>[],
  ) {
    this.width = values[0].length;
    this.slopes = new Float64Array(knots.length * this.width).fill(Number.NaN);
  }

  at(parameter: number, out: Float64Array = new Float64Array(this.width), offset = 0): Float64Array {
    const { knots, values, slopes, width } = this;
    if (knots.length === 1) {
      for (let part = 0; part < width; part++) out[offset + part] = values[0][part];
      return out;
    }
    let low = 0;
    for (let high = knots.length - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (knots[middle] <= parameter) low = middle;
      else high = middle;
    }
    for (let key = low; key <= low + 1; key++) {
      if (!Number.isNaN(slopes[width * key])) continue;
      for (let part = 0; part < width; part++) slopes[width * key + part] = this.slope(key, part);
    }
    const span = knots[low + 1] - knots[low];
    const t = clamp((parameter - knots[low]) / span, 0, 1);
    for (let part = 0, at = width * low; part < width; part++, at++) {
      const from = values[low][part];
      const bulge = span * t * (1 - t) * ((1 - t) * slopes[at] - t * slopes[at + width]);
      out[offset + part] = from + (values[low + 1][part] - from) * t * t * (3 - 2 * t) + bulge;
    }
    return out;
  }

  /** Fritsch and Butland's weighted harmonic mean of the two chords. */
  private slope(key: number, part: number): number {
    const { knots, values } = this;
    const [first, second] = [Math.max(key - 1, 0), Math.min(key, knots.length - 2)];
    const [spanA, spanB] = [knots[first + 1] - knots[first], knots[second + 1] - knots[second]];
    const a = (values[first + 1][part] - values[first][part]) / spanA;
    const b = (values[second + 1][part] - values[second][part]) / spanB;
    return a * b <= 0 ? 0 : (3 * (spanA + spanB)) / ((2 * spanB + spanA) / a + (spanB + 2 * spanA) / b);
  }
}

/** At `timeS`, the motion has got as far as key number `key`, which may be a fraction, repeat, or go back. */
export type Timing = readonly (readonly [timeS: number, key: number])[];

export class Keyframes {
  readonly durationS: number;
  private readonly path: Curve;
  private readonly progress: Curve;

  constructor(keys: readonly ArrayLike<number>[], timing: Timing) {
    this.path = new Curve([...keys.keys()], keys);
    this.progress = new Curve(
      timing.map(([timeS]) => timeS),
      timing.map(([, key]) => [key]),
    );
    this.durationS = timing[timing.length - 1][0];
  }

  at(timeS: number): Float64Array {
    return this.path.at(this.progress.at(timeS)[0]);
  }
}
