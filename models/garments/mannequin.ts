import { type Avatar, entered, makeAvatar } from '../body/avatar.ts';
import type { BodyModel } from '../body/body-model.ts';
import type { Size, SizeChart } from './sizing/chart.ts';
import { type Cut, mannequinMm } from './sizing/cut.ts';

/** The body that a size is cut on, in the standard pose. */
export function mannequinFor(model: BodyModel, { sex }: SizeChart, size: Size, cut: Cut): Avatar {
  const known = Object.entries(mannequinMm(size, cut)).map(([key, valueMm]) => [key, entered(valueMm)]);
  return makeAvatar(model, { sex, known: Object.fromEntries(known) });
}
