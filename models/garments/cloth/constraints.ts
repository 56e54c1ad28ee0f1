// Packs a rest shape into the lists that the kernel runs through.
import { GRAVITY_M_PER_S2 } from '../../math/scalar.ts';
import type { Fabric } from '../styles.ts';
import { distanceBetween, type Weave } from './weave.ts';

/** What the kernel needs of a weave in a fabric. */
export interface Constraints {
  threads: Uint32Array;
  bias: Uint32Array;
  bends: Uint32Array;
  stretchStiffness: number;
  shearStiffness: number;
  dragPerS: number;
}

export const SUBSTEP_S = 1 / 960;
/** Particles 2 cm apart cannot show the finest folds, so bending is stiffened until folds span several of them. */
const COARSE_BENDING = 2.5;
/** Air slows a fabric of 1 g/m² at this rate; heavier ones swing longer. */
const DRAG_PER_S = 600;
const TAPE_PASSES = 5;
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
function packEdges(restM: Float32Array, pairs: Uint32Array): Uint32Array {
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
function packBends({ restM, threads }: Weave, rigidityM4: number): Uint32Array {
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

/** `taped` threads, such as a waist seam's, bear the weight of all that hangs from them. */
export function constraintsOf(
  weave: Weave,
  taped: Uint32Array,
  { bendingLengthMm, weightGPerM2 }: Fabric,
  stretch: number,
): Constraints {
  const rigidityM4 = COARSE_BENDING * GRAVITY_M_PER_S2 * (bendingLengthMm / 1000) ** 3 * 2 * SUBSTEP_S ** 2;
  const [tape, woven] = [packEdges(weave.restM, taped), packEdges(weave.restM, weave.threads)];
  const threads = new Uint32Array(TAPE_PASSES * tape.length + woven.length);
  for (let pass = 0; pass < TAPE_PASSES; pass++) threads.set(tape, pass * tape.length);
  threads.set(woven, TAPE_PASSES * tape.length);
  return {
    threads,
    bias: packEdges(weave.restM, weave.bias),
    bends: packBends(weave, rigidityM4),
    stretchStiffness: 1 / (1 + stretch),
    shearStiffness: 0.12 / (1 + 8 * stretch),
    dragPerS: 2 + DRAG_PER_S / weightGPerM2,
  };
}
