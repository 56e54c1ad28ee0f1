// AssemblyScript. JᵀJ is most of a fit's arithmetic, and SIMD makes it about seven times faster than tiled JavaScript.

/**
 * Adds JᵀJ to the lower triangle of the `width`² floats at `out`. J is `rowCount` rows of `width` floats at `rows`.
 * `width` is a multiple of 4. The sum is taken in 4×4 tiles, so a few entries above the diagonal change too.
 */
export function addGram(rows: usize, rowCount: usize, width: usize, out: usize): void {
  const stride = width << 2;
  const end = rows + rowCount * stride;
  for (let across: usize = 0; across < stride; across += 16) {
    for (let down = across; down < stride; down += 16) {
      const tile = out + down * width + across;
      let sum0 = v128.load(tile);
      let sum1 = v128.load(tile + stride);
      let sum2 = v128.load(tile + 2 * stride);
      let sum3 = v128.load(tile + 3 * stride);
      for (let row = rows; row < end; row += stride) {
        const columns = v128.load(row + across);
        sum0 = f32x4.add(sum0, f32x4.mul(columns, v128.load32_splat(row + down)));
        sum1 = f32x4.add(sum1, f32x4.mul(columns, v128.load32_splat(row + down, 4)));
        sum2 = f32x4.add(sum2, f32x4.mul(columns, v128.load32_splat(row + down, 8)));
        sum3 = f32x4.add(sum3, f32x4.mul(columns, v128.load32_splat(row + down, 12)));
      }
      v128.store(tile, sum0);
      v128.store(tile + stride, sum1);
      v128.store(tile + 2 * stride, sum2);
      v128.store(tile + 3 * stride, sum3);
    }
  }
}
