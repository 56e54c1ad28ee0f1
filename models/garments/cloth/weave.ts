/** Cloth at rest, as particles and the edges between them. */
export interface Weave {
  restM: Float32Array;
  triangles: Uint32Array;
  /** Particle pairs along warp and weft, which barely stretch. */
  threads: Uint32Array;
  /** Those of the threads that run round the body. The others carry the cloth's weight, however it fits. */
  weft: Uint32Array;
  /** Particle pairs across the grain, which give easily. */
  bias: Uint32Array;
}

export function distanceBetween(packedXyz: ArrayLike<number>, a: number, b: number): number {
  const x = packedXyz[3 * a] - packedXyz[3 * b];
  const y = packedXyz[3 * a + 1] - packedXyz[3 * b + 1];
  const z = packedXyz[3 * a + 2] - packedXyz[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The summed length of the edges in `pairs`. */
export function lengthAlong(packedXyz: ArrayLike<number>, pairs: ArrayLike<number>): number {
  let length = 0;
  for (let at = 0; at < pairs.length; at += 2) length += distanceBetween(packedXyz, pairs[at], pairs[at + 1]);
  return length;
}

/** Those of the edges in `pairs` that pass `test`. */
export function threadsWhere(pairs: Uint32Array, test: (from: number, to: number) => boolean): Uint32Array {
  const kept: number[] = [];
  for (let at = 0; at < pairs.length; at += 2) if (test(pairs[at], pairs[at + 1])) kept.push(pairs[at], pairs[at + 1]);
  return Uint32Array.from(kept);
}

/** The particles on an opening: a neckline, a cuff, a hem. */
export function rimOf(triangles: Uint32Array): number[] {
  const sums = new Map<number, number>();
  // Round an inner particle, each neighbour comes once before it and once after.
  triangles.forEach((particle, at) => {
    const first = at - (at % 3);
    const turn = triangles[first + ((at + 1) % 3)] - triangles[first + ((at + 2) % 3)];
    sums.set(particle, (sums.get(particle) ?? 0) + turn);
  });
  return [...sums].filter(([, sum]) => sum !== 0).map(([particle]) => particle);
}
