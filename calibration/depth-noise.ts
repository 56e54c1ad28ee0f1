const STEEPEST_RAD = 1.48;

/**
 * Standard deviation of a Kinect v2 reading along its ray, after Fankhauser et al., ICAR 2015.
 * `slantRad` is the angle between the ray and the surface's normal.
 */
export function depthNoiseMm(depthM: number, slantRad: number): number {
  const slant = Math.min(slantRad, STEEPEST_RAD);
  return (
    1.5 - 0.5 * depthM + 0.3 * depthM ** 2 + 0.1 * depthM * Math.sqrt(depthM) * (slant / (Math.PI / 2 - slant)) ** 2
  );
}
