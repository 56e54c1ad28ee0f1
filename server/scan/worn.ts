// What the shopper's answers mean to the fit.
import type { Answers } from '../../models/body/answers.ts';
import type { Worn } from './fit/bundle.ts';
import type { FitModel, Region } from './fit/fit-model.ts';
import type { Soles } from './fit/terms/floor-contact.ts';

const SOLES: Record<NonNullable<Answers['shoes']>, Soles> = {
  none: { heelM: 0, ballM: 0 },
  flat: { heelM: 0.025, ballM: 0.015 },
  heels: { heelM: 0.07, ballM: 0.01 },
};

const HAND_TRUST = 0.2;
/** Faces differ in ways that the modes cannot follow, and must not bend the rest of the body to try. */
const HEAD_TRUST = 0.5;
const HAIR_REACH = 2.5;

/** Cloth, or arms that hide the sides, must not be explained by an odd body. */
const ODDEST = { covered: 1.3, bare: 1.9 };

/** Fingers move in ways that the fit does not follow, and half vanish. Hair may stand far off the scalp. */
export function wornOf(
  { regions }: FitModel,
  { shoes = 'none', clothing = 'street' }: Answers,
  areArmsClose = false,
): Worn {
  const trust: Partial<Record<Region, number>> = {
    finger: 0,
    face: HEAD_TRUST,
    scalp: HEAD_TRUST,
    hand: HAND_TRUST,
    foot: shoes === 'none' ? 1 : 0.2,
  };
  return {
    soles: SOLES[shoes],
    oddest: clothing === 'fitted' && !areArmsClose ? ODDEST.bare : ODDEST.covered,
    trust: Float32Array.from(regions, (region) => trust[region] ?? 1),
    reach: Float32Array.from(regions, (region) => (region === 'scalp' ? HAIR_REACH : 1)),
  };
}
