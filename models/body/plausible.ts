import { InputError } from '../input-error.ts';
import type { Person } from './avatar.ts';
import type { MeasurementKey } from './measurements.ts';
import type { Population } from './population.ts';

const SIGMAS_ALLOWED = 5;
const OTHER_UNITS = { centimetres: 10, inches: 25.4, metres: 1000 };

export function humanRangeMm({ traits, groups }: Population, key: MeasurementKey): [least: number, most: number] {
  const index = traits.indexOf(key);
  const ends = groups.flatMap(({ kind, means, covariances }) => {
    const reach = (kind === 'child' ? 2.5 : SIGMAS_ALLOWED) * Math.sqrt(covariances[index * (traits.length + 1)]);
    return [means[index] - reach, means[index] + reach];
  });
  return [Math.floor(Math.exp(Math.min(...ends))), Math.ceil(Math.exp(Math.max(...ends)))];
}

/** Refuses values that nobody has, naming each field and the unit that it was probably typed in. */
export function checkPlausible(population: Population, { known }: Person): void {
  const faults = Object.entries(known).flatMap(([key, { valueMm }]) => {
    const [leastMm, mostMm] = humanRangeMm(population, key as MeasurementKey);
    const isHuman = (lengthMm: number): boolean => lengthMm >= leastMm && lengthMm <= mostMm;
    if (isHuman(valueMm)) return [];
    const units = Object.entries(OTHER_UNITS)
      .filter(([, millimetres]) => isHuman(valueMm * millimetres))
      .map(([unit]) => unit);
    return [
      `${key} is ${valueMm}, but must be ${leastMm} to ${mostMm} millimetres.${units.length ? ` Is it in ${units.join(' or ')}?` : ''}`,
    ];
  });
  if (faults.length > 0) throw new InputError(faults.join(' '));
}
