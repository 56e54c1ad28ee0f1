import { clamp } from '../../models/math/scalar.ts';
import type { Silhouette } from '../web/messages.ts';
import type { Sighting } from './watcher.ts';

const WIDTH_PX = 256;
const RELIEF_M = 0.35;

/** The person alone, as a mirror would show them. */
export function silhouetteOf({ view, centreM }: Sighting): Silhouette {
  const { lens } = view.camera;
  const scale = lens.width / WIDTH_PX;
  const height = Math.floor(lens.height / scale);
  const shades = new Uint8Array(WIDTH_PX * height);
  view.camera.project(centreM.x, centreM.y, centreM.z);
  const middleM = view.camera.depthM;
  for (let y = Math.ceil(view.top / scale); y < Math.min(height, (view.top + view.height) / scale); y++) {
    for (let x = Math.ceil(view.left / scale); x < (view.left + view.width) / scale; x++) {
      const at = (Math.floor(y * scale) - view.top) * view.width + Math.floor(x * scale) - view.left;
      if (view.cover[at] !== 1) continue;
      const nearness = view.depthM[at] === 0 ? -0.3 : (middleM - view.depthM[at]) / RELIEF_M;
      shades[y * WIDTH_PX + (lens.mirrored ? x : WIDTH_PX - 1 - x)] = clamp(160 + 190 * nearness, 1, 255);
    }
  }
  return { width: WIDTH_PX, height, shades };
}
