import { type Adjacency, best, neighboursOf, pointAt } from '../math/mesh.ts';

/** Where a limb parts from the rest of the body. */
export interface Fork {
  /** The saddle: below it, a level cut goes round the limb alone. */
  vertex: number;
  /** 1 for the limb's vertices below the saddle. */
  limb: Uint8Array;
}

/**
 * Floods the skin upward from `limbVertex`, always by the lowest way, until it spills over toward `otherVertex`.
 * The highest vertex crossed is the armpit or the crotch, whatever the mesh's skin weights say.
 */
export function findFork(
  positionsM: Float32Array,
  adjacency: Adjacency,
  limbVertex: number,
  otherVertex: number,
): Fork {
  const heightOf = (vertex: number): number => pointAt(positionsM, vertex).y;
  const reachedAt = new Int32Array(positionsM.length / 3).fill(-1);
  const flooded: number[] = [];
  const shore = new Set([limbVertex]);
  while (shore.size > 0 && reachedAt[otherVertex] < 0) {
    const lowest = best(shore, (vertex) => -positionsM[3 * vertex + 1]);
    shore.delete(lowest);
    reachedAt[lowest] = flooded.push(lowest) - 1;
    for (const next of neighboursOf(adjacency, lowest)) if (reachedAt[next] < 0) shore.add(next);
  }
  const vertex = best(flooded, heightOf);
  return { vertex, limb: Uint8Array.from(reachedAt, (order) => Number(order >= 0 && order < reachedAt[vertex])) };
}
