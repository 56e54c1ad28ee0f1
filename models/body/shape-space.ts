// The principal ways in which bodies of the population differ. Each coefficient has a standard normal prior.
import type { Body } from './body.ts';
import { MEASUREMENT_KEYS, type Millimetres, type Sex } from './measurements.ts';
import { JOINT_COUNT } from './skeleton.ts';

export interface ShapeSpace {
  /** Packed xyz of the skin, then of the joints. */
  meanM: Float32Array;
  /** One run like `meanM` for each mode, in steps of that mode's `modeStepsM`. */
  modes: Int16Array;
  modeStepsM: Float32Array;
  /** Rows of coefficients: a constant, then one row for each metre of each measurement. */
  predictors: Record<Sex, Float32Array>;
}

/** Four a pass, which quarters the reading and writing of the sum. */
function addFourModes(pointsM: Float32Array, modes: Int16Array, a: number, b: number, c: number, d: number): void {
  const size = pointsM.length;
  for (let at = 0; at < size; at++) {
    pointsM[at] += a * modes[at] + b * modes[at + size] + c * modes[at + 2 * size] + d * modes[at + 3 * size];
  }
}

export function bodyOfShape({ meanM, modes, modeStepsM }: ShapeSpace, coefficients: ArrayLike<number>): Body {
  const pointsM = meanM.slice();
  const size = pointsM.length;
  for (let mode = 0; mode < Math.min(modeStepsM.length, coefficients.length); mode += 4) {
    const [a, b, c, d] = [0, 1, 2, 3].map((next) => (coefficients[mode + next] ?? 0) * modeStepsM[mode + next]);
    addFourModes(pointsM, modes.subarray(mode * size, (mode + 4) * size), a, b, c, d);
  }
  return { positionsM: pointsM.slice(0, -3 * JOINT_COUNT), jointsM: pointsM.slice(-3 * JOINT_COUNT) };
}

export function likeliestShape(
  { predictors, modeStepsM }: ShapeSpace,
  values: Millimetres,
  maleShare: number,
): Float64Array {
  const inputs = [1, ...MEASUREMENT_KEYS.map((key) => values[key] / 1000)];
  const coefficients = new Float64Array(modeStepsM.length);
  inputs.forEach((input, row) => {
    for (let mode = 0, at = row * coefficients.length; mode < coefficients.length; mode++, at++) {
      coefficients[mode] += input * (maleShare * predictors.male[at] + (1 - maleShare) * predictors.female[at]);
    }
  });
  return coefficients;
}
