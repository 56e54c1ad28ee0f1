// BODY.json: what `scan` prints, or any subset of measurements typed plainly.
import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { entered, type Person, withoutInferred } from './avatar.ts';
import { type Field, fieldNamed, isBlank, parseSex, parseValue, quoted } from './fields.ts';
import { checkPlausible } from './plausible.ts';
import type { Population } from './population.ts';

const recordSchema = z.record(z.string(), z.unknown());
const measurementSchema = z.object({
  valueMm: z.number(),
  plusMinusMm: z.number().min(0).max(1000).default(0),
  source: z.enum(['scanned', 'inferred', 'entered']).default('entered'),
});
/** What our own commands print beside the measurements. */
const REMARKS = /^(warnings|simulated|seed|mount|clothing|shoes|\$schema)$/;

function setField(population: Population, person: Person, { name, factor }: Field, value: unknown): void {
  if (name === 'id' || value === null || value === undefined || (typeof value === 'string' && isBlank(value))) return;
  if ((name === 'sex' || name === 'weightKg' ? person[name] : person.known[name]) !== undefined)
    throw new InputError(`${name} is given twice.`);
  if (name === 'sex') {
    person.sex = parseSex(typeof value === 'string' ? value : JSON.stringify(value));
  } else if (typeof value === 'number' || typeof value === 'string') {
    const amount = typeof value === 'number' ? value * factor : parseValue(population, name, value, factor);
    if (name === 'weightKg') person.weightKg = amount;
    else person.known[name] = entered(amount);
  } else {
    const { data } = measurementSchema.safeParse(value);
    if (!data || name === 'weightKg')
      throw new InputError(`${name} must be a number, or a measurement as \`scan\` prints it.`);
    person.known[name] = data;
  }
}

/** Names every field that cannot be read. It does not ask whether the values are plausible. */
export function personOfFields(population: Population, values: [Field, unknown][]): Person {
  const person: Person = { known: {} };
  const faults: string[] = [];
  for (const [field, value] of values) {
    try {
      setField(population, person, field, value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new InputError(faults.slice(0, 5).join(' '));
  return person;
}

/** Reads `{ sex: 'female', stature: 1680, waist: '80 cm' }` or a scan's result, and checks that it is plausible. */
export function parsePerson(population: Population, description: unknown): Person {
  const { measurements = {}, ...plain } = recordSchema.safeParse(description).data ?? { measurements: null };
  const scanned = recordSchema.safeParse(measurements).data;
  if (!scanned) throw new InputError('A body must be an object of measurements, such as { "stature": 1680 }.');
  const fieldsOf = (record: Record<string, unknown>): [Field, unknown][] =>
    Object.entries(record).flatMap(([name, value]) => {
      const field = fieldNamed(name);
      if (!field && !REMARKS.test(name)) throw new InputError(`${quoted(name)} is not a measurement that is known.`);
      return field ? [[field, value]] : [];
    });
  // A value typed beside a scan's own corrects it.
  const typed = fieldsOf(plain);
  const kept = fieldsOf(scanned).filter(([{ name }]) => !typed.some(([field]) => field.name === name));
  const person = personOfFields(population, [...kept, ...typed]);
  if (kept.length > 0 && typed.some(([{ name }]) => name in person.known)) person.known = withoutInferred(person.known);
  checkPlausible(population, person);
  return person;
}
