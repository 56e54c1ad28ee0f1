// One of a crowd: clothes that are draped once, and joined with the body into one skinned mesh.
import { Color } from 'three';
import type { Avatar } from '../body/avatar.ts';
import { INFLUENCES } from '../body/body.ts';
import { BASE_COLOURS, type RiggedMesh } from '../looks/base-layer.ts';
import { gather } from '../math/mesh.ts';
import { visibleOf } from './covering.ts';
import { draw, skinOfSurface } from './drawn.ts';
import type { Garment } from './garment.ts';
import { Outfit } from './outfit.ts';
import type { Tailor } from './tailor.ts';

/** `colours` are linear RGB. */
export interface PaintedMesh extends RiggedMesh {
  colours: Float32Array;
}

function painted(mesh: RiggedMesh, hex: string, shades?: Float32Array): PaintedMesh {
  const rgb = new Color(hex).toArray();
  return { ...mesh, colours: mesh.positionsM.map((_, at) => rgb[at % 3] * (shades?.[at] ?? 1)) };
}

/** Leaves out the vertices that no triangle uses. */
function join(meshes: PaintedMesh[]): PaintedMesh {
  const used = meshes.map(({ rig }) => Uint32Array.from(new Set(rig.triangles)));
  const joined = (rowsOf: (mesh: PaintedMesh) => Float32Array | Uint8Array, width: number): number[] =>
    meshes.flatMap((mesh, at) => Array.from(gather(rowsOf(mesh), width, used[at])));
  let count = 0;
  const triangles = meshes.flatMap(({ rig }, at) => {
    const numbers = new Map(Array.from(used[at], (vertex) => [vertex, count++]));
    return Array.from(rig.triangles, (vertex) => numbers.get(vertex) as number);
  });
  return {
    positionsM: Float32Array.from(joined((mesh) => mesh.positionsM, 3)),
    colours: Float32Array.from(joined((mesh) => mesh.colours, 3)),
    rig: {
      triangles: Uint32Array.from(triangles),
      skinJoints: Uint8Array.from(joined((mesh) => mesh.rig.skinJoints, INFLUENCES)),
      skinWeights: Float32Array.from(joined((mesh) => mesh.rig.skinWeights, INFLUENCES)),
    },
  };
}

/** Skin, base layer and clothes. Where a garment cannot be worn, the base layer shows in its place. */
export function crowdLookOf(
  tailor: Tailor,
  person: Pick<Avatar, 'body' | 'rig' | 'measurements'>,
  garments: (Garment & { hex: string })[],
  skinTone: string,
): PaintedMesh {
  const outfit = new Outfit(tailor, person, garments);
  const { baseLayer, triangles } = visibleOf(outfit, person, false);
  const clothes = outfit.worn.map((worn, at) => {
    const { positionsM, colours } = draw(worn, false);
    const mesh = { positionsM, rig: { ...skinOfSurface(worn), triangles: triangles[at] } };
    return painted(mesh, (worn.garment as (typeof garments)[number]).hex, colours);
  });
  return join([
    painted(baseLayer.bare, skinTone),
    ...Object.entries(BASE_COLOURS).map(([name, hex]) => painted(baseLayer[name as keyof typeof BASE_COLOURS], hex)),
    ...clothes,
  ]);
}
