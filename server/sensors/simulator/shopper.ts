// Who stands in front of the virtual sensor.
import { type Avatar, entered, evidenceOf, makeAvatar, type Person } from '../../../models/body/avatar.ts';
import { standOnFloor } from '../../../models/body/body.ts';
import type { BodyModel } from '../../../models/body/body-model.ts';
import { byMeasurement } from '../../../models/body/measurements.ts';
import { drawGroup, drawPerson, infer } from '../../../models/body/population.ts';
import { bodyOfShape, likeliestShape } from '../../../models/body/shape-space.ts';
import type { Random } from '../../../models/math/random.ts';

/** Standard deviation, in each mode, of what measurements do not tell: posture, and how flesh is laid on. */
const OWN_FORM = 0.5;
/** The first modes are size and weight, which the measurements settle. */
const SETTLED_MODES = 3;
/** The surveys' children include teenagers, who scan as adults do. */
const TALLEST_CHILD_MM = 1450;

function drawFrom({ population }: BodyModel, isChild: boolean, random: Random): Person {
  const groups = population.groups
    .filter(({ kind }) => (kind === 'child') === isChild)
    .map((group) => ({ ...group, share: 1 }));
  const group = drawGroup(groups, random);
  const traits = drawPerson(population.traits, group, random);
  const known: Person['known'] = byMeasurement((key) => entered(traits[key]));
  // On a short trunk these tapes lie so near the others that a random draw of them leaves rings.
  if (isChild) for (const key of ['naturalWaistGirth', 'underbustGirth'] as const) delete known[key];
  return { sex: group.sex, weightKg: traits.weightKg, known };
}

export const drawAdult = (model: BodyModel, random: Random): Person => drawFrom(model, false, random);

export function drawChild(model: BodyModel, random: Random): Person {
  const child = drawFrom(model, true, random);
  return (child.known.stature?.valueMm ?? 0) < TALLEST_CHILD_MM ? child : drawChild(model, random);
}

/** A body that measures as `person` does, with a form of its own. */
export function embody(model: BodyModel, person: Person, random: Random): Avatar {
  const { estimates, maleShare } = infer(model.population, evidenceOf(person), person.sex);
  const likeliest = likeliestShape(
    model.shapeSpace,
    byMeasurement((key) => estimates[key].value),
    maleShare,
  );
  const own = likeliest.map(
    (coefficient, mode) => coefficient + (mode < SETTLED_MODES ? 0 : OWN_FORM * random.normal()),
  );
  return makeAvatar(model, person, standOnFloor(bodyOfShape(model.shapeSpace, own)));
}
