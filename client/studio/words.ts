import type { Trait } from '../../models/body/population.ts';
import { KG_PER_POUND, MM_PER_INCH } from '../../models/units.ts';
import type { Studio } from './panel.ts';

const UNITS = { cm: 10, in: MM_PER_INCH, kg: 1, lb: KG_PER_POUND };

/** `size` is in millimetres or kilograms. */
export function unitOf({ unit }: Studio, trait: Trait): { name: string; size: number } {
  const name = trait === 'weightKg' ? (unit === 'cm' ? 'kg' : 'lb') : unit;
  return { name, size: UNITS[name] };
}

/** "Upper arm girth", from `upperArmGirth`. */
export const inWords = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (letter) => letter.toUpperCase());

export const labelOf = (trait: Trait): string => inWords(trait.replace('Kg', ''));

/** The core's messages name keys and millimetres; the page has labels and its own unit. */
export function inPageWords(studio: Studio, message: string): string {
  const units = { m: unitOf(studio, 'stature'), k: unitOf(studio, 'weightKg') };
  const unitFor = (said: string) => units[said[0] as keyof typeof units];
  const amount = (text: string, said: string): string => (Number(text) / unitFor(said).size).toFixed(1);
  const withUnit = (text: string, said: string): string => `${amount(text, said)} ${unitFor(said).name}`;
  return message
    .replace(
      /is (\S+), but must be (\d+) to (\d+) (millimetres|kilograms)\.( Is it in [a-z ]+\?)?/g,
      (_, value, least, most, said) =>
        `is ${withUnit(value, said)}, but must be ${amount(least, said)} to ${withUnit(most, said)}.`,
    )
    .replace(
      /([\d.]+) (mm|kg)(?:(?=\))|, not (\d+))/g,
      (_, value, said, asked) => `${withUnit(value, said)}${asked ? `, not ${amount(asked, said)}` : ''}`,
    )
    .replace(/\b(?:[a-z]+(?:[A-Z][a-z]+)+|stature|inseam)\b/g, (key) => labelOf(key as Trait));
}
