import { workerData } from 'piscina';
import type { Person } from '../../models/body/avatar.ts';
import { checkedAvatar } from '../../models/body/checked-avatar.ts';
import type { Measurements } from '../../models/body/measurements.ts';
import { InputError } from '../../models/input-error.ts';
import type { Mannequin } from '../../models/mannequin/read-mannequin.ts';
import { writeAvatar } from '../formats/avatar-file.ts';
import { loadBodyModel } from '../load-model.ts';

export interface Task {
  person: Person;
  file?: string;
}
/** An error loses its class on the way between threads, so bad input travels as a value. */
export type Outcome = { measurements: Measurements; warnings: string[] } | { fault: string };

const mannequin = workerData as Mannequin | undefined;

export default async function makeOne({ person, file }: Task): Promise<Outcome> {
  try {
    const avatar = checkedAvatar(mannequin ?? loadBodyModel(), person);
    if (file) await writeAvatar(file, avatar, mannequin?.parts);
    return { measurements: avatar.measurements, warnings: avatar.warnings };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    throw error;
  }
}
