// A smooth layer of fat, for bodies heavier than the shape space or the template can show without creasing.
import { Vector3 } from 'three';
import { blurInSpace } from '../math/blur.ts';
import { vertexNormals } from '../math/mesh.ts';
import { type Body, cloneBody, heightRangeM, type Rig, shareCarriedBy } from './body.ts';
import type { Millimetres } from './measurements.ts';
import type { SurfaceField } from './surface-fields.ts';
import { layTape } from './tape.ts';
import type { TapeSites } from './tape-sites.ts';

const FLESH_KEYS = [
  'neckGirth',
  'chestGirth',
  'waistGirth',
  'hipGirth',
  'thighGirth',
  'calfGirth',
  'upperArmGirth',
  'forearmGirth',
] as const;

export interface Flesh {
  /** Packed xyz: how each vertex moves for a metre of fat. They shorten in hollows, so that those do not fold. */
  directions: Float32Array;
  /** For each of `FLESH_KEYS`, how much of its thickness each vertex takes. */
  shares: Float32Array[];
}

/** A share of stature. */
const BLUR_REACH = 0.072;
/** Fat gathers on the front of the trunk more than on the back, and hangs. */
const FORWARD_BIAS = { chest: 0.3, waist: 0.5 };
const SAG = 0.4;
const ROUNDS = 2;

export function findFlesh(body: Body, rig: Rig, fields: SurfaceField[]): Flesh {
  const head = shareCarriedBy(rig, 'skullbase');
  const shares = FLESH_KEYS.map((key) => {
    const dense = new Float32Array(head.length);
    for (const field of fields.filter((each) => each.key === key))
      for (const [index, vertex] of field.vertices.entries()) dense[vertex] += Math.sqrt(field.shares[index]);
    return dense;
  });
  head.forEach((headShare, vertex) => {
    const total = shares.reduce((sum, dense) => sum + dense[vertex], 0);
    for (const dense of shares) dense[vertex] *= (1 - headShare) / Math.max(1, total);
  });
  const directions = vertexNormals(body.positionsM, rig.triangles);
  const [xs, ys, zs] = [0, 1, 2].map((axis) => head.map((_, vertex) => directions[3 * vertex + axis]));
  blurInSpace(body.positionsM, rig.triangles, [xs, ys, zs, ...shares], BLUR_REACH * heightRangeM(body.positionsM)[1]);

  const [, chest, waist, hips, thighs] = shares;
  for (let vertex = 0; vertex < head.length; vertex++) {
    const way = new Vector3(xs[vertex], ys[vertex], zs[vertex]);
    way.multiplyScalar(1.1 / Math.hypot(way.length(), 0.45));
    // The crotch keeps its height, which the inseam sets, and the small of the back does not close up.
    way.y *= 0.8 * (1 - waist[vertex] - hips[vertex] - thighs[vertex]);
    way.y -= SAG * (waist[vertex] + chest[vertex] / 2) * Math.max(0, way.z) ** 2;
    way.z += (FORWARD_BIAS.chest * chest[vertex] + FORWARD_BIAS.waist * waist[vertex]) * way.z ** 2;
    way.toArray(directions, 3 * vertex);
  }
  return { directions, shares };
}

function thicken(fromM: Float32Array, { directions, shares }: Flesh, depthsM: number[], out: Float32Array): void {
  const totalsM = new Float32Array(out.length / 3);
  shares.forEach((dense, part) => {
    const depthM = depthsM[part];
    for (let vertex = 0; vertex < totalsM.length; vertex++) totalsM[vertex] += depthM * dense[vertex];
  });
  for (let vertex = 0, at = 0; at < out.length; vertex++, at += 3) {
    out[at] = fromM[at] + moveShortOfMidplane(fromM[at], totalsM[vertex] * directions[at]);
    out[at + 1] = fromM[at + 1] + totalsM[vertex] * directions[at + 1];
    out[at + 2] = fromM[at + 2] + totalsM[vertex] * directions[at + 2];
  }
}

/** Thighs that meet flatten against each other instead of passing through. */
const moveShortOfMidplane = (xM: number, moveM: number): number => (moveM * xM < 0 ? moveM / (1 - moveM / xM) : moveM);

/** A copy of `body` with enough fat to come near each girth that it falls short of. */
export function addFlesh({ flesh, sites }: { flesh: Flesh; sites: TapeSites }, body: Body, wanted: Millimetres): Body {
  const fleshed = cloneBody(body);
  let depthsM = FLESH_KEYS.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const readings = layTape(fleshed, sites);
    depthsM = FLESH_KEYS.map((key, part) =>
      Math.max(0, depthsM[part] + (wanted[key] / 1000 - readings[key].lengthM) / (2 * Math.PI)),
    );
    thicken(body.positionsM, flesh, depthsM, fleshed.positionsM);
  }
  return fleshed;
}
