// Modellers often lay one panel's edge against or over the next, and join no vertices. It looks sewn, so it is sewn.
import { Vector3 } from 'three';
import { type Adjacency, indicesWhere, neighboursOf, pointAt, vertexNormals } from '../../math/mesh.ts';
import { distanceBetween, rimOf, type Weave } from '../cloth/weave.ts';
import { footingFinder } from './embed.ts';

/** An edge is a seam if other cloth that faces the same way lies this far past it. A pleat's hem has none there. */
const BEYOND_M = 0.012;
/** That cloth may lie this far over or under the edge, and a face of it may fall short by this share of its width. */
const MISS = { heightM: 0.01, share: 0.4 };
/** Some corner of that face is this near to the edge. */
const REACH_M = 0.04;
/** However crumpled the mesh is, only this many corners are tried. */
const MOST_TRIED = 12;
/** The two legs of trousers, or a sleeve and the side beside it, face each other and are left apart. */
const LEAST_FACING_COSINE = 0.3;
const SHORTEST_THREAD_M = 0.001;

/** The threads, as particle pairs, that close the seams, and the rim that is left open. */
export function seamsOf(
  { restM, triangles }: Pick<Weave, 'restM' | 'triangles'>,
  adjacency: Adjacency,
): { seams: number[]; openRim: number[] } {
  const normals = vertexNormals(restM, triangles);
  const findFooting = footingFinder({ restM, triangles });

  /** The corners of the face that a particle of the rim is sewn to, if any. */
  const faceBeyond = (edge: number): number[] | undefined => {
    const [point, normal] = [pointAt(restM, edge), pointAt(normals, edge)];
    const ring = neighboursOf(adjacency, edge);
    const outward = new Vector3();
    for (const inner of ring) outward.add(point.clone().sub(pointAt(restM, inner)).normalize());
    const beyond = outward.projectOnPlane(normal).setLength(BEYOND_M).add(point);
    let nearest: number[] | undefined;
    let leastM = MISS.heightM;
    const offM = (other: number): number => distanceBetween(restM, edge, other);
    const near = indicesWhere(
      restM.length / 3,
      (other) => offM(other) < REACH_M && other !== edge && !ring.includes(other),
    );
    for (const other of near.sort((a, b) => offM(a) - offM(b)).subarray(0, MOST_TRIED)) {
      const { particles, weights, heightM } = findFooting(beyond, other);
      const isOnFace = Math.abs(heightM) < leastM && Math.min(...weights) > -MISS.share;
      const facesAlike = particles.every((corner) => pointAt(normals, corner).dot(normal) > LEAST_FACING_COSINE);
      if (isOnFace && facesAlike && !particles.includes(edge)) [nearest, leastM] = [particles, Math.abs(heightM)];
    }
    return nearest;
  };

  const [seams, openRim]: number[][] = [[], []];
  for (const edge of rimOf(triangles)) {
    const face = faceBeyond(edge);
    if (!face) openRim.push(edge);
    for (const corner of face ?? []) {
      if (distanceBetween(restM, edge, corner) > SHORTEST_THREAD_M) seams.push(edge, corner);
    }
  }
  return { seams, openRim };
}
