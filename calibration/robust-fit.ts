/** Tukey's biweight: 1 for no error, falling to 0 at `reach`. */
export const tukeyWeight = (error: number, reach: number): number => Math.max(0, 1 - (error / reach) ** 2) ** 2;

/** Adds the equation `row · x = value` to the lower triangle of the normal equations. */
export function addRow(
  normal: Float64Array,
  sums: Float64Array,
  row: ArrayLike<number>,
  value: number,
  weight: number,
): void {
  for (let a = 0; a < sums.length; a++) {
    sums[a] += weight * row[a] * value;
    for (let b = 0; b <= a; b++) normal[sums.length * a + b] += weight * row[a] * row[b];
  }
}
