// What the shopper's answers mean to the fit.
import type { Answers } from '../../models/body/answers.ts';
import type { FitModel, Region } from './fit/fit-model.ts';
import type { Soles } from './fit/terms/floor-contact.ts';

const SOLES: Record<NonNullable<Answers['shoes']>, Soles> = {
  none: { heelM: 0, ballM: 0 },
  flat: { heelM: 0.025, ballM: 0.015 },
  heels: { heelM: 0.07, ballM: 0.01 },
};

export const solesOf = ({ shoes = 'none' }: Answers): Soles => SOLES[shoes];

/** For each sample, how far its readings are believed. Fingers move in ways that the fit does not follow. */
export function trustOf({ regions }: FitModel, { shoes = 'none' }: Answers): Float32Array {
  const trust: Partial<Record<Region, number>> = { hand: 0.2, foot: shoes === 'none' ? 1 : 0.2 };
  return Float32Array.from(regions, (region) => trust[region] ?? 1);
}
