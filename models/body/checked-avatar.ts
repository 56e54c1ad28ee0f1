import { InputError } from '../input-error.ts';
import { type Avatar, makeAvatar, type Person } from './avatar.ts';
import type { AnyBodyModel } from './first-body.ts';
import { MEASUREMENT_KEYS } from './measurements.ts';
import { checkPlausible } from './plausible.ts';

export interface CheckedAvatar extends Avatar {
  /** Given values that the body misses by more than a millimetre. */
  warnings: string[];
}

const EXACT_MM = 1;
/** A trained measurer is allowed about as much. Beyond it the values cannot belong to one body. */
const MOST_MISS_MM = 6;

/** In plain JavaScript, what a BODY.json holds is easily passed in place of a `Person`. */
function checkForm({ sex, known }: Person): void {
  const isPerson =
    known &&
    Object.values(known).every((each) => typeof each?.valueMm === 'number') &&
    [undefined, 'female', 'male'].includes(sex);
  if (!isPerson)
    throw new InputError(
      "A person is { sex?: 'female' or 'male', weightKg?, known: { stature: entered(1680), … } }. parsePerson makes one from plain values.",
    );
}

/** Like `makeAvatar`, but values that nobody has, or that no body meets together, throw an `InputError`. */
export function checkedAvatar(
  model: AnyBodyModel,
  person: Person,
  make = (checked: Person): Avatar => makeAvatar(model, checked),
): CheckedAvatar {
  checkForm(person);
  checkPlausible(model.population, person);
  const avatar = make(person);
  const misses = MEASUREMENT_KEYS.flatMap((key) => {
    const [asked, { valueMm }] = [person.known[key], avatar.measurements[key]];
    const missMm = asked ? Math.abs(valueMm - asked.valueMm) : 0;
    if (!asked || missMm <= EXACT_MM) return [];
    const text = `${key} reaches ${valueMm.toFixed(0)} mm, not ${asked.valueMm.toFixed(0)}`;
    return [{ text, isNear: missMm <= Math.max(MOST_MISS_MM, asked.plusMinusMm) }];
  });
  if (misses.some(({ isNear }) => !isNear))
    throw new InputError(
      `These values conflict, so no body meets them all: ${misses.map(({ text }) => text).join('; ')}.`,
    );
  return { ...avatar, warnings: misses.map(({ text }) => `${text}.`) };
}
