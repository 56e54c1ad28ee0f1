// What the fitted body leaves unexplained in one frame: a skirt hangs all round the legs, and a bag does not.
import { mean } from '../../../models/math/scalar.ts';
import type { PosedSurface } from '../fit/surface.ts';
import { nearestDistancesM } from '../fit/terms/nearest-points.ts';
import { CLOUD_STRIDE } from '../view.ts';
import type { Sighting } from '../watcher.ts';

const ASTRAY_M = 0.045;
/** As shares of the person's height. */
const [LEGS, HIPS, BACK] = [
  [0.08, 0.42],
  [0.42, 0.58],
  [0.58, 0.82],
];
/** Of the points in a band. Loose clothes on a real person leave 0.02. */
const [SKIRT_SHARE, BAG_SHARE] = [0.05, 0.09];
const LOPSIDED = 0.7;

export function strayThing(posed: PosedSurface, { view, topM, centreM }: Sighting): 'bag' | 'skirt' | undefined {
  const distancesM = nearestDistancesM(posed, view);
  const [legs, hips, back] = [LEGS, HIPS, BACK].map(([low, high]) => {
    const sides: number[] = [];
    let count = 0;
    distancesM.forEach((apartM, point) => {
      const [x, y, z] = view.cloud.subarray(CLOUD_STRIDE * point, CLOUD_STRIDE * point + 3);
      if (y < low * topM || y > high * topM) return;
      count++;
      if (apartM > ASTRAY_M) sides.push(Math.sign(centreM.x / centreM.z - x / z));
    });
    return { share: sides.length / count, isLopsided: Math.abs(mean(sides)) > LOPSIDED };
  });
  if (back.share > BAG_SHARE || (hips.share > BAG_SHARE && hips.isLopsided)) return 'bag';
  return legs.share > SKIRT_SHARE && !legs.isLopsided ? 'skirt' : undefined;
}
