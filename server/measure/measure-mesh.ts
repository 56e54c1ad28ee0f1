// Measures a standing body from any scanner: our model is fitted to it, put in the standard pose, and taped.
import { type Avatar, measurementsOf } from '../../models/body/avatar.ts';
import { type MeasurementKey, SIGMAS_PER_RANGE } from '../../models/body/measurements.ts';
import type { TriangleMesh } from '../../models/formats/triangle-mesh.ts';
import { InputError } from '../../models/input-error.ts';
import { readMeshFile } from '../formats/mesh-file.ts';
import { loadBodyModel } from '../load-model.ts';
import { prepareFitModel } from '../scan/fit/fit-model.ts';
import { cloudOf, NO_BODY, uprightCandidates } from './cloud.ts';
import { MeshFit } from './mesh-fit.ts';
import { layTailorsTape } from './tailors-tape.ts';

export interface MeasureOptions {
  /** For a mesh of no known unit. */
  statureMm?: number;
}
export type MeasuredMesh = Omit<Avatar, 'maleShare'>;

const LEAST_VERTICES = 100;
const TRIAL_STEPS = 4;
const COARSE_STEPS = 10;
const FINE_SCALES_M = [0.04, 0.03, 0.03, 0.02, 0.02, 0.02];
const DETAIL_STEPS = 3;
const LEAST_SHARE_TOUCHING = 0.8;
const MOST_MISS_M = 0.011;

/** A standard deviation, as a share of the value. Joints lie under the skin, so the mesh shows them less surely. */
function spreadOf(key: MeasurementKey): number {
  if (key === 'stature') return 0.002;
  if (/ankle|hand|armLength/i.test(key)) return 0.04;
  return /(chest|waist|hip)(Girth|Breadth)|shoulderHeight/i.test(key) ? 0.008 : 0.018;
}

/** Throws an `InputError` for a mesh that is not one standing person. */
export function measureMesh(mesh: TriangleMesh, { statureMm }: MeasureOptions = {}): MeasuredMesh {
  if (mesh.positions.length < 3 * LEAST_VERTICES)
    throw new InputError(`The mesh has ${mesh.positions.length / 3} vertices, which is too few for a body.`);
  const candidates = uprightCandidates(cloudOf(mesh), statureMm);
  const { template } = loadBodyModel();
  const model = prepareFitModel(loadBodyModel());
  const settle = (fit: MeshFit, steps: number): number =>
    Array.from({ length: steps }, () => fit.stepCoarsely())[steps - 1];
  const trials = candidates
    .map((cloud) => new MeshFit(model, cloud))
    .map((fit) => ({ fit, missM: settle(fit, TRIAL_STEPS) }));
  const [{ fit }] = trials.sort((a, b) => a.missM - b.missM);
  const missM = settle(fit, COARSE_STEPS);
  const touching = missM < MOST_MISS_M ? FINE_SCALES_M.map((scaleM) => fit.stepFinely(scaleM)) : [0];
  if (!(touching[touching.length - 1] >= LEAST_SHARE_TOUCHING)) throw new InputError(NO_BODY);
  for (let step = 0; step < DETAIL_STEPS; step++) fit.stepDetail(FINE_SCALES_M[FINE_SCALES_M.length - 1]);

  const body = fit.standardBody();
  const readings = layTailorsTape(body, template.sites, fit.unexplainedM());
  const measurements = measurementsOf(readings, (key) => ({
    plusMinusMm: SIGMAS_PER_RANGE * spreadOf(key) * 1000 * readings[key].lengthM,
    source: 'scanned',
  }));
  return { rig: template.rig, body, readings, measurements };
}

export const measureMeshFile = async (path: string, options?: MeasureOptions): Promise<MeasuredMesh> =>
  measureMesh(await readMeshFile(path), options);
