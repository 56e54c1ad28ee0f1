import { Vector3 } from 'three';

/** The convex hull of a plane's cut through the skin, which is where a taut tape lies. */
export interface Section {
  girthM: number;
  /** Extent along the plane's first axis: X, for a level cut. */
  breadthM: number;
  centreM: Vector3;
  /** The hull's corners as packed xyz, worked out only when asked for. */
  outlineM(): Float32Array;
}

let us = new Float64Array(512);
let vs = new Float64Array(512);
const X_AXIS = new Vector3(1, 0, 0);

const SHELL_GAPS = [301, 57, 13, 4, 1];

/** Shell's sort, by u and then v. For a hundred points it is several times quicker than sorting with a callback. */
function sortPoints(count: number): void {
  for (const gap of SHELL_GAPS) {
    for (let index = gap; index < count; index++) {
      const u = us[index];
      const v = vs[index];
      let slot = index;
      for (; slot >= gap && (us[slot - gap] > u || (us[slot - gap] === u && vs[slot - gap] > v)); slot -= gap) {
        us[slot] = us[slot - gap];
        vs[slot] = vs[slot - gap];
      }
      us[slot] = u;
      vs[slot] = v;
    }
  }
}

/** Andrew's monotone chain over the first `count` scratch points; returns their indices, anticlockwise. */
function convexHull(count: number): number[] {
  sortPoints(count);
  const hull: number[] = [];
  for (let half = 0; half < 2; half++) {
    const start = hull.length;
    for (let step = 0; step < count; step++) {
      const point = half ? count - 1 - step : step;
      while (hull.length >= start + 2) {
        const a = hull[hull.length - 2];
        const b = hull[hull.length - 1];
        if ((us[b] - us[a]) * (vs[point] - vs[a]) - (vs[b] - vs[a]) * (us[point] - us[a]) > 0) break;
        hull.pop();
      }
      hull.push(point);
    }
    hull.pop();
  }
  return hull;
}

/** Cuts `edges` (vertex pairs) with the plane of points p where normal · p = offsetM. */
export function cutSection(positionsM: Float32Array, edges: Uint32Array, normal: Vector3, offsetM: number): Section {
  if (us.length < edges.length / 2) [us, vs] = [new Float64Array(edges.length), new Float64Array(edges.length)];
  const uAxis = X_AXIS.clone().projectOnPlane(normal).normalize();
  const vAxis = uAxis.clone().cross(normal);
  const { x: nx, y: ny, z: nz } = normal;
  const isLevel = ny === 1;
  let count = 0;
  for (let at = 0; at < edges.length; at += 2) {
    const a = 3 * edges[at];
    const b = 3 * edges[at + 1];
    if (isLevel && positionsM[a + 1] > offsetM === positionsM[b + 1] > offsetM) continue;
    const aboveA = nx * positionsM[a] + ny * positionsM[a + 1] + nz * positionsM[a + 2] - offsetM;
    const aboveB = nx * positionsM[b] + ny * positionsM[b + 1] + nz * positionsM[b + 2] - offsetM;
    if (aboveA > 0 === aboveB > 0) continue;
    const share = aboveA / (aboveA - aboveB);
    const x = positionsM[a] + share * (positionsM[b] - positionsM[a]);
    const y = positionsM[a + 1] + share * (positionsM[b + 1] - positionsM[a + 1]);
    const z = positionsM[a + 2] + share * (positionsM[b + 2] - positionsM[a + 2]);
    us[count] = uAxis.x * x + uAxis.y * y + uAxis.z * z;
    vs[count++] = vAxis.x * x + vAxis.y * y + vAxis.z * z;
  }

  const hull = convexHull(count);
  const hullU = hull.map((point) => us[point]);
  const hullV = hull.map((point) => vs[point]);
  let girthM = 0;
  for (let corner = 0, previous = hull.length - 1; corner < hull.length; previous = corner++) {
    girthM += Math.sqrt((hullU[corner] - hullU[previous]) ** 2 + (hullV[corner] - hullV[previous]) ** 2);
  }
  const inSpace = (u: number, v: number): Vector3 =>
    normal.clone().multiplyScalar(offsetM).addScaledVector(uAxis, u).addScaledVector(vAxis, v);
  const [leastU, mostU] = hull.length ? [Math.min(...hullU), Math.max(...hullU)] : [0, 0];
  return {
    girthM,
    breadthM: mostU - leastU,
    centreM: inSpace((leastU + mostU) / 2, hull.length ? (Math.min(...hullV) + Math.max(...hullV)) / 2 : 0),
    outlineM: () => Float32Array.from(hullU.flatMap((u, corner) => inSpace(u, hullV[corner]).toArray())),
  };
}
