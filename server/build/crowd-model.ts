// The body model at under a quarter of its size on the wire, for the idle screen's figures, who are nobody in particular.
import type { BodyModel } from '../../models/body/body-model.ts';
import type { ShapeSpace } from '../../models/body/shape-space.ts';

/** A multiple of four. Customization meets the measurements all the same; only fine detail goes. */
const MODE_COUNT = 24;
/** Coarse steps make small numbers, which compress well. Coarser ones would roughen a face. */
const STEP_M = 0.0001;

export function crowdModelOf(model: BodyModel): BodyModel {
  const { meanM, modes, modeStepsM, predictors } = model.shapeSpace;
  const isKept = (_: number, at: number): boolean => at % modeStepsM.length < MODE_COUNT;
  const shapeSpace: ShapeSpace = {
    meanM,
    modes: modes
      .subarray(0, MODE_COUNT * meanM.length)
      .map((steps, at) => Math.round((steps * modeStepsM[Math.floor(at / meanM.length)]) / STEP_M)),
    modeStepsM: new Float32Array(MODE_COUNT).fill(STEP_M),
    predictors: { female: predictors.female.filter(isKept), male: predictors.male.filter(isKept) },
  };
  return { ...model, shapeSpace };
}
