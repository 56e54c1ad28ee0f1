// An even spread of the skin's vertices. The mesh itself crowds its vertices into the face and hands.
import { Vector3 } from 'three';
import { type Body, jointAt, type Rig, shareCarriedBy } from '../../../models/body/body.ts';
import { type Adjacency, neighboursOf, pointAt, vertexNormals } from '../../../models/math/mesh.ts';

export interface Samples {
  vertices: Uint32Array;
  /** For each vertex of the skin, the sample nearest to it. */
  owners: Uint32Array;
  /** Pairs of samples whose patches touch. */
  edges: Uint32Array;
}

const DIRECTION_BINS = 14;
const CAVITY_DEPTH_M = 0.012;

/** 1 for the inside of the mouth, nose and eye sockets, which no camera sees. */
function findCavities(body: Body, rig: Rig): Uint8Array {
  const head = shareCarriedBy(rig, 'skullbase');
  const normals = vertexNormals(body.positionsM, rig.triangles);
  const centreM = jointAt(body, 'skullbase').lerp(jointAt(body, 'l_eyeball_joint').setX(0), 0.3);
  const outward = (vertex: number): Vector3 => pointAt(body.positionsM, vertex).sub(centreM);
  const binOf = (vertex: number): string =>
    outward(vertex)
      .setLength(DIRECTION_BINS / 2)
      .round()
      .toArray()
      .join();
  const furthestM = new Map<string, number>();
  head.forEach((share, vertex) => {
    if (share > 0.5)
      furthestM.set(binOf(vertex), Math.max(furthestM.get(binOf(vertex)) ?? 0, outward(vertex).length()));
  });
  return Uint8Array.from(head, (share, vertex) => {
    if (share <= 0.5 || outward(vertex).z < 0) return 0;
    const isSunk = outward(vertex).length() < (furthestM.get(binOf(vertex)) ?? 0) - CAVITY_DEPTH_M;
    return Number(isSunk || outward(vertex).normalize().dot(pointAt(normals, vertex)) < 0.3);
  });
}

/** No two samples are nearer than `spacingM` along the skin, apart from `firsts`, which are all taken. */
export function spreadSamples(body: Body, rig: Rig, adjacency: Adjacency, spacingM: number, firsts: number[]): Samples {
  const { positionsM } = body;
  const cavities = findCavities(body, rig);
  const distancesM = new Float32Array(cavities.length).fill(Infinity);
  const owners = new Uint32Array(cavities.length);
  const vertices: number[] = [];
  const [from, to] = [new Vector3(), new Vector3()];
  const take = (seed: number): void => {
    owners[seed] = vertices.push(seed) - 1;
    distancesM[seed] = 0;
    const reached = [seed];
    for (const vertex of reached) {
      from.fromArray(positionsM, 3 * vertex);
      for (const next of neighboursOf(adjacency, vertex)) {
        const distanceM = Math.fround(distancesM[vertex] + from.distanceTo(to.fromArray(positionsM, 3 * next)));
        if (distanceM >= distancesM[next] || (distanceM > spacingM && !cavities[next])) continue;
        distancesM[next] = distanceM;
        owners[next] = owners[seed];
        reached.push(next);
      }
    }
  };
  firsts.forEach(take);
  for (let vertex = 0; vertex < cavities.length; vertex++)
    if (!cavities[vertex] && distancesM[vertex] > spacingM) take(vertex);

  const pairs = new Set<number>();
  for (let vertex = 0; vertex < cavities.length; vertex++) {
    for (const next of neighboursOf(adjacency, vertex))
      if (owners[vertex] < owners[next]) pairs.add(owners[vertex] * vertices.length + owners[next]);
  }
  const edges = Uint32Array.from(
    [...pairs].flatMap((pair) => [Math.floor(pair / vertices.length), pair % vertices.length]),
  );
  return { vertices: Uint32Array.from(vertices), owners, edges };
}
