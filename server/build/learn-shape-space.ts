// Principal components of the training bodies, and how their measurements predict them.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { MEASUREMENT_KEYS, type MeasurementKey, type Sex } from '../../models/body/measurements.ts';
import type { Population } from '../../models/body/population.ts';
import type { ShapeSpace } from '../../models/body/shape-space.ts';
import { mean } from '../../models/math/scalar.ts';
import { Gram } from '../numeric/gram.ts';
import { regress } from './gaussian.ts';
import type { TrainingBody } from './training-bodies.ts';

const LARGEST_STEP_COUNT = 32_767;
/** In square metres, summed over bodies. It keeps measurements that nearly repeat each other from pulling apart. */
const PREDICTOR_RIDGE = 2e-4;

export function learnShapeSpace(bodies: TrainingBody[], modeCount: number): ShapeSpace {
  const samples = bodies.map(({ body }) => joined(body.positionsM, body.jointsM));
  const size = samples[0].length;
  const meanM = new Float32Array(size);
  const gram = new Gram(samples.length);
  for (let at = 0; at < size; at++) {
    meanM[at] = mean(samples.map((sample) => sample[at]));
    const row = gram.nextRow();
    for (let sample = 0; sample < samples.length; sample++) {
      samples[sample][at] -= meanM[at];
      gram.rows[row + sample] = samples[sample][at];
    }
  }
  // With far fewer bodies than coordinates, the small matrix of their products has the same components.
  const { eigenvectorMatrix } = new EigenvalueDecomposition(
    Matrix.from1DArray(samples.length, samples.length, Array.from(gram.take())),
    { assumeSymmetric: true },
  );
  const mixes = Array.from({ length: modeCount }, (_, mode) => eigenvectorMatrix.getColumn(samples.length - 1 - mode));
  const whitening = Math.sqrt(samples.length);

  const modes = new Int16Array(modeCount * size);
  const modeStepsM = Float32Array.from(mixes, (mix, mode) => {
    const sumM = new Float64Array(size);
    samples.forEach((sample, index) => {
      const share = mix[index] / whitening;
      for (let at = 0; at < size; at++) sumM[at] += share * sample[at];
    });
    const stepM = sumM.reduce((most, part) => Math.max(most, Math.abs(part)), 0) / LARGEST_STEP_COUNT;
    modes.set(
      sumM.map((part) => Math.round(part / stepM)),
      mode * size,
    );
    return stepM;
  });

  const predictorOf = (sex: Sex): Float32Array => {
    const rows = [...bodies.keys()].filter((row) => bodies[row].sex === sex);
    const lengthsM = rows.map((row) => MEASUREMENT_KEYS.map((key) => bodies[row].readings[key].lengthM));
    return Float32Array.from(
      regress(
        lengthsM,
        rows.map((row) => mixes.map((mix) => whitening * mix[row])),
        PREDICTOR_RIDGE,
      ).to1DArray(),
    );
  };
  return { meanM, modes, modeStepsM, predictors: { female: predictorOf('female'), male: predictorOf('male') } };
}

function joined(first: Float32Array, second: Float32Array): Float32Array {
  const both = new Float32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Adds the measurements that no survey has, from how they follow the others on the training bodies. */
export function completePopulation({ traits, groups }: Population, bodies: TrainingBody[]): Population {
  const missing = MEASUREMENT_KEYS.filter((key) => !traits.includes(key));
  const inputs: MeasurementKey[] = ['stature', 'chestGirth', 'chestBreadth', 'waistGirth', 'hipGirth'];
  const size = traits.length;
  return {
    traits: [...traits, ...missing],
    groups: groups.map((group) => {
      const logs = (keys: MeasurementKey[]): number[][] =>
        bodies
          .filter(({ sex }) => sex === group.sex)
          .map(({ readings }) => keys.map((key) => Math.log(1000 * readings[key].lengthM)));
      const line = regress(logs(inputs), logs(missing));
      const residuals = new Matrix(logs(inputs).map((row) => [1, ...row])).mmul(line).sub(new Matrix(logs(missing)));
      const extend = Matrix.eye(size + missing.length, size);
      missing.forEach((_, added) => {
        for (const [slot, key] of inputs.entries())
          extend.set(size + added, traits.indexOf(key), line.get(1 + slot, added));
      });
      const own = Matrix.zeros(extend.rows, extend.rows).setSubMatrix(
        residuals.transpose().mmul(residuals).div(residuals.rows),
        size,
        size,
      );
      return {
        ...group,
        means: extend
          .mmul(Matrix.columnVector(group.means))
          .to1DArray()
          .map((value, row) => value + (row < size ? 0 : line.get(0, row - size))),
        covariances: extend
          .mmul(Matrix.from1DArray(size, size, group.covariances))
          .mmul(extend.transpose())
          .add(own)
          .to1DArray(),
      };
    }),
  };
}
