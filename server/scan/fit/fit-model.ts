// The body model, rearranged once for fitting.
import { INFLUENCES, influencesAt, jointAt, packSkin, type Skin, segmentsOf } from '../../../models/body/body.ts';
import type { BodyModel } from '../../../models/body/body-model.ts';
import { isCarriedBy, JOINT_COUNT, SEGMENTS, SIDES } from '../../../models/body/skeleton.ts';
import { scalpShares } from '../../../models/looks/scalp.ts';
import { type Adjacency, adjacencyOf, best, pointAt } from '../../../models/math/mesh.ts';
import { HINGES } from './articulation.ts';
import { type Samples, spreadSamples } from './samples.ts';

export type Region = 'trunk' | 'face' | 'scalp' | 'neck' | 'arm' | 'hand' | 'finger' | 'leg' | 'shin' | 'foot';

export interface FitModel extends Samples {
  bodyModel: BodyModel;
  adjacency: Adjacency;
  modeCount: number;
  skin: Skin;
  regions: Region[];
  /** For each sample, from 0 on bare skin to 1 where hair grows thickest. */
  hairShares: Float32Array;
  /** The first samples are under the left heel, the left ball, the right heel and the right ball. */
  soleCount: number;
  /** For each sample and then each joint, three rows (x, y, z) of one value a mode. */
  modesM: Float32Array;
  /** Sample s is moved by `hinges[hingeStarts[s]]` up to `hinges[hingeStarts[s + 1]]`, each by its share. */
  hingeStarts: Uint32Array;
  hinges: Uint8Array;
  hingeShares: Float32Array;
}

const SAMPLE_SPACING_M = 0.019;
// biome-ignore format: a table
const REGIONS: [RegExp, Region][] = [
  [/head/, 'face'], [/neck/, 'neck'], [/arm/, 'arm'], [/thigh/, 'leg'], [/calf/, 'shin'], [/foot|toes/, 'foot'], [/hand/, 'hand'], [/thumb|index|middle|ring|pinky/, 'finger'],
];

function findSoles({ template: { body, sites } }: BodyModel): number[] {
  return SIDES.flatMap((side) =>
    [jointAt(body, `${side}_ankle`), jointAt(body, `${side}_metatarsal`)].map((jointM) =>
      best(sites[side].foot, (vertex) => {
        const point = pointAt(body.positionsM, vertex);
        return -point.y - 0.1 * Math.hypot(point.x - jointM.x, point.z - jointM.z);
      }),
    ),
  );
}

function findRegions({ template: { rig } }: BodyModel, vertices: Uint32Array, hairShares: Float32Array): Region[] {
  const segments = segmentsOf(rig);
  return Array.from(vertices, (vertex, sample) =>
    hairShares[sample] > 0.3
      ? 'scalp'
      : (REGIONS.find(([pattern]) => pattern.test(SEGMENTS[segments[vertex]]))?.[1] ?? 'trunk'),
  );
}

function gatherModes({ shapeSpace: { meanM, modes, modeStepsM } }: BodyModel, vertices: Uint32Array): Float32Array {
  const firstJoint = meanM.length / 3 - JOINT_COUNT;
  const points = [...vertices, ...Array.from({ length: JOINT_COUNT }, (_, joint) => firstJoint + joint)];
  const gatheredM = new Float32Array(3 * points.length * modeStepsM.length);
  modeStepsM.forEach((stepM, mode) => {
    for (let row = 0; row < 3 * points.length; row++) {
      gatheredM[row * modeStepsM.length + mode] =
        stepM * modes[mode * meanM.length + 3 * points[Math.floor(row / 3)] + (row % 3)];
    }
  });
  return gatheredM;
}

function listHinges({ skinJoints, skinWeights }: Skin): Pick<FitModel, 'hingeStarts' | 'hinges' | 'hingeShares'> {
  const [starts, hinges, shares]: number[][] = [[0], [], []];
  for (let first = 0; first < skinJoints.length; first += INFLUENCES) {
    HINGES.forEach(({ joint }, hinge) => {
      let share = 0;
      for (let at = first; at < first + INFLUENCES; at++)
        if (isCarriedBy(skinJoints[at], joint)) share += skinWeights[at];
      if (share < 0.01) return;
      hinges.push(hinge);
      shares.push(share);
    });
    starts.push(hinges.length);
  }
  return {
    hingeStarts: Uint32Array.from(starts),
    hinges: Uint8Array.from(hinges),
    hingeShares: Float32Array.from(shares),
  };
}

export function prepareFitModel(bodyModel: BodyModel): FitModel {
  const { body, rig } = bodyModel.template;
  const adjacency = adjacencyOf(rig.triangles, body.positionsM.length / 3);
  const soles = findSoles(bodyModel);
  const samples = spreadSamples(body, rig, adjacency, SAMPLE_SPACING_M, soles);
  const scalp = scalpShares(body, rig);
  const hairShares = Float32Array.from(samples.vertices, (vertex) => scalp[vertex]);
  const skin = packSkin(samples.vertices.length, (sample) => influencesAt(rig, samples.vertices[sample]));
  return {
    ...samples,
    ...listHinges(skin),
    bodyModel,
    adjacency,
    modeCount: bodyModel.shapeSpace.modeStepsM.length,
    skin,
    regions: findRegions(bodyModel, samples.vertices, hairShares),
    hairShares,
    soleCount: soles.length,
    modesM: gatherModes(bodyModel, samples.vertices),
  };
}
