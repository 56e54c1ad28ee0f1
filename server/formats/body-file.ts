// BODY.json: what `scan` prints, or any subset of measurements typed plainly.
import { z } from 'zod';
import { WEIGHT_RANGE_KG } from '../../models/body/answers.ts';
import { entered, type Person } from '../../models/body/avatar.ts';
import { MEASUREMENT_KEYS } from '../../models/body/measurements.ts';
import { checkPlausible } from '../../models/body/plausible.ts';
import type { Population } from '../../models/body/population.ts';
import { readJson, validate } from './validate.ts';

const measurementSchema = z.union(
  [
    z.number().transform(entered),
    z.object({
      valueMm: z.number(),
      plusMinusMm: z.number().min(0).default(0),
      source: z.enum(['scanned', 'inferred', 'entered']).default('entered'),
    }),
  ],
  'must be a number of millimetres',
);
const knownSchema = z.partialRecord(z.enum(MEASUREMENT_KEYS), measurementSchema);
const fileSchema = z.looseObject({
  sex: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['female', 'male']))
    .optional(),
  weightKg: z.number().min(WEIGHT_RANGE_KG[0]).max(WEIGHT_RANGE_KG[1]).optional(),
  measurements: knownSchema.optional(),
  warnings: z.unknown().optional(),
});

export async function readBodyFile(path: string, population: Population): Promise<Person> {
  const { sex, weightKg, measurements, warnings: _, ...plain } = validate(fileSchema, await readJson(path), path);
  const person = { sex, weightKg, known: { ...measurements, ...validate(knownSchema, plain, path) } };
  checkPlausible(population, person);
  return person;
}
