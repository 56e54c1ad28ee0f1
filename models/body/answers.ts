import type { Sex } from './measurements.ts';

export const CLOTHING = ['street', 'fitted'] as const;
export const SHOES = ['none', 'flat', 'heels'] as const;
export const WEIGHT_RANGE_KG = [12, 300] as const;

/** What the shopper, or a scale, tells the scan. */
export interface Answers {
  /** `street` unless stated. */
  clothing?: (typeof CLOTHING)[number];
  shoes?: (typeof SHOES)[number];
  weightKg?: number;
  sex?: Sex;
  /** For someone who cannot turn. */
  frontOnly?: boolean;
}
