import { seededRandom } from '../math/random.ts';
import { entered, type Person } from './avatar.ts';
import { PARAMETER_KEYS } from './measurements.ts';
import { BMI_RANGE, isWithin } from './plausible.ts';
import { drawGroup, drawPerson, type Population } from './population.ts';

/** The `index`th imaginary adult of a seed: the same however many are drawn, and in whatever order. */
export function randomPerson({ traits, groups }: Population, seed: number, index = 0): Person {
  const random = seededRandom(Math.floor(2 ** 31 * seededRandom(seed).next()) ^ index);
  const civilians = groups.filter(({ kind }) => kind === 'civilian');
  for (;;) {
    const group = drawGroup(civilians, random);
    const drawn = drawPerson(traits, group, random);
    if (!isWithin(drawn.weightKg / (drawn.stature / 1000) ** 2, BMI_RANGE)) continue;
    const known = Object.fromEntries([...PARAMETER_KEYS, 'hipGirth' as const].map((key) => [key, entered(drawn[key])]));
    return { sex: group.sex, weightKg: drawn.weightKg, known };
  }
}
