// The surface that is being fitted: at rest, and in one frame's pose.
import type { Body } from '../../../models/body/body.ts';
import { forwardKinematics, posedJoints, skinPoints, TRANSFORM_STRIDE } from '../../../models/body/pose.ts';
import { bodyOfShape } from '../../../models/body/shape-space.ts';
import { JOINT_COUNT } from '../../../models/body/skeleton.ts';
import { smoothOverMesh, vertexNormals } from '../../../models/math/mesh.ts';
import { HINGES, hingeScrews, type PoseValues, poseOf } from './articulation.ts';
import type { FitModel } from './fit-model.ts';

/** What all frames share. */
export interface Shape {
  coefficients: Float64Array;
  /** For each sample, how far the surface lies outside what the coefficients give. */
  offsetsM: Float32Array;
  /** An even layer over the scalp, besides the offsets. It keeps hair from being taken for a large head. */
  hairM: number;
}

export interface RestSurface {
  body: Body;
  samplesM: Float32Array;
  normals: Float32Array;
  /** For each sample, the sum of the two principal curvatures: 1/r on a limb of radius r. */
  curvaturesPerM: Float32Array;
}

const SPREADING_PASSES = 8;

export const plainShape = (model: FitModel, coefficients: Float64Array): Shape => ({
  coefficients,
  offsetsM: new Float32Array(model.vertices.length),
  hairM: 0,
});

function addOffsets(model: FitModel, body: Body, offsetsM: Float32Array): void {
  const normals = smoothOverMesh(
    vertexNormals(body.positionsM, model.bodyModel.template.rig.triangles),
    3,
    model.adjacency,
    1,
  );
  const freedom = new Float32Array(model.owners.length).fill(2);
  for (const vertex of model.vertices) freedom[vertex] = 0;
  const spreadM = smoothOverMesh(
    Float32Array.from(model.owners, (owner) => offsetsM[owner]),
    1,
    model.adjacency,
    SPREADING_PASSES,
    freedom,
  );
  for (let at = 0; at < normals.length; at++) body.positionsM[at] += spreadM[Math.floor(at / 3)] * normals[at];
}

function curvaturesOf({ edges }: FitModel, samplesM: Float32Array, normals: Float32Array): Float32Array {
  const [turnsM, lengthsSqM] = [new Float32Array(samplesM.length / 3), new Float32Array(samplesM.length / 3)];
  for (let at = 0; at < edges.length; at += 2) {
    for (let axis = 0; axis < 3; axis++) {
      const apartM = samplesM[3 * edges[at] + axis] - samplesM[3 * edges[at + 1] + axis];
      const turn = normals[3 * edges[at] + axis] - normals[3 * edges[at + 1] + axis];
      for (let end = at; end < at + 2; end++) {
        turnsM[edges[end]] += apartM * turn;
        lengthsSqM[edges[end]] += apartM * apartM;
      }
    }
  }
  return turnsM.map((turnM, sample) => (2 * turnM) / lengthsSqM[sample]);
}

export function restSurfaceOf(model: FitModel, { coefficients, offsetsM, hairM }: Shape): RestSurface {
  const body = bodyOfShape(model.bodyModel.shapeSpace, coefficients);
  const outsideM = offsetsM.map((offsetM, sample) => offsetM + hairM * model.hairShares[sample]);
  if (outsideM.some((offsetM) => offsetM !== 0)) addOffsets(model, body, outsideM);
  const [samplesM, normals] = [
    body.positionsM,
    vertexNormals(body.positionsM, model.bodyModel.template.rig.triangles),
  ].map((packedXyz) =>
    new Float32Array(3 * model.vertices.length).map(
      (_, at) => packedXyz[3 * model.vertices[Math.floor(at / 3)] + (at % 3)],
    ),
  );
  return { body, samplesM, normals, curvaturesPerM: curvaturesOf(model, samplesM, normals) };
}

/** Reused from frame to frame. */
export class PosedSurface {
  curvaturesPerM: Float32Array = new Float32Array();
  readonly samplesM: Float32Array;
  readonly normals: Float32Array;
  /** The cosine of the angle between each normal and the way to the sensor. */
  readonly facing: Float32Array;
  readonly transforms = new Float64Array(TRANSFORM_STRIDE * JOINT_COUNT);
  readonly screws = new Float64Array(6 * HINGES.length);
  private readonly axes = new Float64Array(3 * HINGES.length);

  constructor(readonly model: FitModel) {
    this.samplesM = new Float32Array(3 * model.vertices.length);
    this.normals = new Float32Array(3 * model.vertices.length);
    this.facing = new Float32Array(model.vertices.length);
  }

  place(rest: RestSurface, values: PoseValues, sensorHeightM: number): this {
    const { samplesM, normals, transforms, facing } = this;
    this.curvaturesPerM = rest.curvaturesPerM;
    forwardKinematics(rest.body.jointsM, poseOf(values, this.axes), transforms);
    hingeScrews(this.axes, transforms, posedJoints(rest.body.jointsM, transforms), this.screws);
    skinPoints(rest.samplesM, this.model.skin, transforms, samplesM);
    skinPoints(rest.normals, this.model.skin, transforms, normals, 0);
    for (let sample = 0, at = 0; sample < facing.length; sample++, at += 3) {
      const x = samplesM[at];
      const y = samplesM[at + 1] - sensorHeightM;
      const z = samplesM[at + 2];
      facing[sample] =
        -(normals[at] * x + normals[at + 1] * y + normals[at + 2] * z) / Math.sqrt(x * x + y * y + z * z);
    }
    return this;
  }
}
