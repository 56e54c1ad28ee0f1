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
  /** How far the sensor's outline lies outside the true one. Sensors differ, so the fit finds it. */
  outlinePx: number;
}

export interface RestSurface {
  body: Body;
  samplesM: Float32Array;
  normals: Float32Array;
}

const SPREADING_PASSES = 8;

export const plainShape = (model: FitModel, coefficients: Float64Array): Shape => ({
  coefficients,
  offsetsM: new Float32Array(model.vertices.length),
  outlinePx: 0,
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

export function restSurfaceOf(model: FitModel, { coefficients, offsetsM }: Shape): RestSurface {
  const body = bodyOfShape(model.bodyModel.shapeSpace, coefficients);
  if (offsetsM.some((offsetM) => offsetM !== 0)) addOffsets(model, body, offsetsM);
  const atSamples = (packedXyz: Float32Array): Float32Array =>
    new Float32Array(3 * model.vertices.length).map(
      (_, at) => packedXyz[3 * model.vertices[Math.floor(at / 3)] + (at % 3)],
    );
  return {
    body,
    samplesM: atSamples(body.positionsM),
    normals: atSamples(vertexNormals(body.positionsM, model.bodyModel.template.rig.triangles)),
  };
}

/** Reused from frame to frame. */
export class PosedSurface {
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
