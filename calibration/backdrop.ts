/** Readings this close to each other show the same surface. */
const SAME_SURFACE_MM = 40;
/** Older readings then fade, and the count cannot overflow. */
const MOST_AVERAGED = 1000;

/** The room behind whatever moves in it: for each pixel, the mean of the furthest surface that it has shown. */
export class Backdrop {
  readonly depthMm: Float32Array;
  private readonly counts: Uint16Array;

  constructor(pixelCount: number) {
    this.depthMm = new Float32Array(pixelCount);
    this.counts = new Uint16Array(pixelCount);
  }

  add(frameMm: ArrayLike<number>): void {
    const { depthMm, counts } = this;
    for (let pixel = 0; pixel < frameMm.length; pixel++) {
      const furtherMm = frameMm[pixel] - depthMm[pixel];
      if (frameMm[pixel] === 0 || furtherMm < -SAME_SURFACE_MM) continue;
      counts[pixel] = furtherMm > SAME_SURFACE_MM ? 1 : Math.min(counts[pixel] + 1, MOST_AVERAGED);
      depthMm[pixel] += furtherMm / counts[pixel];
    }
  }

  toFrame(): Uint16Array {
    return Uint16Array.from(this.depthMm, Math.round);
  }
}
