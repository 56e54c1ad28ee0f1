// What moves under the skin: muscles that swell as a joint bends, and soft tissue that lags.
// Both are fields of position and joint weight alone, so whatever lies on the skin moves with it.
import type { Vector3 } from 'three';
import { INFLUENCES, jointAt, type Skin } from '../body/body.ts';
import { type Pose, rotationOf } from '../body/pose.ts';
import { JOINTS, jointIndex, SIDES } from '../body/skeleton.ts';
import { FORWARD } from '../math/axes.ts';
import { pointAt } from '../math/mesh.ts';
import { smoothstep } from '../math/scalar.ts';

export interface LivePose extends Pose {
  /** Packed xyz: how far each of `TISSUES` lags, in its joint's frame. */
  tissueM?: Float64Array;
}

interface Muscle {
  from: string;
  to: string;
  segment: string;
  /** 1 on the front of the limb, -1 on the back. */
  facing: number;
  /** Where the belly lies, as a share of the bone. */
  belly: number;
  /** The share by which the limb's radius grows there at full bend. */
  swell: number;
  bentBy: string;
  fullBendRad: number;
}

const MUSCLES: Muscle[] = SIDES.flatMap((side) =>
  [
    { from: 'shoulder', to: 'elbow', segment: 'upperarm', facing: 1, belly: 0.58, swell: 0.2, fullBendRad: 2.2 },
    { from: 'hip', to: 'knee', segment: 'thigh', facing: 1, belly: 0.55, swell: 0.06, fullBendRad: 2 },
    { from: 'knee', to: 'ankle', segment: 'calf', facing: -1, belly: 0.32, swell: 0.07, fullBendRad: 0.6 },
  ].map(({ from, to, segment, ...rest }) => ({
    ...rest,
    from: `${side}_${from}`,
    to: `${side}_${to}`,
    segment: `${side}_${segment}`,
    bentBy: `${side}_${to}`,
  })),
);

/** `lean` is how far from the joint a lean body's skin lies, in hip heights: only what lies further out is soft. */
export const TISSUES = [
  { joint: 'vl3', facing: 1, lean: 0.13, rise: 0, spread: 0.16, hertz: 3.4 },
  { joint: 'vt6', facing: 1, lean: 0.15, rise: -0.03, spread: 0.11, hertz: 4 },
  { joint: 'HumanoidRoot', facing: -1, lean: 0.08, rise: -0.02, spread: 0.14, hertz: 4.6 },
];
const TRUNK = ['pelvis', 'abdomen', 'chest', 'l_thigh', 'r_thigh'];
const SOFT_DEPTH = 0.12;

/** The vertices that a field moves, and for each its offset or its softness. */
interface Field {
  vertices: number[];
  values: number[];
}

export class Flesh {
  private readonly muscles: Field[];
  private readonly tissues: Field[];

  constructor(jointsM: Float32Array, positionsM: Float32Array, { skinJoints, skinWeights }: Skin) {
    const fieldOn = (segments: string[], valuesAt: (pointM: Vector3, share: number) => number[]): Field => {
      const isInside = JOINTS.map(({ segment }) => segments.includes(segment));
      const field: Field = { vertices: [], values: [] };
      for (let vertex = 0; vertex < positionsM.length / 3; vertex++) {
        let share = 0;
        for (let slot = INFLUENCES * vertex; slot < INFLUENCES * (vertex + 1); slot++) {
          if (isInside[skinJoints[slot]]) share += skinWeights[slot];
        }
        const values = share > 0 ? valuesAt(pointAt(positionsM, vertex), share) : [];
        if (!values.some((value) => value !== 0)) continue;
        field.vertices.push(vertex);
        field.values.push(...values);
      }
      return field;
    };
    this.muscles = MUSCLES.map(({ from, to, segment, facing, belly, swell }) => {
      const startM = jointAt({ jointsM }, from);
      const bone = jointAt({ jointsM }, to).sub(startM);
      return fieldOn([segment], (pointM, share) => {
        const along = pointM.sub(startM).dot(bone) / bone.lengthSq();
        const outM = pointM.projectOnPlane(bone);
        const onBelly = smoothstep(0.36, 0, Math.abs(along - belly));
        const onSide = smoothstep(-0.2, 1, facing * Math.cos(outM.angleTo(FORWARD)));
        return outM.multiplyScalar(swell * share * onBelly * onSide).toArray();
      });
    });
    const hipHeightM = jointAt({ jointsM }, 'l_hip').y;
    this.tissues = TISSUES.map(({ joint, facing, lean, rise, spread }) => {
      const siteM = jointAt({ jointsM }, joint);
      return fieldOn(TRUNK, (pointM, share) => {
        const { y, z } = pointM.sub(siteM).divideScalar(hipHeightM);
        return [share * smoothstep(lean, lean + SOFT_DEPTH, facing * z) * smoothstep(spread, 0, Math.abs(y - rise))];
      });
    });
  }

  /** Adds the flesh's movement to positions in the standard pose. */
  displace(pose: LivePose, positionsM: Float32Array): void {
    this.muscles.forEach(({ vertices, values }, index) => {
      const { bentBy, fullBendRad } = MUSCLES[index];
      const bendRad = 2 * Math.acos(Math.min(1, Math.abs(rotationOf(pose, jointIndex(bentBy)).w)));
      const effort = smoothstep(0, fullBendRad, bendRad);
      for (let at = 0; at < vertices.length; at++) {
        for (let axis = 0; axis < 3; axis++) positionsM[3 * vertices[at] + axis] += effort * values[3 * at + axis];
      }
    });
    const { tissueM } = pose;
    if (!tissueM) return;
    this.tissues.forEach(({ vertices, values }, index) => {
      for (let at = 0; at < vertices.length; at++) {
        for (let axis = 0; axis < 3; axis++)
          positionsM[3 * vertices[at] + axis] += values[at] * tissueM[3 * index + axis];
      }
    });
  }
}
