import { Color } from 'three';
import type { Avatar } from '../../models/body/avatar.ts';
import { INFLUENCES } from '../../models/body/body.ts';
import { pickRows } from '../../models/garments/cloth/collider.ts';
import { draw } from '../../models/garments/drawn.ts';
import type { Worn } from '../../models/garments/outfit.ts';
import { accessorOf, addSkinnedMesh, formatGlb, riggedDocument } from '../formats/glb.ts';

/** The body and its garment in the standard pose, on one skeleton. Without `hex`, the garment bears its fit map. */
export function formatDrape({ body, rig }: Avatar, worn: Worn, hex?: string): Promise<Uint8Array> {
  const { triangles, particles } = worn.pattern.surface;
  const nearest = Uint32Array.from(particles.filter((_, at) => at % 3 === 0));
  const skinJoints = pickRows(worn.rig.skinJoints, INFLUENCES, nearest);
  const skinWeights = pickRows(worn.rig.skinWeights, INFLUENCES, nearest);
  const { positionsM, colours } = draw(worn, hex === undefined, 0);
  const { r, g, b } = new Color(hex ?? 'white');

  const rigged = riggedDocument(body, rig);
  addSkinnedMesh(rigged, 'garment', positionsM, { triangles, skinJoints, skinWeights }, [r, g, b, 1]);
  const [primitive] = rigged.document.getRoot().listMeshes()[1].listPrimitives();
  primitive.setAttribute('COLOR_0', accessorOf(rigged.document, 'VEC3', colours));
  primitive.getMaterial()?.setDoubleSided(true).setRoughnessFactor(0.9);
  return formatGlb(rigged);
}
