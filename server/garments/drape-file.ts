import { Color } from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import { addSkinnedMesh, riggedGlb } from '../../models/formats/glb.ts';
import { draw, skinOfSurface } from '../../models/garments/drawn.ts';
import type { Worn } from '../../models/garments/outfit.ts';

/** The body and its garment in the standard pose, on one skeleton. Without `hex`, the garment bears its fit map. */
export function formatDrape({ body, rig }: Avatar, worn: Worn, hex?: string): Uint8Array {
  const { triangles } = worn.pattern.surface;
  const { positionsM, colours } = draw(worn, hex === undefined, 0);
  const { r, g, b } = new Color(hex ?? 'white');

  const file = riggedGlb(body, rig);
  addSkinnedMesh(file, {
    positionsM,
    rig: { triangles, ...skinOfSurface(worn) },
    finish: { name: 'garment', colour: [r, g, b, 1], alphaMode: 'OPAQUE' },
    colours,
    isCloth: true,
  });
  return file.toBytes();
}
