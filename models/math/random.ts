import { randomLcg, randomNormal } from 'd3-random';

export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  between(low: number, high: number): number;
  /** Standard normal. */
  normal(): number;
}

export function seededRandom(seed: number): Random {
  // Neighbouring seeds of a linear congruential generator start alike, so the seed is scattered first.
  const scattered = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
  const next = randomLcg((Math.imul(scattered ^ (scattered >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32);
  return { next, between: (low, high) => low + (high - low) * next(), normal: randomNormal.source(next)() };
}
