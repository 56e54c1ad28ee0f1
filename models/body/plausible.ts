// Refuses values that nobody has, alone or together.
import { InputError } from '../input-error.ts';
import { WEIGHT_RANGE_KG } from './answers.ts';
import { evidenceOf, type Person } from './avatar.ts';
import { type Group, infer, type Population, type Trait } from './population.ts';

type Range = [least: number, most: number];

/** What bodies are promised for. Somewhat more is accepted. */
export const STATURE_RANGE_MM: Range = [1100, 2150];
export const BMI_RANGE: Range = [15, 60];
const ACCEPTED_STATURE_MM: Range = [1000, 2300];
const ACCEPTED_BMI: Range = [10, 100];
const SIGMAS_BEYOND_CORNERS = 4;
/** All but two of the 14,807 adults in the surveys stay under this, for every pair of their values. */
const SIGMAS_OF_CONFLICT = 7;
/** The groups of children spread so widely in size that they would excuse more. */
const MOST_WAIST_TO_HIP = 1.5;
const MOST_CONFLICTS_TOLD = 3;
const LENGTH_MISTAKES = { centimetres: 10, inches: 25.4, metres: 1000, feet: 304.8 };
const WEIGHT_MISTAKES = { pounds: 0.4536, 'tenths of a kilogram': 0.1, grams: 0.001, stone: 6.35 };

const knownRanges = new WeakMap<Population, Record<Trait, Range>>();

/** What is accepted of each trait: all that is likely for someone at a corner of the promised range. */
export function humanRanges(population: Population): Record<Trait, Range> {
  const known = knownRanges.get(population);
  if (known) return known;
  const corners = STATURE_RANGE_MM.flatMap((statureMm) =>
    BMI_RANGE.flatMap((bmi) => {
      const evidence = {
        stature: { value: statureMm, sigma: 0 },
        weightKg: { value: bmi * (statureMm / 1000) ** 2, sigma: 0 },
      };
      return (['female', 'male'] as const).map((sex) => infer(population, evidence, sex).estimates);
    }),
  );
  const ranges = {} as Record<Trait, Range>;
  for (const trait of population.traits) {
    const ends = corners.flatMap(({ [trait]: { value, sigma } }) =>
      [-1, 1].map((way) => value * Math.exp((way * SIGMAS_BEYOND_CORNERS * sigma) / value)),
    );
    ranges[trait] = [Math.floor(Math.min(...ends)), Math.ceil(Math.max(...ends))];
  }
  knownRanges.set(population, Object.assign(ranges, { stature: ACCEPTED_STATURE_MM, weightKg: WEIGHT_RANGE_KG }));
  return ranges;
}

export const isWithin = (value: number, [least, most]: Readonly<Range>): boolean => value >= least && value <= most;

const rounded = (value: number): number => Number(value.toPrecision(5));
const describe = ([trait, value]: [Trait, number]): string =>
  `${trait} (${rounded(value)} ${trait === 'weightKg' ? 'kg' : 'mm'})`;

function rangeFault(trait: Trait, value: number, range: Range): string {
  const isWeight = trait === 'weightKg';
  const units = Object.entries(isWeight ? WEIGHT_MISTAKES : LENGTH_MISTAKES)
    .filter(([, factor]) => isWithin(value * factor, range))
    .map(([unit]) => unit);
  const rule = `must be ${range[0]} to ${range[1]} ${isWeight ? 'kilograms' : 'millimetres'}`;
  return `${trait} is ${rounded(value)}, but ${rule}.${units.length ? ` Is it in ${units.join(' or ')}?` : ''}`;
}

/** How many standard deviations either value lies from what the other predicts, whichever is less. */
function tensionIn({ means, covariances }: Group, [a, b]: number[], values: number[]): number {
  const size = means.length;
  const [spreadA, spreadB] = [a, b].map((index) => Math.sqrt(covariances[index * (size + 1)]));
  const [offA, offB] = [(Math.log(values[0]) - means[a]) / spreadA, (Math.log(values[1]) - means[b]) / spreadB];
  const link = covariances[a * size + b] / spreadA / spreadB;
  return Math.min(Math.abs(offA - link * offB), Math.abs(offB - link * offA)) / Math.sqrt(1 - link ** 2);
}

type Given = [Trait, number];

/** The pairs that nobody has together, worst first. */
function conflictsAmong({ traits, groups }: Population, given: Given[]): { first: Given; second: Given }[] {
  const conflicts = given.flatMap((first, index) =>
    given.slice(index + 1).flatMap((second) => {
      const [indices, values] = [[first, second].map(([trait]) => traits.indexOf(trait)), [first[1], second[1]]];
      const tension = Math.min(...groups.map((group) => tensionIn(group, indices, values)));
      const isBuild = [first, second].every(([trait]) => trait === 'stature' || trait === 'weightKg');
      const { waistGirth, hipGirth } = Object.fromEntries([first, second]);
      const isTopHeavy = waistGirth > MOST_WAIST_TO_HIP * hipGirth;
      return (tension > SIGMAS_OF_CONFLICT && !isBuild) || isTopHeavy ? [{ tension, first, second }] : [];
    }),
  );
  return conflicts.sort((a, b) => b.tension - a.tension).slice(0, MOST_CONFLICTS_TOLD);
}

function givenOf({ weightKg, known }: Person): Given[] {
  const evidence = { ...evidenceOf({ known }), ...(weightKg === undefined ? {} : { weightKg: { value: weightKg } }) };
  return Object.entries(evidence).map(([trait, { value }]) => [trait as Trait, value]);
}

function impossibleBmiOf({ weightKg, known }: Person): number | undefined {
  const bmi = weightKg && known.stature ? weightKg / (known.stature.valueMm / 1000) ** 2 : undefined;
  return bmi && !isWithin(bmi, ACCEPTED_BMI) ? bmi : undefined;
}

/** Which values `checkPlausible` refuses together, for those who put it in their own words. */
export function traitsInConflict(population: Population, person: Person): Trait[] {
  const pairs = conflictsAmong(population, givenOf(person)).flatMap(({ first, second }) => [first[0], second[0]]);
  return [...new Set<Trait>(impossibleBmiOf(person) ? ['stature', 'weightKg', ...pairs] : pairs)];
}

/** Throws an `InputError` that names each field at fault, and the unit that it was probably typed in. */
export function checkPlausible(population: Population, person: Person): void {
  const ranges = humanRanges(population);
  const given = givenOf(person);
  const faults = given.flatMap(([trait, value]) => {
    if (!Object.hasOwn(ranges, trait)) return [`${trait} is not a measurement.`];
    return isWithin(value, ranges[trait]) ? [] : [rangeFault(trait, value, ranges[trait])];
  });
  if (faults.length > 0) throw new InputError(faults.join(' '));

  const bmi = impossibleBmiOf(person);
  if (bmi) {
    faults.push(
      `weightKg conflicts with stature: they give a BMI of ${bmi.toFixed(0)}, which must be ${ACCEPTED_BMI.join(' to ')}.`,
    );
  }
  for (const { first, second } of conflictsAmong(population, given))
    faults.push(`${describe(first)} conflicts with ${describe(second)}: nobody has both.`);
  if (faults.length > 0) throw new InputError(faults.join(' '));
}
