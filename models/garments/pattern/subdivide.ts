import { InputError } from '../../input-error.ts';
import { distanceBetween } from '../cloth/weave.ts';
import type { OwnMesh } from '../garment.ts';

export const TOO_MUCH_CLOTH = 'The mesh has too much cloth for one garment. Is it in metres?';

/** Halves edges until none is longer than `longestM`. Both sides of a texture seam split alike, since length decides. */
export function subdivide(mesh: OwnMesh, longestM: number, mostNewVertices: number): OwnMesh {
  const [positions, uvs] = [Array.from(mesh.positions), mesh.uvs && Array.from(mesh.uvs)];
  const middles = new Map<string, number>();
  const middleOf = (a: number, b: number): number => {
    const key = a < b ? `${a} ${b}` : `${b} ${a}`;
    if (!middles.has(key)) {
      if (middles.size === mostNewVertices) throw new InputError(TOO_MUCH_CLOTH);
      middles.set(key, positions.length / 3);
      for (let axis = 0; axis < 3; axis++) positions.push((positions[3 * a + axis] + positions[3 * b + axis]) / 2);
      for (let axis = 0; axis < 2; axis++) uvs?.push((uvs[2 * a + axis] + uvs[2 * b + axis]) / 2);
    }
    return middles.get(key) as number;
  };
  const [open, done]: number[][] = [Array.from(mesh.triangles), []];
  while (open.length > 0) {
    const corners = open.splice(-3);
    const lengthsM = corners.map((corner, at) => distanceBetween(positions, corner, corners[(at + 1) % 3]));
    const longest = lengthsM.indexOf(Math.max(...lengthsM));
    if (!(lengthsM[longest] > longestM)) {
      done.push(...corners);
      continue;
    }
    const [a, b, c] = [0, 1, 2].map((step) => corners[(longest + step) % 3]);
    const middle = middleOf(a, b);
    open.push(a, middle, c, middle, b, c);
  }
  return {
    ...mesh,
    positions: Float32Array.from(positions),
    triangles: Uint32Array.from(done),
    uvs: uvs && Float32Array.from(uvs),
  };
}
