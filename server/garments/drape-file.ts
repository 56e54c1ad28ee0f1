import { Color } from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import { accessorOf, addSkinnedMesh, formatGlb, riggedDocument } from '../../models/formats/glb.ts';
import { draw, skinOfSurface } from '../../models/garments/drawn.ts';
import type { Worn } from '../../models/garments/outfit.ts';

/** The body and its garment in the standard pose, on one skeleton. Without `hex`, the garment bears its fit map. */
export function formatDrape({ body, rig }: Avatar, worn: Worn, hex?: string): Promise<Uint8Array> {
  const { triangles } = worn.pattern.surface;
  const { positionsM, colours } = draw(worn, hex === undefined, 0);
  const { r, g, b } = new Color(hex ?? 'white');

  const rigged = riggedDocument(body, rig);
  addSkinnedMesh(rigged, 'garment', positionsM, { triangles, ...skinOfSurface(worn) }, [r, g, b, 1]);
  const [primitive] = rigged.document.getRoot().listMeshes()[1].listPrimitives();
  primitive.setAttribute('COLOR_0', accessorOf(rigged.document, 'VEC3', colours));
  primitive.getMaterial()?.setDoubleSided(true).setRoughnessFactor(0.9);
  return formatGlb(rigged);
}
