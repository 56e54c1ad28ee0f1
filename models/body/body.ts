import type { Vector3 } from 'three';
import { pointAt } from '../math/mesh.ts';
import { isCarriedBy, JOINT_COUNT, JOINTS, jointIndex, SEGMENTS } from './skeleton.ts';

export const INFLUENCES = 4;

/** `INFLUENCES` joints and weights a vertex, heaviest first, summing to 1. */
export interface Skin {
  skinJoints: Uint8Array;
  skinWeights: Float32Array;
}

/** What all bodies made from one template share. */
export interface Rig extends Skin {
  triangles: Uint32Array;
}

/** Skin and skeleton as packed xyz: Y up, facing +Z, left at +X, origin on the floor between the feet. */
export interface Body {
  positionsM: Float32Array;
  jointsM: Float32Array;
}

export const cloneBody = (body: Body): Body => ({ positionsM: body.positionsM.slice(), jointsM: body.jointsM.slice() });

export const jointAt = (body: Pick<Body, 'jointsM'>, name: string): Vector3 => pointAt(body.jointsM, jointIndex(name));

export function heightRangeM(positionsM: Float32Array): [lowest: number, highest: number] {
  let lowest = Infinity;
  let highest = -Infinity;
  for (let at = 1; at < positionsM.length; at += 3) {
    if (positionsM[at] < lowest) lowest = positionsM[at];
    if (positionsM[at] > highest) highest = positionsM[at];
  }
  return [lowest, highest];
}

/** A copy of a body that stands on the floor. */
export function scaledTo({ positionsM, jointsM }: Body, statureM: number): Body {
  const scale = statureM / heightRangeM(positionsM)[1];
  return { positionsM: positionsM.map((partM) => partM * scale), jointsM: jointsM.map((partM) => partM * scale) };
}

/** Shifts the body in place so that its soles touch the floor with the origin between its ankles. */
export function standOnFloor(body: Body): Body {
  const { x, z } = jointAt(body, 'l_ankle').lerp(jointAt(body, 'r_ankle'), 0.5);
  const y = heightRangeM(body.positionsM)[0];
  for (const points of [body.positionsM, body.jointsM]) {
    for (let at = 0; at < points.length; at += 3) {
      points[at] -= x;
      points[at + 1] -= y;
      points[at + 2] -= z;
    }
  }
  return body;
}

/** For each vertex, the share of its weight on the named joint and on all that it carries. */
export function shareCarriedBy({ skinJoints, skinWeights }: Skin, jointName: string): Float32Array {
  const carried = JOINTS.map((_, joint) => isCarriedBy(joint, jointIndex(jointName)));
  const shares = new Float32Array(skinJoints.length / INFLUENCES);
  for (let vertex = 0; vertex < shares.length; vertex++) {
    for (let at = INFLUENCES * vertex; at < INFLUENCES * (vertex + 1) && skinWeights[at] > 0; at++)
      if (carried[skinJoints[at]]) shares[vertex] += skinWeights[at];
  }
  return shares;
}

/** For each vertex, its index in `SEGMENTS`: that of its heaviest joint. */
export function segmentsOf({ skinJoints }: Skin): Uint8Array {
  const segmentOfJoint = JOINTS.map((joint) => SEGMENTS.indexOf(joint.segment));
  return new Uint8Array(skinJoints.length / INFLUENCES).map((_, v) => segmentOfJoint[skinJoints[INFLUENCES * v]]);
}

/** Keeps each vertex's heaviest joints. `influencesOf` lists [joint, weight] pairs, in which a joint may repeat. */
export function packSkin(vertexCount: number, influencesOf: (vertex: number) => [number, number][]): Skin {
  const skinJoints = new Uint8Array(INFLUENCES * vertexCount);
  const skinWeights = new Float32Array(INFLUENCES * vertexCount);
  const totals = new Float64Array(JOINT_COUNT);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const joints: number[] = [];
    for (const [joint, weight] of influencesOf(vertex)) {
      if (!(weight > 0)) continue;
      if (totals[joint] === 0) joints.push(joint);
      totals[joint] += weight;
    }
    const heaviest = joints.sort((a, b) => totals[b] - totals[a]).slice(0, INFLUENCES);
    const sum = heaviest.reduce((total, joint) => total + totals[joint], 0);
    heaviest.forEach((joint, slot) => {
      skinJoints[INFLUENCES * vertex + slot] = joint;
      skinWeights[INFLUENCES * vertex + slot] = totals[joint] / sum;
    });
    for (const joint of joints) totals[joint] = 0;
  }
  return { skinJoints, skinWeights };
}

/** A vertex's [joint, weight] pairs, scaled by `share`. */
export function influencesAt({ skinJoints, skinWeights }: Skin, vertex: number, share = 1): [number, number][] {
  const at = INFLUENCES * vertex;
  return Array.from({ length: INFLUENCES }, (_, slot) => [skinJoints[at + slot], share * skinWeights[at + slot]]);
}
