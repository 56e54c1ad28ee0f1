import { Box2, Vector2, type Vector3 } from 'three';
import { LEFT } from '../math/axes.ts';
import { convexHull } from '../math/convex-hull.ts';

/** The convex hull of a plane's cut through the skin, which is where a taut tape lies. */
export interface Section {
  girthM: number;
  /** Extent along the plane's first axis: X, for a level cut. */
  breadthM: number;
  centreM: Vector3;
  /** The hull's corners as packed xyz, worked out only when asked for. */
  outlineM(): Float32Array;
}

/** Rounding may put a cut a hair beyond the range that it was meant to keep to. */
const RANGE_MARGIN_M = 1e-6;
/** Reused, and grown as needed: the edges near a cut, and where they cross its plane, on the plane's two axes. */
const scratch = { edges: new Uint32Array(), us: new Float64Array(), vs: new Float64Array() };

/** For several cuts from `fromM` to `toM`: it sifts the edges once. Each result is exactly `cutSection`'s. */
export function cutterWithin(
  positionsM: Float32Array,
  edges: Uint32Array,
  normal: Vector3,
  fromM: number,
  toM: number,
): (offsetM: number) => Section {
  if (scratch.edges.length < edges.length) scratch.edges = new Uint32Array(edges.length);
  const kept = scratch.edges;
  const [lowM, highM] = [Math.min(fromM, toM) - RANGE_MARGIN_M, Math.max(fromM, toM) + RANGE_MARGIN_M];
  const { x: nx, y: ny, z: nz } = normal;
  const offsetOf = (at: number): number =>
    ny === 1 ? positionsM[at + 1] : nx * positionsM[at] + ny * positionsM[at + 1] + nz * positionsM[at + 2];
  let count = 0;
  for (let at = 0; at < edges.length; at += 2) {
    const aM = offsetOf(3 * edges[at]);
    const bM = offsetOf(3 * edges[at + 1]);
    if ((aM < lowM && bM < lowM) || (aM > highM && bM > highM)) continue;
    kept[count++] = edges[at];
    kept[count++] = edges[at + 1];
  }
  const near = kept.slice(0, count);
  return (offsetM) => cutSection(positionsM, near, normal, offsetM);
}

/** Cuts `edges` (vertex pairs) with the plane of points p where normal · p = offsetM. */
export function cutSection(positionsM: Float32Array, edges: Uint32Array, normal: Vector3, offsetM: number): Section {
  if (scratch.us.length < edges.length / 2) [scratch.us, scratch.vs] = [0, 1].map(() => new Float64Array(edges.length));
  const { us, vs } = scratch;
  const uAxis = LEFT.clone().projectOnPlane(normal).normalize();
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

  const hull = convexHull(us, vs, count);
  const cornersM: number[] = [];
  const box = new Box2();
  const corner = new Vector2();
  let girthM = 0;
  let previous = hull[hull.length - 1];
  for (const point of hull) {
    girthM += Math.sqrt((us[point] - us[previous]) ** 2 + (vs[point] - vs[previous]) ** 2);
    box.expandByPoint(corner.set(us[point], vs[point]));
    cornersM.push(us[point], vs[point]);
    previous = point;
  }
  const inSpace = ({ x: u, y: v }: Vector2): Vector3 =>
    normal.clone().multiplyScalar(offsetM).addScaledVector(uAxis, u).addScaledVector(vAxis, v);
  return {
    girthM,
    breadthM: box.getSize(corner).x,
    centreM: inSpace(box.getCenter(corner)),
    outlineM: () => Float32Array.from(hull.flatMap((_, at) => inSpace(corner.fromArray(cornersM, 2 * at)).toArray())),
  };
}
