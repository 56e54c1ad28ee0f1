// Ties cloth to the skin of a mannequin, so that it can be carried from there to any other body.
import { type Adjacency, adjacencyOf, gather, smoothOverMesh, vertexNormals } from '../math/mesh.ts';
import { Cloth } from './cloth/cloth.ts';
import type { Collider } from './cloth/collider.ts';
import type { Weave } from './cloth/weave.ts';

/** Cloth at rest on a mannequin, and the skin that each particle lies over. */
export interface Mounted {
  restM: Float32Array;
  adjacency: Adjacency;
  homes: Uint32Array;
  gapsM: Float32Array;
  mannequinM: Float32Array;
}

/** A retailer's mesh may have linings and turned hems this near to the skin, which face the skin that they lie on. */
const LINING_M = 0.012;
const CARRYING_PASSES = 6;

/** Finds the nearest skin that faces as `normals` do, or any skin where they are zero. */
function layOver(restM: Float32Array, normals: Float32Array, mannequin: Collider): Cloth {
  const cloth = new Cloth(mannequin, restM.length / 3);
  cloth.place(restM);
  cloth.findHomes(normals);
  cloth.liftOut(restM.slice(), new Float32Array(cloth.count).fill(-Infinity));
  return cloth;
}

const layOverNearest = (pointsM: Float32Array, mannequin: Collider): Cloth =>
  layOver(pointsM, new Float32Array(pointsM.length), mannequin);

export const skinNormalsUnder = (pointsM: Float32Array, mannequin: Collider): Float32Array =>
  gather(vertexNormals(mannequin.restM, mannequin.mesh.rig.triangles), 3, layOverNearest(pointsM, mannequin).homes);

export function mount({ restM, triangles }: Weave, mannequin: Collider, isOwnMesh: boolean): Mounted {
  const normals = vertexNormals(restM, triangles);
  if (isOwnMesh) {
    for (const [particle, gapM] of layOverNearest(restM, mannequin).gapsM.entries())
      if (gapM < LINING_M) normals.fill(0, 3 * particle, 3 * particle + 3);
  }
  const { homes, gapsM, count } = layOver(restM, normals, mannequin);
  const adjacency = adjacencyOf(triangles, count);
  return { restM, adjacency, homes: homes.slice(), gapsM: gapsM.slice(), mannequinM: mannequin.restM };
}

/** Moves the cloth as the skin under it moves from the mannequin to `body`. */
export function carry({ restM, adjacency, homes, mannequinM }: Mounted, body: Collider): Float32Array {
  const shiftsM = gather(
    body.restM.map((partM, at) => partM - mannequinM[at]),
    3,
    homes,
  );
  return smoothOverMesh(shiftsM, 3, adjacency, CARRYING_PASSES).map((shiftM, at) => restM[at] + shiftM);
}
