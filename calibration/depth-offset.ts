// How much too far the sensor reads, from a ball of known size. An offset widens what the sensor sees without
// deepening it, so the ball looks flatter than it is. Only the middle of the ball is used: edges read badly.
import { Vector3 } from 'three';
import { InputError } from '../models/input-error.ts';
import { factorise, solve } from '../models/math/cholesky.ts';
import { seededRandom } from '../models/math/random.ts';
import { Camera, LEVEL_AT_ORIGIN, METRES_PER_MM } from './camera.ts';
import type { Lens } from './lens.ts';
import { addRow, tukeyWeight } from './robust-fit.ts';

export interface BallFit {
  depthOffsetMm: number;
  /** Root mean square distance of the ball's points from a sphere. */
  roughnessMm: number;
}

export const BALL_GIRTH_RANGE_MM = [600, 2500] as const;
const FURTHEST_MM = 1800;
const TRIALS = 1000;
const LEAST_FACING = 0.5;
const LEAST_SHARE_SEEN = 0.6;
const ROUGHEST_MM = 2.5;
const LARGEST_OFFSET_MM = 60;

/** The raw readings as they would be without the offset. */
export function withoutOffset(
  rawMm: ArrayLike<number>,
  offsetMm = 0,
  out: Float32Array = new Float32Array(rawMm.length),
): Float32Array {
  out.set(rawMm);
  if (offsetMm === 0) return out;
  for (let pixel = 0; pixel < out.length; pixel++) if (out[pixel] > 0) out[pixel] = Math.max(0, out[pixel] - offsetMm);
  return out;
}

/** Tries each of some points as the ball's nearest, and keeps the centre that most points agree with. */
function likeliestCentre(points: Vector3[], radiusM: number): Vector3 {
  const random = seededRandom(1);
  const judges = points.filter((_, index) => index % Math.ceil(points.length / 2000) === 0);
  let [winner, highest] = [new Vector3(), -Infinity];
  for (let trial = 0; trial < TRIALS; trial++) {
    const nearest = points[Math.floor(random.between(0, points.length))];
    const centre = nearest.clone().setLength(nearest.length() + radiusM);
    let score = 0;
    const outlineRad = Math.asin(radiusM / centre.length());
    for (const point of judges) {
      // Whatever is within the outline and off the sphere counts against it, which rules out the stool.
      if (point.angleTo(centre) < 0.9 * outlineRad)
        score += tukeyWeight(point.distanceTo(centre) - radiusM, 0.15 * radiusM) - 0.7;
    }
    if (score > highest) [winner, highest] = [centre, score];
  }
  return winner;
}

/** `depthMm` is a mean of frames, with the ball about a metre from the sensor. */
export function fitBall(
  lens: Lens,
  emptyRoomMm: ArrayLike<number>,
  depthMm: ArrayLike<number>,
  girthMm: number,
): BallFit {
  const sensor = new Camera(lens, LEVEL_AT_ORIGIN);
  const radiusM = (girthMm * METRES_PER_MM) / (2 * Math.PI);
  const points: Vector3[] = [];
  for (let pixel = 0; pixel < depthMm.length; pixel++) {
    const readingMm = depthMm[pixel];
    if (readingMm > 0 && readingMm < FURTHEST_MM && Math.abs(readingMm - emptyRoomMm[pixel]) > 50)
      points.push(sensor.pointAt(pixel, readingMm));
  }
  const notFound = new InputError(
    'No ball of that size was seen. Put it on a stool about 1 m from the sensor, wholly in view, and check its girth.',
  );
  if (points.length === 0) throw notFound;

  const centre = likeliestCentre(points, radiusM);
  const [ray, outward] = [new Vector3(), new Vector3()];
  let [offsetM, count, squaresM2] = [0, 0, 0];
  for (const [pass, reachM] of [0.03, 0.02, 0.01, 0.01, 0.006, 0.006, 0.006, 0.006].entries()) {
    const [normal, sums] = [new Float64Array(16), new Float64Array(4)];
    // The offset is held until the centre is roughly right.
    normal[15] = pass < 2 ? 1e9 : 0;
    [count, squaresM2] = [0, 0];
    for (const point of points) {
      ray.copy(point).divideScalar(-point.z);
      const outsideM = outward.copy(point).addScaledVector(ray, -offsetM).sub(centre).length() - radiusM;
      const along = outward.normalize().dot(ray);
      const weight = -along / ray.length() > LEAST_FACING ? tukeyWeight(outsideM, reachM) : 0;
      if (weight === 0) continue;
      addRow(normal, sums, [outward.x, outward.y, outward.z, along], outsideM, weight);
      count++;
      squaresM2 += outsideM ** 2;
    }
    const step = solve(factorise(normal, 4), sums);
    centre.add(ray.fromArray(step));
    offsetM += step[3];
  }
  const expectedCount = (Math.PI * (1 - LEAST_FACING ** 2) * radiusM ** 2 * lens.fx * lens.fy) / centre.z ** 2;
  const fit = { depthOffsetMm: offsetM / METRES_PER_MM, roughnessMm: Math.sqrt(squaresM2 / count) / METRES_PER_MM };
  if (
    !(
      count > LEAST_SHARE_SEEN * expectedCount &&
      fit.roughnessMm < ROUGHEST_MM &&
      Math.abs(fit.depthOffsetMm) < LARGEST_OFFSET_MM
    )
  )
    throw notFound;
  return fit;
}
