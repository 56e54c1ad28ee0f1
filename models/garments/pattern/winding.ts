// Modelling programs disagree on which way a face is wound, and a mirrored half is often wound against the other.
import { Triangle, Vector3 } from 'three';
import { pointAt } from '../../math/mesh.ts';
import type { OwnMesh } from '../garment.ts';

/** For packed points, the packed normals of the skin that is nearest to each. */
export type SkinNormals = (pointsM: Float32Array) => Float32Array;

const MOST_VOTERS = 4000;
/** A patch that faces the skin less clearly than this, such as a button, goes the way of the whole. */
const CLEAR_COSINE = 0.3;

/** Numbers each face by its patch: the faces that it reaches across edges, all wound as it is. */
function patchesOf(triangles: Uint32Array, welds: Uint32Array): Int32Array {
  const endsOf = (corner: number): number[] => [
    welds[triangles[corner]],
    welds[triangles[corner % 3 === 2 ? corner - 2 : corner + 1]],
  ];
  const faceLeftOf = new Map<number, number>();
  for (let corner = 0; corner < triangles.length; corner++) {
    const [from, to] = endsOf(corner);
    faceLeftOf.set(from * welds.length + to, Math.floor(corner / 3));
  }
  const patches = new Int32Array(triangles.length / 3).fill(-1);
  for (let first = 0; first < patches.length; first++) {
    if (patches[first] >= 0) continue;
    patches[first] = first;
    const reached = [first];
    for (const face of reached) {
      for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
        const [from, to] = endsOf(corner);
        const across = faceLeftOf.get(to * welds.length + from);
        if (across === undefined || patches[across] >= 0) continue;
        patches[across] = first;
        reached.push(across);
      }
    }
  }
  return patches;
}

/** The mesh's triangles, with each patch facing as the skin under it does. `welds` names each vertex's place. */
export function windOutward(
  { positions, triangles }: OwnMesh,
  welds: Uint32Array,
  skinNormals: SkinNormals,
): Uint32Array {
  const patches = patchesOf(triangles, welds);
  const stride = Math.max(1, Math.ceil(patches.length / MOST_VOTERS));
  const voters = Array.from({ length: Math.ceil(patches.length / stride) }, (_, at) => {
    const [a, b, c] = [0, 1, 2].map((corner) => pointAt(positions, triangles[3 * stride * at + corner]));
    return new Triangle(a, b, c);
  });
  const under = skinNormals(Float32Array.from(voters.flatMap(({ a }) => a.toArray())));
  // Of each patch's voters: their area, and how much of it faces out, less what faces in.
  const [areasM2, outwardM2] = [0, 1].map(() => new Float64Array(patches.length));
  voters.forEach((face, at) => {
    const patch = patches[stride * at];
    areasM2[patch] += face.getArea();
    outwardM2[patch] += face.getArea() * face.getNormal(new Vector3()).dot(pointAt(under, at));
  });
  const wholeM2 = outwardM2.reduce((sum, partM2) => sum + partM2, 0);
  const wound = triangles.slice();
  patches.forEach((patch, face) => {
    const isClear = Math.abs(outwardM2[patch]) > CLEAR_COSINE * areasM2[patch];
    if ((isClear ? outwardM2[patch] : wholeM2) < 0) wound.subarray(3 * face, 3 * face + 3).reverse();
  });
  return wound;
}
