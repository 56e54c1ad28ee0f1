/** A pinhole with radial distortion, in pixels. */
export interface Lens {
  width: number;
  height: number;
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  k1: number;
  k2: number;
  k3: number;
  /** True when the picture is as a mirror would show it, which is the Kinect's habit. */
  mirrored: boolean;
}

/** Typical factory values. Each unit has its own. */
export const KINECT_V2_LENS: Lens = {
  width: 512,
  height: 424,
  fx: 365.456,
  fy: 365.456,
  cx: 254.878,
  cy: 205.395,
  k1: 0.0905,
  k2: -0.268,
  k3: 0.0951,
  mirrored: true,
};

/** The factor by which the lens moves a ray outward; `radiusSq` is x² + y² at unit depth. */
export const distortion = ({ k1, k2, k3 }: Lens, radiusSq: number): number =>
  1 + radiusSq * (k1 + radiusSq * (k2 + radiusSq * k3));

/** Each pixel's ray as x and y at unit depth: x to the right as seen from behind the sensor, y up. */
export function pixelRays(lens: Lens): Float32Array {
  const { width, height, k1, k2, k3 } = lens;
  const rays = new Float32Array(2 * width * height);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at += 2) {
      const x = ((lens.mirrored ? -1 : 1) * (column - lens.cx)) / lens.fx;
      const y = (lens.cy - row) / lens.fy;
      const seenSq = x * x + y * y;
      // Newton's method on the factor that undoes the distortion.
      let shrink = 1;
      for (let pass = 0; pass < 5; pass++) {
        const radiusSq = seenSq * shrink * shrink;
        const slope = 1 + radiusSq * (3 * k1 + radiusSq * (5 * k2 + 7 * k3 * radiusSq));
        shrink -= (shrink * distortion(lens, radiusSq) - 1) / slope;
      }
      rays[at] = x * shrink;
      rays[at + 1] = y * shrink;
    }
  }
  return rays;
}

/** The same lens on a picture `scale` times as wide. */
export const resizeLens = (lens: Lens, scale: number): Lens => ({
  ...lens,
  width: Math.round(lens.width * scale),
  height: Math.round(lens.height * scale),
  fx: lens.fx * scale,
  fy: lens.fy * scale,
  cx: (lens.cx + 0.5) * scale - 0.5,
  cy: (lens.cy + 0.5) * scale - 0.5,
});
