// From what is known of a person to a rigged body that measures the same.
import type { Body, Rig } from './body.ts';
import { standOnFloor } from './body.ts';
import type { BodyModel } from './body-model.ts';
import { customize, type MeasuredBody } from './customize.ts';
import {
  byMeasurement,
  type Measurement,
  type MeasurementKey,
  type Measurements,
  type Sex,
  SIGMAS_PER_RANGE,
  toTenths,
} from './measurements.ts';
import { type Evidence, infer } from './population.ts';
import { bodyOfShape, likeliestShape } from './shape-space.ts';

export interface Person {
  sex?: Sex;
  weightKg?: number;
  /** These are met exactly. The rest are inferred from them. */
  known: Partial<Record<MeasurementKey, Measurement>>;
}

export interface Avatar extends MeasuredBody {
  rig: Rig;
  /** As measured on `body`. */
  measurements: Measurements;
  /** From 0 to 1: how male the build is. It chooses the first hairstyle, and is never shown. */
  maleShare: number;
}

/** An inferred value may be missed by this share of its standard deviation, to keep the body natural. */
const INFERRED_SLACK = 0.1;

export const entered = (valueMm: number): Measurement => ({ valueMm, plusMinusMm: 0, source: 'entered' });

export function evidenceOf({ known, weightKg }: Person): Evidence {
  const evidence: Evidence = weightKg ? { weightKg: { value: weightKg, sigma: 0 } } : {};
  for (const [key, { valueMm, plusMinusMm }] of Object.entries(known)) {
    evidence[key as MeasurementKey] = { value: valueMm, sigma: plusMinusMm / SIGMAS_PER_RANGE };
  }
  return evidence;
}

/** `start` is a surface to begin from, such as a scan's; without one, the likeliest body of the population is used. */
export function makeAvatar({ template, shapeSpace, population }: BodyModel, person: Person, start?: Body): Avatar {
  const { estimates, maleShare } = infer(population, evidenceOf(person), person.sex);
  const valuesMm = byMeasurement((key) => person.known[key]?.valueMm ?? estimates[key].value);
  const goals = byMeasurement((key) => ({
    valueMm: valuesMm[key],
    slackMm: person.known[key] ? 0 : INFERRED_SLACK * estimates[key].sigma,
  }));
  const first = start ?? standOnFloor(bodyOfShape(shapeSpace, likeliestShape(shapeSpace, valuesMm, maleShare)));
  const { body, readings } = customize(template, first, goals);
  const measurements = byMeasurement((key): Measurement => {
    const { lengthM, heightM } = readings[key];
    return {
      valueMm: toTenths(1000 * lengthM),
      plusMinusMm: toTenths(person.known[key]?.plusMinusMm ?? SIGMAS_PER_RANGE * estimates[key].sigma),
      source: person.known[key]?.source ?? 'inferred',
      ...(heightM === undefined ? {} : { tapeHeightMm: toTenths(1000 * heightM) }),
    };
  });
  return { rig: template.rig, body, readings, measurements, maleShare };
}
