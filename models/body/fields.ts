// Field names and values as people write them: "Waist (cm)", "96,5", "5'6"", "F".

import { InputError } from '../input-error.ts';
import { plainFigures, tapeMeaningsOf } from '../typed-number.ts';
import { KG_PER_POUND, MM_PER_INCH } from '../units.ts';
import { MEASUREMENT_KEYS, type Sex } from './measurements.ts';
import { humanRanges, isWithin } from './plausible.ts';
import type { Population, Trait } from './population.ts';
import { ANSUR_COLUMNS } from './survey-columns.ts';

export interface Field {
  name: Trait | 'sex' | 'id';
  /** Millimetres or kilograms in one of the units that the name states. */
  factor: number;
}

// biome-ignore format: a table
const LENGTH_UNITS: [RegExp, number][] = [
  [/^(mm|millimet(re|er)s?)$/, 1], [/^(cm|centimet(re|er)s?)$/, 10], [/^(m|met(re|er)s?)$/, 1000],
  [/^(in|inch|inches|["″”])$/, MM_PER_INCH], [/^(ft|feet)$/, 12 * MM_PER_INCH],
];
// biome-ignore format: a table
const WEIGHT_UNITS: [RegExp, number][] = [[/^(kgs?|kilos?|kilograms?)$/, 1], [/^(lbs?|pounds?)$/, KG_PER_POUND], [/^(st|stone)$/, 14 * KG_PER_POUND]];
// biome-ignore format: a table
const OTHER_NAMES: Record<string, Field['name']> = {
  height: 'stature', bodyheight: 'stature', weight: 'weightKg', mass: 'weightKg', bust: 'chestGirth', bustgirth: 'chestGirth',
  hips: 'hipGirth', insideleg: 'inseam', sleeve: 'sleeveLength', sex: 'sex', gender: 'sex', id: 'id', subjectid: 'id', name: 'id',
};
const NAMES = new Map<string, Field['name']>([
  ...Object.entries(OTHER_NAMES),
  ...Object.entries(ANSUR_COLUMNS).map(
    ([key, column]) => [column.replace('circumference', 'girth'), key as Trait] as const,
  ),
  ...MEASUREMENT_KEYS.map((key) => [key.toLowerCase(), key] as const),
  ...MEASUREMENT_KEYS.map((key) => [key.replace('Girth', '').toLowerCase(), key] as const),
]);
const LONGEST_TEXT = 60;

export const factorOf = (name: Field['name'], unit: string): number | undefined =>
  (name === 'weightKg' ? WEIGHT_UNITS : LENGTH_UNITS).find(([pattern]) => pattern.test(unit.toLowerCase()))?.[1];

export function fieldNamed(text: string): Field | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const letters = text
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '')
    .replace('circumference', 'girth')
    .replace('width', 'breadth');
  for (let end = letters.length; end > 0; end--) {
    const name = NAMES.get(letters.slice(0, end));
    const unit = letters.slice(end).replace(/^in(?=[cm]|kg|lb|inch)(?!ch)/, '');
    const factor = name && (unit ? factorOf(name, unit) : 1);
    if (name && factor) return { name, factor };
  }
  return undefined;
}

export const quoted = (text: string): string => JSON.stringify(text.slice(0, LONGEST_TEXT));

export const isBlank = (text: string): boolean => /^(|-|–|n\/?a|#n\/a|null|nan|unknown)$/i.test(text.trim());

export function parseSex(text: string): Sex {
  const typed = text.normalize('NFKC').trim();
  if (/^(f|female|woman|w|girl)$/i.test(typed)) return 'female';
  if (/^(m|male|man|boy)$/i.test(typed)) return 'male';
  throw new InputError(`sex is ${quoted(text)}, but must be female, male or left out.`);
}

/** Feet and inches, or stone and pounds. */
const TWO_UNITS = {
  length: {
    pattern: /^(\d)\s*(?:['′’]|ft|feet|foot)\s*(?:(\d[\d.,/ -]*?)\s*(?:"|in|inch|inches)?)?$/i,
    ratio: 12,
    size: MM_PER_INCH,
  },
  weight: {
    pattern: /^(\d\d?)\s*(?:st|stone)\s*(?:(\d[\d.,/ -]*?)\s*(?:lbs?|pounds?)?)?$/i,
    ratio: 14,
    size: KG_PER_POUND,
  },
};

function meaningsOfValue(trait: Trait, typed: string, factor: number): number[] {
  const { pattern, ratio, size } = TWO_UNITS[trait === 'weightKg' ? 'weight' : 'length'];
  const [, large, small = '0'] = typed.match(pattern) ?? [];
  if (large) return tapeMeaningsOf(small).map((meaning) => (ratio * Number(large) + meaning) * size);
  const [, digits = '', unit] = typed.match(/^(.*?)\s*([a-z"]*)$/i) ?? [];
  const scale = unit ? factorOf(trait, unit) : factor;
  return scale ? tapeMeaningsOf(digits).map((meaning) => meaning * scale) : [];
}

/** In millimetres or kilograms. A unit after the number overrides `factor`. */
export function parseValue(population: Population, trait: Trait, text: string, factor = 1): number {
  const meanings = text.length > LONGEST_TEXT ? [] : meaningsOfValue(trait, plainFigures(text).trim(), factor);
  if (meanings.length === 0) throw new InputError(`${trait} is ${quoted(text)}, which is not a number.`);
  // "1,680" has two meanings a thousand times apart, and only one can be human.
  return meanings.find((meaning) => isWithin(meaning, humanRanges(population)[trait])) ?? meanings[0];
}
