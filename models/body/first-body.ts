// The body that customization starts from.
import { clamp } from '../math/scalar.ts';
import { type Body, scaledTo, standOnFloor } from './body.ts';
import type { BodyModel } from './body-model.ts';
import { addFlesh } from './flesh.ts';
import { byMeasurement, isAcrossFlesh, type Millimetres, type Sex } from './measurements.ts';
import { infer } from './population.ts';
import { bodyOfShape, likeliestShape } from './shape-space.ts';

/** A brand's own mannequin has no shape space. */
export type AnyBodyModel = Omit<BodyModel, 'shapeSpace'> & Partial<Pick<BodyModel, 'shapeSpace'>>;

export interface Build {
  valuesMm: Millimetres;
  weightKg: number;
  maleShare: number;
}

/** Weight over stature cubed. Beyond it, a body mass index of 34 at 1.70 m, the shape space starts to crease. */
const MOST_TRUSTED_KG_PER_M3 = 20;
/** The later modes hold posture and detail, which measurements hardly predict. */
const PREDICTED_MODE_COUNT = 40;

/** How many times heavier the build is than the shape space is trusted with; 1 for most people. */
export const excessOf = ({ valuesMm, weightKg }: Build): number =>
  Math.max(1, weightKg / (valuesMm.stature / 1000) ** 3 / MOST_TRUSTED_KG_PER_M3);

/** The same person's measurements, had they `lightening` times less weight. */
function lightened({ population }: AnyBodyModel, { valuesMm, weightKg, maleShare }: Build, lightening: number) {
  const sex: Sex = maleShare > 0.5 ? 'male' : 'female';
  const civilians = { ...population, groups: population.groups.filter(({ kind }) => kind === 'civilian') };
  const [heavy, light] = [weightKg, weightKg / lightening].map(
    (value) =>
      infer(civilians, { stature: { value: valuesMm.stature, sigma: 0 }, weightKg: { value, sigma: 0 } }, sex)
        .estimates,
  );
  return byMeasurement((key) =>
    isAcrossFlesh(key) && key !== 'headGirth' ? (valuesMm[key] * light[key].value) / heavy[key].value : valuesMm[key],
  );
}

export function firstBody(model: AnyBodyModel, build: Build): Body {
  const { template, shapeSpace } = model;
  const { valuesMm, maleShare } = build;
  if (!shapeSpace) return standOnFloor(addFlesh(template, scaledTo(template.body, valuesMm.stature / 1000), valuesMm));
  const likeliest = (lengthsMm: Millimetres): Body =>
    standOnFloor(
      bodyOfShape(shapeSpace, likeliestShape(shapeSpace, lengthsMm, maleShare).subarray(0, PREDICTED_MODE_COUNT)),
    );
  const excess = excessOf(build);
  if (excess === 1) return likeliest(valuesMm);
  // The more fat there is to add, the leaner and smoother the body under it.
  const lightening = excess * clamp(excess, 1, 1.2);
  return standOnFloor(addFlesh(template, likeliest(lightened(model, build, lightening)), valuesMm));
}
