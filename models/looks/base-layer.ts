// The close T-shirt and leggings that an avatar always wears on screen. They have no size, and say nothing of fit.
import { type Body, heightRangeM, INFLUENCES, jointAt, type Rig, shareCarriedBy } from '../body/body.ts';
import { armDirection } from '../body/standard-pose.ts';
import { adjacencyOf, pointAt, smoothOverMesh, trianglesShown, vertexNormals } from '../math/mesh.ts';
import { lerp, smoothstep } from '../math/scalar.ts';
import { placeAttachment, rigOfAttachment } from './attachment.ts';
import { spanChest } from './chest.ts';
import { cutFromSkin } from './cut-from-skin.ts';

export interface RiggedMesh {
  positionsM: Float32Array;
  rig: Rig;
}

export interface BaseLayer {
  top: RiggedMesh;
  bottom: RiggedMesh;
  /** The skin that still shows. */
  bare: RiggedMesh;
}

/** What is worn over the base layer. */
export interface Covering {
  hasTop: boolean;
  hasBottom: boolean;
  /** 1 for each vertex of skin that no one can see. */
  skin: Uint8Array;
  /** For each vertex, how far to sink the skin, so that it cannot show between two particles of the cloth on it. */
  sinkingM: Float32Array;
}

export const BASE_COLOURS = { top: '#dfe6e8', bottom: '#70757d' };

const SMOOTHING_PASSES = 30;
const HEM_WIDTH_M = 0.03;
const THICKNESS_M = { alone: { top: 0.006, bottom: 0.0025 }, underClothes: { top: 0.0018, bottom: 0.0006 } };

/** For each vertex, roughly how many metres inside each garment's hem it lies. */
function coverOf(body: Body, rig: Rig, covering?: Covering): Record<'top' | 'bottom', Float32Array> {
  const statureM = heightRangeM(body.positionsM)[1];
  const arms = { l: shareCarriedBy(rig, 'l_shoulder'), r: shareCarriedBy(rig, 'r_shoulder') };
  const [neckM, rootM] = [jointAt(body, 'vc7'), jointAt(body, 'HumanoidRoot')];
  // Under a skirt or trousers the leggings become shorts.
  const [ankleM, kneeM] = [jointAt(body, 'l_ankle').y, jointAt(body, 'l_knee').y];
  const cuffM = covering?.hasBottom ? lerp(kneeM, rootM.y, 0.45) : lerp(ankleM, kneeM, 0.16);
  const sleeveM = jointAt(body, 'l_shoulder').lerp(jointAt(body, 'l_elbow'), 0.55).dot(armDirection('l'));
  const [top, bottom] = [new Float32Array(arms.l.length), new Float32Array(arms.l.length)];
  for (let vertex = 0; vertex < top.length; vertex++) {
    const point = pointAt(body.positionsM, vertex);
    const isArm = arms.l[vertex] + arms.r[vertex] > 0.5;
    const lowerHemM = isArm
      ? sleeveM - point.dot(armDirection(point.x > 0 ? 'l' : 'r'))
      : point.y - rootM.y - 0.03 * statureM;
    const necklineM = neckM.y - 0.016 * statureM - 0.075 * Math.tanh(8 * (point.z - neckM.z)) + 5 * point.x ** 2;
    top[vertex] = Math.min(lowerHemM, Math.min(necklineM, neckM.y + 0.03 * statureM) - point.y);
    bottom[vertex] = isArm ? -1 : Math.min(point.y - cuffM, rootM.y + 0.045 * statureM - point.y);
  }
  return { top: covering?.hasTop ? top.fill(-1) : top, bottom };
}

/** Smooths as cloth does: it spans hollows, but sinks into the skin only enough to lose small bumps. */
function bridgeHollows(positionsM: Float32Array, triangles: Uint32Array, freedom: Float32Array): void {
  const adjacency = adjacencyOf(triangles, freedom.length);
  const skinM = smoothOverMesh(positionsM, 3, adjacency, 10, freedom).slice();
  const normals = smoothOverMesh(vertexNormals(skinM, triangles), 3, adjacency, 2);
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    smoothOverMesh(positionsM, 3, adjacency, 1, freedom);
    for (let at = 0; at < positionsM.length; at += 3) {
      let outsideM = 0;
      for (let axis = at; axis < at + 3; axis++) outsideM += normals[axis] * (positionsM[axis] - skinM[axis]);
      for (let axis = at; axis < at + 3; axis++) positionsM[axis] = skinM[axis] + Math.max(0, outsideM) * normals[axis];
    }
  }
}

/** It lies flat on the skin at its hems, and wherever `pinned` is 1. */
function garmentOver(
  body: Body,
  rig: Rig,
  coverM: Float32Array,
  smoothNormals: Float32Array,
  thicknessM: number,
  pinned?: Float32Array,
): RiggedMesh {
  const cut = cutFromSkin(rig.triangles, coverM);
  const positionsM = placeAttachment(cut, body.positionsM);
  const count = positionsM.length / 3;
  const freedom = Float32Array.from({ length: count }, (_, vertex) => {
    const at = INFLUENCES * vertex;
    return cut.anchorWeights[at + 1] > 0 || pinned?.[cut.anchors[at]]
      ? 0
      : smoothstep(HEM_WIDTH_M, 3 * HEM_WIDTH_M, coverM[cut.anchors[at]]);
  });
  bridgeHollows(positionsM, cut.triangles, freedom);
  const cutRig = rigOfAttachment(cut, rig);
  if (freedom.some((share) => share > 0)) spanChest(body, positionsM, cutRig, freedom);
  // The slivers along a hem have normals of their own, which would fray it.
  const normals = placeAttachment(cut, smoothNormals);
  return { positionsM: positionsM.map((part, at) => part + thicknessM * normals[at]), rig: cutRig };
}

export function baseLayerFor(body: Body, rig: Rig, covering?: Covering): BaseLayer {
  const adjacency = adjacencyOf(rig.triangles, body.positionsM.length / 3);
  const cover = coverOf(body, rig, covering);
  const thicknessM = covering ? THICKNESS_M.underClothes : THICKNESS_M.alone;
  const uncovered = { ...rig, triangles: trianglesShown(rig.triangles, (vertex) => covering?.skin[vertex] === 1) };
  const isHidden = (vertex: number): boolean => Math.max(cover.top[vertex], cover.bottom[vertex]) > HEM_WIDTH_M / 6;
  const normals = smoothOverMesh(vertexNormals(body.positionsM, rig.triangles), 3, adjacency, 6);
  const positionsM = body.positionsM.map(
    (partM, at) => partM - (covering?.sinkingM[Math.floor(at / 3)] ?? 0) * normals[at],
  );
  const sunk = { ...body, positionsM };
  const pinned = covering?.sinkingM.map((sinkM) => Number(sinkM > 0));
  return {
    top: garmentOver(sunk, uncovered, cover.top, normals, thicknessM.top, pinned),
    bottom: garmentOver(
      sunk,
      uncovered,
      cover.bottom,
      normals,
      thicknessM.bottom,
      pinned?.map(() => 1),
    ),
    bare: { positionsM, rig: { ...rig, triangles: trianglesShown(uncovered.triangles, isHidden) } },
  };
}
