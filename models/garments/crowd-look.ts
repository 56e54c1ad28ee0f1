// One of a crowd: clothes that are draped once, and joined with the body into one skinned mesh.
import { Color } from 'three';
import type { Avatar } from '../body/avatar.ts';
import { INFLUENCES } from '../body/body.ts';
import type { Appearance } from '../looks/appearance.ts';
import { type Looks, type PlacedAttachment, placeOn } from '../looks/attachment.ts';
import { BASE_COLOURS, type RiggedMesh } from '../looks/base-layer.ts';
import { pickRows } from './cloth/collider.ts';
import { visibleOf } from './covering.ts';
import { draw, skinOfSurface } from './drawn.ts';
import type { Garment } from './garment.ts';
import { Outfit } from './outfit.ts';
import type { Tailor } from './tailor.ts';

/** `colours` are linear RGB. */
export interface PaintedMesh extends RiggedMesh {
  colours: Float32Array;
}

export interface CrowdLook {
  /** Skin, eyes, base layer and clothes. */
  mesh: PaintedMesh;
  hair?: PlacedAttachment;
  hairColour: Appearance['hairColour'];
}

const EYE_COLOUR = '#5a504a';

function painted(mesh: RiggedMesh, hex: string, shades?: Float32Array): PaintedMesh {
  const rgb = new Color(hex).toArray();
  return { ...mesh, colours: mesh.positionsM.map((_, at) => rgb[at % 3] * (shades?.[at] ?? 1)) };
}

/** Leaves out the vertices that no triangle uses. */
function join(meshes: PaintedMesh[]): PaintedMesh {
  const used = meshes.map(({ rig }) => Uint32Array.from(new Set(rig.triangles)));
  const gather = (rowsOf: (mesh: PaintedMesh) => Float32Array | Uint8Array, width: number): number[] =>
    meshes.flatMap((mesh, at) => Array.from(pickRows(rowsOf(mesh), width, used[at])));
  let count = 0;
  const triangles = meshes.flatMap(({ rig }, at) => {
    const numbers = new Map(Array.from(used[at], (vertex) => [vertex, count++]));
    return Array.from(rig.triangles, (vertex) => numbers.get(vertex) as number);
  });
  return {
    positionsM: Float32Array.from(gather((mesh) => mesh.positionsM, 3)),
    colours: Float32Array.from(gather((mesh) => mesh.colours, 3)),
    rig: {
      triangles: Uint32Array.from(triangles),
      skinJoints: Uint8Array.from(gather((mesh) => mesh.rig.skinJoints, INFLUENCES)),
      skinWeights: Float32Array.from(gather((mesh) => mesh.rig.skinWeights, INFLUENCES)),
    },
  };
}

/** Where a garment cannot be worn, the base layer shows in its place. */
export function crowdLookOf(
  tailor: Tailor,
  { eyes, hairstyles }: Looks,
  person: Pick<Avatar, 'body' | 'rig' | 'measurements'>,
  garments: (Garment & { hex: string })[],
  { skinTone, hairstyle, hairColour }: Appearance,
): CrowdLook {
  const outfit = new Outfit(tailor, person, garments);
  const { baseLayer, triangles } = visibleOf(outfit, person, false);
  const clothes = outfit.worn.map((worn, at) => {
    const { positionsM, colours } = draw(worn, false);
    const mesh = { positionsM, rig: { ...skinOfSurface(worn), triangles: triangles[at] } };
    return painted(mesh, (worn.garment as (typeof garments)[number]).hex, colours);
  });
  const mesh = join([
    painted(baseLayer.bare, skinTone),
    painted(placeOn(person, eyes), EYE_COLOUR),
    ...Object.entries(BASE_COLOURS).map(([name, hex]) => painted(baseLayer[name as keyof typeof BASE_COLOURS], hex)),
    ...clothes,
  ]);
  return { mesh, hair: hairstyles[hairstyle] && placeOn(person, hairstyles[hairstyle]), hairColour };
}
