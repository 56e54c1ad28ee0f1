// Packs a rest shape into the lists that the kernel runs through.
import { distanceBetween, type Weave } from './weave.ts';

const BYTES_PER_PARTICLE = 16;
/** Neighbours in a list are kept this far apart, so that the processor need not wait for one to finish the next. */
const INTERLEAVE = 16;
/** Two edges carry on one thread if they bend by less than about 45°. */
const STRAIGHT_COSINE = -0.7;

/** The numbers below `count`, dealt from `INTERLEAVE` runs in turn. */
function interleaved(count: number): number[] {
  const run = Math.ceil(count / INTERLEAVE);
  const all = Array.from(
    { length: run * INTERLEAVE },
    (_, at) => (at % INTERLEAVE) * run + Math.floor(at / INTERLEAVE),
  );
  return all.filter((index) => index < count);
}

/** Batches of four edges that share no particle. The last is filled with edges from the spare particle to itself. */
export function packEdges(restM: Float32Array, pairs: Uint32Array): Uint32Array {
  const batches: number[][] = [];
  let firstOpen = 0;
  for (const edge of interleaved(pairs.length / 2)) {
    const [a, b] = [pairs[2 * edge], pairs[2 * edge + 1]];
    let batch = firstOpen;
    while (
      batches[batch] &&
      (batches[batch].length === 8 || batches[batch].includes(a) || batches[batch].includes(b))
    ) {
      batch++;
    }
    batches[batch] ??= [];
    batches[batch].push(a, b);
    while (batches[firstOpen]?.length === 8) firstOpen++;
  }
  const words = new Uint32Array(12 * batches.length).fill((BYTES_PER_PARTICLE * restM.length) / 3);
  const lengthsM = new Float32Array(words.buffer);
  batches.forEach((ends, batch) => {
    for (let slot = 0; slot < ends.length; slot++) words[12 * batch + slot] = BYTES_PER_PARTICLE * ends[slot];
    for (let lane = 0; lane < 4; lane++) {
      const isSpare = 2 * lane >= ends.length;
      lengthsM[12 * batch + 8 + lane] = isSpare ? 0 : distanceBetween(restM, ends[2 * lane], ends[2 * lane + 1]);
    }
  });
  return words;
}

/** `rigidityM4` is the bending rigidity over the mass of a square metre, times the square of the time step. */
export function packBends({ restM, threads }: Weave, rigidityM4: number): Uint32Array {
  const neighbours: number[][] = Array.from({ length: restM.length / 3 }, () => []);
  for (let at = 0; at < threads.length; at++) neighbours[threads[at]].push(threads[at ^ 1]);
  const bends: number[][] = [];
  neighbours.forEach((ring, middle) => {
    for (let one = 0; one < ring.length; one++) {
      for (let other = 0; other < one; other++) {
        const firstM = distanceBetween(restM, ring[one], middle);
        const lastM = distanceBetween(restM, middle, ring[other]);
        const chordM = distanceBetween(restM, ring[one], ring[other]);
        if (firstM ** 2 + lastM ** 2 - chordM ** 2 > 2 * STRAIGHT_COSINE * firstM * lastM) continue;
        const stiffness = (4 * rigidityM4) / (firstM * lastM) ** 2;
        bends.push([
          ring[one],
          middle,
          ring[other],
          firstM / (firstM + lastM),
          stiffness / (1 + 8 * stiffness),
          1 / (firstM * lastM),
        ]);
      }
    }
  });
  const words = new Uint32Array(6 * bends.length);
  const floats = new Float32Array(words.buffer);
  interleaved(bends.length).forEach((bend, at) => {
    for (let slot = 0; slot < 3; slot++) words[6 * at + slot] = BYTES_PER_PARTICLE * bends[bend][slot];
    for (let slot = 3; slot < 6; slot++) floats[6 * at + slot] = bends[bend][slot];
  });
  return words;
}
