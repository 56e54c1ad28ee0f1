import { covariance, Matrix, solve } from 'ml-matrix';

export interface Gaussian {
  means: number[];
  covariances: Matrix;
}

export const fitGaussian = (rows: number[][]): Gaussian => ({
  means: new Matrix(rows).mean('column'),
  covariances: covariance(rows),
});

/** Keeps how `base`'s other variables follow the ones at `indices`, but gives those the distribution `marginal`. */
export function withMarginal(base: Gaussian, indices: number[], marginal: Gaussian): Gaussian {
  const all = base.means.map((_, index) => index);
  const own = base.covariances.selection(indices, indices);
  const slopes = solve(own, base.covariances.selection(indices, all)).transpose();
  const shift = slopes.mmul(
    Matrix.columnVector(indices.map((index, slot) => marginal.means[slot] - base.means[index])),
  );
  return {
    means: base.means.map((mean, index) => mean + shift.get(index, 0)),
    covariances: Matrix.add(
      base.covariances,
      slopes.mmul(Matrix.sub(marginal.covariances, own)).mmul(slopes.transpose()),
    ),
  };
}

/** Least squares with an intercept, which is the result's first row. `ridge` shrinks the other rows. */
export function regress(inputs: number[][], outputs: number[][], ridge = 0): Matrix {
  const design = new Matrix(inputs.map((row) => [1, ...row]));
  const penalty = Matrix.diag(design.getRow(0).map((_, column) => (column ? ridge : 0)));
  return solve(design.transpose().mmul(design).add(penalty), design.transpose().mmul(new Matrix(outputs)));
}
