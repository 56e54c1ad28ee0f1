import TinyQueue from 'tinyqueue';
import { type Adjacency, best, neighboursOf } from '../math/mesh.ts';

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
  const heightOf = (vertex: number): number => positionsM[3 * vertex + 1];
  const [seenAt, reachedAt] = [0, 1].map(() => new Int32Array(positionsM.length / 3).fill(-1));
  const flooded: number[] = [];
  const shore = new TinyQueue([limbVertex], (a, b) => heightOf(a) - heightOf(b) || seenAt[a] - seenAt[b]);
  let seenCount = 0;
  seenAt[limbVertex] = seenCount++;
  while (shore.length > 0 && reachedAt[otherVertex] < 0) {
    const lowest = shore.pop() as number;
    reachedAt[lowest] = flooded.push(lowest) - 1;
    for (const next of neighboursOf(adjacency, lowest)) {
      if (seenAt[next] >= 0) continue;
      seenAt[next] = seenCount++;
      shore.push(next);
    }
  }
  const vertex = best(flooded, heightOf);
  const limb = new Uint8Array(reachedAt.length);
  for (let order = 0; order < reachedAt[vertex]; order++) limb[flooded[order]] = 1;
  return { vertex, limb };
}
