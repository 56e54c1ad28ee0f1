import { readFileSync } from 'node:fs';
import { decode } from 'cbor-x';
import { BODY_MODEL_FILE, type BodyModel } from '../models/body/body-model.ts';
import { assetPath } from './paths.ts';

let model: BodyModel | undefined;

/** The compiled body model, read once. */
export function loadBodyModel(): BodyModel {
  model ??= decode(readFileSync(assetPath(BODY_MODEL_FILE))) as BodyModel;
  return model;
}
