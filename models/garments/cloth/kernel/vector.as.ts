// AssemblyScript. A point is one SIMD value whose fourth lane is zero.

export function packedAt(xyz: usize, index: u32): v128 {
  return f32x4.replace_lane(v128.load(xyz + 12 * index), 3, 0);
}

export function floatAt(floats: usize, index: u32): f32 {
  return load<f32>(floats + 4 * index);
}

export function indexAt(indices: usize, index: u32): u32 {
  return load<u32>(indices + 4 * index);
}

export function dot(a: v128, b: v128): f32 {
  const products = f32x4.mul(a, b);
  return f32x4.extract_lane(products, 0) + f32x4.extract_lane(products, 1) + f32x4.extract_lane(products, 2);
}

export function scaled(a: v128, scale: f32): v128 {
  return f32x4.mul(a, f32x4.splat(scale));
}

export function addScaled(a: v128, b: v128, scale: f32): v128 {
  return f32x4.add(a, f32x4.mul(b, f32x4.splat(scale)));
}

/** The squared lengths of four vectors at once. */
export function lengthsSq(a: v128, b: v128, c: v128, d: v128): v128 {
  const aa = f32x4.mul(a, a);
  const bb = f32x4.mul(b, b);
  const cc = f32x4.mul(c, c);
  const dd = f32x4.mul(d, d);
  const ab = f32x4.add(v128.shuffle<f32>(aa, bb, 0, 4, 1, 5), v128.shuffle<f32>(aa, bb, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(cc, dd, 0, 4, 1, 5), v128.shuffle<f32>(cc, dd, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}
