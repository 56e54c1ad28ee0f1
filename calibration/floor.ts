// Finds the floor in a depth picture, and from it how the sensor is mounted.
import { Plane, Vector3 } from 'three';
import { InputError } from '../models/input-error.ts';
import { factorise, solve } from '../models/math/cholesky.ts';
import { seededRandom } from '../models/math/random.ts';
import { RADIANS_PER_DEGREE } from '../models/math/scalar.ts';
import { Camera, LEVEL_AT_ORIGIN, type Mount } from './camera.ts';
import type { Lens } from './lens.ts';
import { addRow, tukeyWeight } from './robust-fit.ts';

export interface Floor extends Mount {
  /** Root mean square distance of the floor's points from the plane. */
  roughnessMm: number;
  /** The share of the picture that shows the floor. */
  shareOfView: number;
}

const STEEPEST_MOUNT_RAD = 40 * RADIANS_PER_DEGREE;
const HEIGHT_RANGE_M = [0.3, 3] as const;
const FURTHEST_MM = 5000;
const POINT_COUNT = 25_000;
const TRIALS = 400;
const ON_PLANE_M = 0.02;
const WALL_FOOT_RAD = 0.025;
const LEAST_SHARE_OF_VIEW = 0.015;

/** Consensus on random triples. Points under a plane count against it, which rules out a table top. */
function likeliestPlane(points: Vector3[]): Plane | undefined {
  const random = seededRandom(1);
  const low = points.filter((point) => point.y < 0.3 * -point.z);
  const judges = points.filter((_, index) => index % 12 === 0);
  const pick = (from: number): Vector3 => low[Math.floor(random.between(from, low.length))];
  let [winner, highest]: [Plane | undefined, number] = [undefined, 0];
  for (let trial = 0; trial < TRIALS && low.length >= 3; trial++) {
    // Points are in picture order, and the floor is at the bottom however little of it shows.
    const from = low.length * [0, 0.5, 0.8, 0.92][trial % 4];
    const plane = new Plane().setFromCoplanarPoints(pick(from), pick(from), pick(from));
    if (plane.normal.y < 0) plane.negate();
    if (
      !(plane.normal.y > Math.cos(STEEPEST_MOUNT_RAD)) ||
      plane.constant < HEIGHT_RANGE_M[0] ||
      plane.constant > HEIGHT_RANGE_M[1]
    )
      continue;
    let score = 0;
    for (const point of judges) {
      const aboveM = plane.distanceToPoint(point);
      score += Math.abs(aboveM) < ON_PLANE_M ? 1 - (aboveM / ON_PLANE_M) ** 2 : aboveM < -3 * ON_PLANE_M ? -1 : 0;
    }
    if (score > highest) [winner, highest] = [plane, score];
  }
  return winner;
}

/** A plane is linear in inverse depth, and depth is where the noise is, so this fit is not tilted by it. */
function refit(points: Vector3[], plane: Plane, reachM: number): Plane {
  const normal = new Float64Array(9);
  const sums = new Float64Array(3);
  for (const point of points) {
    const weight = tukeyWeight(plane.distanceToPoint(point), reachM);
    if (weight > 0) addRow(normal, sums, [point.x / -point.z, point.y / -point.z, -1], 1 / point.z, weight);
  }
  return new Plane(new Vector3().fromArray(solve(factorise(normal, 3), sums)), 1).normalize();
}

/** `depthMm` may be a mean of many frames; 0 is no reading. */
export function findFloor(lens: Lens, depthMm: ArrayLike<number>): Floor {
  const sensor = new Camera(lens, LEVEL_AT_ORIGIN);
  const stride = 2 * Math.floor(depthMm.length / POINT_COUNT / 2) + 1;
  const pixels: number[] = [];
  for (let pixel = 0; pixel < depthMm.length; pixel += stride) {
    if (depthMm[pixel] > 0 && depthMm[pixel] < FURTHEST_MM) pixels.push(pixel);
  }
  const points = pixels.map((pixel) => sensor.pointAt(pixel, depthMm[pixel]));
  const rough = likeliestPlane(points);
  // The foot of a wall is within reach of the floor, and would lift its far end.
  const overhead = lens.width * Math.ceil(WALL_FOOT_RAD * lens.fy);
  const scratch = new Vector3();
  const isOpenFloor = (plane: Plane, point: Vector3, above: number): boolean =>
    Math.abs(plane.distanceToPoint(point)) < 4 * ON_PLANE_M &&
    !(depthMm[above] > 0 && plane.distanceToPoint(sensor.pointAt(above, depthMm[above], scratch)) > 2 * ON_PLANE_M);
  const open = points.filter((point, index) => rough && isOpenFloor(rough, point, pixels[index] - overhead));
  let plane = rough;
  for (const reachM of [0.04, 0.025, 0.015, 0.012]) plane &&= refit(open, plane, reachM);
  const distancesM = points
    .map((point) => plane?.distanceToPoint(point) ?? Infinity)
    .filter((distanceM) => Math.abs(distanceM) < ON_PLANE_M);
  const shareOfView = (distancesM.length * stride) / depthMm.length;
  if (!plane || shareOfView < LEAST_SHARE_OF_VIEW) {
    throw new InputError(
      'No floor is in view. Tilt the sensor down until it sees the floor, and check that depth is in millimetres.',
    );
  }
  return {
    heightM: plane.constant,
    pitchDownDeg: Math.asin(plane.normal.z) / RADIANS_PER_DEGREE,
    rollDeg: Math.atan2(plane.normal.x, plane.normal.y) / RADIANS_PER_DEGREE,
    roughnessMm: 1000 * Math.sqrt(distancesM.reduce((sum, distanceM) => sum + distanceM ** 2, 0) / distancesM.length),
    shareOfView,
  };
}
