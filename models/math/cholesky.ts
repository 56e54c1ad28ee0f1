// Flat and in place, because the fitters solve thousands of small systems a second; ml-matrix allocates every row.

/** Overwrites the lower triangle of a symmetric positive definite `size`² matrix with its factor L. */
export function factorise(matrix: Float64Array, size: number): Float64Array {
  for (let row = 0; row < size; row++) {
    const rowAt = row * size;
    for (let column = 0; column <= row; column++) {
      const columnAt = column * size;
      let sum = matrix[rowAt + column];
      for (let k = 0; k < column; k++) sum -= matrix[rowAt + k] * matrix[columnAt + k];
      // Rounding can leave a barely constrained direction a hair negative.
      matrix[rowAt + column] = row === column ? Math.sqrt(Math.max(sum, 1e-12)) : sum / matrix[columnAt + column];
    }
  }
  return matrix;
}

/** Overwrites `vector` with L⁻¹ · vector. */
export function solveLower(factor: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let row = 0; row < size; row++) {
    let sum = vector[row];
    for (let k = 0; k < row; k++) sum -= factor[row * size + k] * vector[k];
    vector[row] = sum / factor[row * size + row];
  }
  return vector;
}

/** Overwrites `vector` with L⁻ᵀ · vector. */
export function solveUpper(factor: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let row = size - 1; row >= 0; row--) {
    vector[row] /= factor[row * size + row];
    for (let k = 0; k < row; k++) vector[k] -= factor[row * size + k] * vector[row];
  }
  return vector;
}

/** Overwrites `vector` with the solution of L·Lᵀ·x = vector. */
export const solve = (factor: Float64Array, vector: Float64Array): Float64Array =>
  solveUpper(factor, solveLower(factor, vector));

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}
