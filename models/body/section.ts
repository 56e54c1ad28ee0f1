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

/** Andrew's monotone chain over the first `count` scratch points; returns their indices, anticlockwise. */
function convexHull(count: number): number[] {
  const order = new Int32Array(count);
  for (let index = 0; index < count; index++) {
    let slot = index;
    for (; slot > 0 && (us[order[slot - 1]] - us[index] || vs[order[slot - 1]] - vs[index]) > 0; slot--) {
      order[slot] = order[slot - 1];
    }
    order[slot] = index;
  }
  const hull: number[] = [];
  for (let half = 0; half < 2; half++) {
    const start = hull.length;
    for (let step = 0; step < count; step++) {
      const point = order[half ? count - 1 - step : step];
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
  let count = 0;
  for (let at = 0; at < edges.length; at += 2) {
    const a = 3 * edges[at];
    const b = 3 * edges[at + 1];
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
