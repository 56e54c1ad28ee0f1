// From what is known of a person to a rigged body that measures the same.
import { type Body, type Rig, standOnFloor } from './body.ts';
import { customize, type Goals, type MeasuredBody, type Search, worstMissMm } from './customize.ts';
import { type AnyBodyModel, excessOf, firstBody } from './first-body.ts';
import { ironFolds } from './iron.ts';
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
import { seatSpine } from './seat-spine.ts';
import { layTape, type Readings } from './tape.ts';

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
/** A mannequin keeps more of its own proportions. */
const INFERRED_SLACK_ON_TEMPLATE = 1;
/** The surveys say little of the very heavy, so their slack grows this much for each doubling of the excess weight. */
const SLACK_PER_DOUBLING = 4;
const MOST_IRONINGS = 6;
const MOST_IRONED_MISS_MM = 0.45;

export const entered = (valueMm: number): Measurement => ({ valueMm, plusMinusMm: 0, source: 'entered' });

/** What a scan only inferred followed from its other values, so it goes when one of those is corrected. */
export const withoutInferred = (known: Person['known']): Person['known'] =>
  Object.fromEntries(Object.entries(known).filter(([, { source }]) => source !== 'inferred'));

export function evidenceOf({ known, weightKg }: Person): Evidence {
  const evidence: Evidence = weightKg ? { weightKg: { value: weightKg, sigma: 0 } } : {};
  for (const [key, { valueMm, plusMinusMm }] of Object.entries(known)) {
    evidence[key as MeasurementKey] = { value: valueMm, sigma: plusMinusMm / SIGMAS_PER_RANGE };
  }
  return evidence;
}

export const measurementsOf = (
  readings: Readings,
  standingOf: (key: MeasurementKey) => Pick<Measurement, 'plusMinusMm' | 'source'>,
): Measurements =>
  byMeasurement((key): Measurement => {
    const [{ lengthM, heightM }, { plusMinusMm, source }] = [readings[key], standingOf(key)];
    return {
      valueMm: toTenths(1000 * lengthM),
      plusMinusMm: toTenths(plusMinusMm),
      source,
      ...(heightM === undefined ? {} : { tapeHeightMm: toTenths(1000 * heightM) }),
    };
  });

/** Ironing may move a tape, and meeting it again may fold the skin, though ever less. */
function withoutFolds(model: AnyBodyModel, met: MeasuredBody, goals: Goals): MeasuredBody {
  const firm = Object.fromEntries(Object.entries(goals).filter(([, { slackMm }]) => slackMm === 0));
  let result = met;
  for (let round = 0; round < MOST_IRONINGS && ironFolds(model, result.body.positionsM); round++) {
    const ironed = { body: result.body, readings: layTape(standOnFloor(result.body), model.template.sites) };
    const isStillMet = worstMissMm(ironed.readings, firm) < MOST_IRONED_MISS_MM;
    result = isStillMet ? ironed : customize(model.template, ironed.body, firm);
  }
  return result;
}

function solveAvatar(model: AnyBodyModel, person: Person, start?: Body, last?: Search) {
  const { template, shapeSpace, population } = model;
  const { estimates, maleShare } = infer(population, evidenceOf(person), person.sex);
  const valuesMm = byMeasurement((key) => person.known[key]?.valueMm ?? estimates[key].value);
  const build = { valuesMm, weightKg: estimates.weightKg.value, maleShare };
  const slack =
    (shapeSpace ? INFERRED_SLACK : INFERRED_SLACK_ON_TEMPLATE) + SLACK_PER_DOUBLING * Math.log2(excessOf(build));
  const goals = byMeasurement((key) => ({
    valueMm: valuesMm[key],
    slackMm: person.known[key] ? 0 : slack * estimates[key].sigma,
  }));
  const first = start ?? firstBody(model, build);
  if (!start) ironFolds(model, first.positionsM);
  const { search, ...met } = customize(template, first, goals, last);
  const { body, readings } = withoutFolds(model, met, goals);
  seatSpine(body, template.rig);
  const measurements = measurementsOf(
    readings,
    (key) => person.known[key] ?? { plusMinusMm: SIGMAS_PER_RANGE * estimates[key].sigma, source: 'inferred' },
  );
  return { avatar: { rig: template.rig, body, readings, measurements, maleShare }, search };
}

/**
 * The closest body that can be made; it checks nothing, where `checkedAvatar` does. `start` is a surface to begin from,
 * such as a scan's; without one, the likeliest body of the population is used.
 */
export const makeAvatar = (model: AnyBodyModel, person: Person, start?: Body): Avatar =>
  solveAvatar(model, person, start).avatar;

/** Like `makeAvatar`, but quicker for a run of small changes, as in one drag: each search starts from the last. */
export function followEdits(model: AnyBodyModel): (person: Person) => Avatar {
  let last: Search | undefined;
  return (person) => {
    const { avatar, search } = solveAvatar(model, person, undefined, last);
    last = search;
    return avatar;
  };
}
