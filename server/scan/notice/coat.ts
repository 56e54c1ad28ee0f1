// Padding adds as much to a forearm's girth as to the chest's, which flesh never does.
import { infer } from '../../../models/body/population.ts';
import { toStandardPose } from '../../../models/body/standard-pose.ts';
import { layTape, millimetresOf } from '../../../models/body/tape.ts';
import type { Bundle } from '../fit/bundle.ts';

/** Flesh stays under the first, and a loose jumper under the second. */
export const [BARE_PADDING_MM, COAT_PADDING_MM] = [30, 68];

/** How much larger the forearm's girth is than the trunk makes likely. */
export function paddingMmOf({ model, rest }: Bundle): number {
  const { template, population } = model.bodyModel;
  const outerMm = millimetresOf(layTape(toStandardPose(rest.body, template.rig), template.sites));
  const { estimates } = infer(population, {
    stature: { value: outerMm.stature, sigma: 20 },
    chestGirth: { value: outerMm.chestGirth, sigma: 20 },
    waistGirth: { value: outerMm.waistGirth, sigma: 20 },
  });
  return outerMm.forearmGirth - estimates.forearmGirth.value;
}
