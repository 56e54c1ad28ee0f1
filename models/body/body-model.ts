import type { Population } from './population.ts';
import type { ShapeSpace } from './shape-space.ts';
import type { Template } from './template.ts';

/** Everything that the build compiles about the human body. It is stored as CBOR. */
export interface BodyModel {
  template: Template;
  shapeSpace: ShapeSpace;
  population: Population;
}

export const BODY_MODEL_FILE = 'body-model.cbor';
/** A lighter one, for the showroom's figures. */
export const CROWD_MODEL_FILE = 'crowd-model.cbor';
