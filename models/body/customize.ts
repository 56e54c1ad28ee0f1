// Repeats the three steps until the tape agrees. Each pass starts afresh from the first body, so errors do not pile up.
import { dot, factorise, solve } from '../math/cholesky.ts';
import { clamp } from '../math/scalar.ts';
import { type Body, type Rig, standOnFloor } from './body.ts';
import { carrySurface } from './carry-surface.ts';
import { editSkeleton } from './edit-skeleton.ts';
import { editSurface } from './edit-surface.ts';
import { byMeasurement, MEASUREMENT_KEYS, type MeasurementKey } from './measurements.ts';
import type { SurfaceField } from './surface-fields.ts';
import { layTape, type Readings } from './tape.ts';
import type { TapeSites } from './tape-sites.ts';

/** What customization must know about a mesh, whatever body it is shaped as. */
export interface Customizable {
  rig: Rig;
  sites: TapeSites;
  fields: SurfaceField[];
}

export interface Goal {
  valueMm: number;
  /** 0 for a value that must be met. Otherwise how loosely it may be followed, to keep the body natural. */
  slackMm: number;
}
export type Goals = Partial<Record<MeasurementKey, Goal>>;

export interface MeasuredBody {
  body: Body;
  readings: Readings;
}

/** Where the search ended. A search for nearly the same goals is quicker from there. */
export interface Search {
  controls: Float64Array;
  response: Float64Array;
}

const COUNT = MEASUREMENT_KEYS.length;
const TOLERANCE_MM = 0.3;
const FIRM_SLACK_MM = 0.01;
const MOST_PASSES = 24;
const PASSES_BETWEEN_RESPONSES = 8;
const LARGEST_STEP = 0.25;
/** The usual size of a control, as the logarithm of its ratio. Slides and narrow bands show sooner than the rest. */
const CONTROL_SPREAD = MEASUREMENT_KEYS.map((key) => (/sleeve|inseam|natural|underbust/.test(key) ? 0.015 : 0.08));

/** `controls` holds the logarithm of each measurement's ratio. */
function deform({ rig, sites, fields }: Customizable, start: MeasuredBody, controls: Float64Array): MeasuredBody {
  const ratios = byMeasurement((_, index) => Math.exp(controls[index]));
  const carried = carrySurface(start.body, rig, editSkeleton(start.body, start.readings, ratios));
  const body = standOnFloor(editSurface(carried, fields, start.readings, ratios));
  return { body, readings: layTape(body, sites) };
}

const logLengths = (readings: Readings): Float64Array =>
  Float64Array.from(MEASUREMENT_KEYS, (key) => Math.log(readings[key].lengthM));

/** Row-major: how the logarithm of each measurement answers each control. */
export function measureResponse(
  mesh: Customizable,
  start: MeasuredBody,
  controls: Float64Array = new Float64Array(COUNT),
): Float64Array {
  const nudge = 0.01;
  const before = logLengths(deform(mesh, start, controls).readings);
  const response = new Float64Array(COUNT * COUNT);
  for (let control = 0; control < COUNT; control++) {
    const after = logLengths(deform(mesh, start, controls.with(control, controls[control] + nudge)).readings);
    for (let row = 0; row < COUNT; row++) response[row * COUNT + control] = (after[row] - before[row]) / nudge;
  }
  return response;
}

/** The Gauss-Newton step toward the goals, with each control drawn back toward no change. */
function stepToward(
  response: Float64Array,
  misses: Float64Array,
  weights: number[],
  controls: Float64Array,
): Float64Array {
  const normal = new Float64Array(COUNT * COUNT);
  const step = controls.map((control, index) => -control / CONTROL_SPREAD[index] ** 2);
  for (let a = 0; a < COUNT; a++) {
    normal[a * COUNT + a] = CONTROL_SPREAD[a] ** -2;
    for (let row = 0; row < COUNT; row++) {
      const weighted = weights[row] * response[row * COUNT + a];
      step[a] += weighted * misses[row];
      for (let b = 0; b <= a; b++) normal[a * COUNT + b] += weighted * response[row * COUNT + b];
    }
  }
  solve(factorise(normal, COUNT), step);
  const shortening = clamp(LARGEST_STEP / Math.max(...step.map(Math.abs)), 0, 1);
  return step.map((part) => part * shortening);
}

/** Broyden's update: corrects the response, in place, by what the last step really did. */
function learnFromStep(response: Float64Array, step: Float64Array, change: Float64Array): void {
  const lengthSq = dot(step, step) + 1e-8;
  for (let row = 0; row < COUNT; row++) {
    const slopes = response.subarray(row * COUNT, (row + 1) * COUNT);
    const surprise = (change[row] - dot(slopes, step)) / lengthSq;
    for (let control = 0; control < COUNT; control++) slopes[control] += surprise * step[control];
  }
}

/** Among the goals that must be met. */
export const worstMissMm = (readings: Readings, goals: Goals): number =>
  Math.max(
    ...MEASUREMENT_KEYS.map((key) =>
      goals[key]?.slackMm === 0 ? Math.abs(goals[key].valueMm - 1000 * readings[key].lengthM) : 0,
    ),
  );

/** Returns the closest body found; goals that conflict stay unmet, which its readings show. */
export function customize(
  template: Customizable & { response: Float64Array },
  startBody: Body,
  goals: Goals,
  last?: Search,
): MeasuredBody & { search: Search } {
  const start = { body: startBody, readings: layTape(startBody, template.sites) };
  const wanted = MEASUREMENT_KEYS.map((key) => goals[key]);
  const weights = wanted.map((goal) => (goal ? (goal.valueMm / (goal.slackMm || FIRM_SLACK_MM)) ** 2 : 0));
  const missOf = ({ readings }: MeasuredBody): number => worstMissMm(readings, goals);

  let response: Float64Array = (last ?? template).response.slice();
  const controls = last?.controls.slice() ?? new Float64Array(COUNT);
  let current = last ? deform(template, start, controls) : start;
  let closest = { ...current, controls: controls.slice() };
  // The loose goals need two steps from afar, and the first step is tried whatever the firm ones say.
  const leastPasses = last ? 1 : 2;
  for (let pass = 1; pass <= MOST_PASSES; pass++) {
    if (pass % PASSES_BETWEEN_RESPONSES === 0) response = measureResponse(template, start, controls);
    const before = logLengths(current.readings);
    const misses = before.map((length, row) => (wanted[row] ? Math.log(wanted[row].valueMm / 1000) - length : 0));
    const step = stepToward(response, misses, weights, controls);
    for (let control = 0; control < COUNT; control++) controls[control] += step[control];
    current = deform(template, start, controls);
    const change = logLengths(current.readings).map((length, row) => length - before[row]);
    // Goals far out of reach can push the skin off a tape's site.
    if (!change.every(Number.isFinite)) break;
    if (pass <= leastPasses || missOf(current) < missOf(closest)) closest = { ...current, controls: controls.slice() };
    if (pass >= leastPasses && missOf(closest) < TOLERANCE_MM) break;
    learnFromStep(response, step, change);
  }
  return { body: closest.body, readings: closest.readings, search: { controls: closest.controls, response } };
}
