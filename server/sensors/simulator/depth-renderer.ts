// A virtual time-of-flight camera: exact depth first, then what the sensor does to it.
import { Vector3 } from 'three';
import type { Camera } from '../../../calibration/camera.ts';
import { depthNoiseMm } from '../../../calibration/depth-noise.ts';
import type { Random } from '../../../models/math/random.ts';

export interface Surface {
  positionsM: Float32Array;
  triangles: Uint32Array;
  /** It hides what is behind it but returns no reading, as some hair does. */
  absorbs?: boolean;
}

export interface ExactDepth {
  /** Infinity where the ray meets nothing. */
  depthM: Float32Array;
  /** The cosine of the angle between ray and normal; 0 returns no reading. */
  facing: Float32Array;
}

/** Errors that do not average out. */
export interface Bias {
  /** Every reading is this much too far. */
  depthOffsetMm?: number;
  /** Light that bounces off the floor makes whatever stands on it read too far: by this much at the ankles. */
  multipathMm?: number;
}

const MULTIPATH_FADE_M = 0.3;
const RANGE_M = [0.5, 4.5] as const;
const EDGE_STEP_M = 0.1;
const LATERAL_NOISE_M = 0.0016;
const LEAST_FACING = 0.12;

/** A floor, and a wall `wallM` from the sensor. */
export function renderRoom({ rays, mount }: Camera, wallM: number): ExactDepth {
  const room = { depthM: new Float32Array(rays.length / 3), facing: new Float32Array(rays.length / 3) };
  const ray = new Vector3();
  for (let pixel = 0; pixel < room.depthM.length; pixel++) {
    ray.fromArray(rays, 3 * pixel);
    const [toFloorM, toWallM] = [ray.y < 0 ? mount.heightM / -ray.y : Infinity, wallM / -ray.z];
    room.depthM[pixel] = Math.min(toFloorM, toWallM);
    room.facing[pixel] = Math.abs(toFloorM < toWallM ? ray.y : ray.z) / ray.length();
  }
  return room;
}

/** Draws over `picture`. Triangles must be small, since the lens bends their edges. */
export function renderSurface(camera: Camera, { positionsM, triangles, absorbs }: Surface, picture: ExactDepth): void {
  const { width, height } = camera.lens;
  const seen = new Float32Array(positionsM.length);
  for (let at = 0; at < seen.length; at += 3) {
    camera.project(positionsM[at], positionsM[at + 1], positionsM[at + 2]);
    seen[at] = camera.column;
    seen[at + 1] = camera.row;
    seen[at + 2] = 1 / camera.depthM;
  }
  const [corner, normal, edge] = [new Vector3(), new Vector3(), new Vector3()];
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    if (seen[a + 2] <= 0 || seen[b + 2] <= 0 || seen[c + 2] <= 0) continue;
    const area = (seen[b] - seen[a]) * (seen[c + 1] - seen[a + 1]) - (seen[c] - seen[a]) * (seen[b + 1] - seen[a + 1]);
    const right = Math.min(width - 1, Math.max(seen[a], seen[b], seen[c]));
    const bottom = Math.min(height - 1, Math.max(seen[a + 1], seen[b + 1], seen[c + 1]));
    for (let row = Math.max(0, Math.ceil(Math.min(seen[a + 1], seen[b + 1], seen[c + 1]))); row <= bottom; row++) {
      for (let column = Math.max(0, Math.ceil(Math.min(seen[a], seen[b], seen[c]))); column <= right; column++) {
        const towardB =
          ((column - seen[a]) * (seen[c + 1] - seen[a + 1]) - (seen[c] - seen[a]) * (row - seen[a + 1])) / area;
        const towardC =
          ((seen[b] - seen[a]) * (row - seen[a + 1]) - (column - seen[a]) * (seen[b + 1] - seen[a + 1])) / area;
        if (!(towardB >= 0 && towardC >= 0 && towardB + towardC <= 1)) continue;
        const depthM =
          1 / (seen[a + 2] + towardB * (seen[b + 2] - seen[a + 2]) + towardC * (seen[c + 2] - seen[a + 2]));
        const pixel = row * width + column;
        if (depthM >= picture.depthM[pixel]) continue;
        corner.fromArray(positionsM, a);
        normal.fromArray(positionsM, b).sub(corner).cross(edge.fromArray(positionsM, c).sub(corner)).normalize();
        picture.depthM[pixel] = depthM;
        picture.facing[pixel] = absorbs ? 0 : Math.abs(normal.dot(edge.fromArray(camera.rays, 3 * pixel).normalize()));
      }
    }
  }
}

export function addBias(
  { rays, mount }: Camera,
  { depthM }: ExactDepth,
  room: ExactDepth,
  { depthOffsetMm = 0, multipathMm = 0 }: Bias,
): void {
  for (let pixel = 0; pixel < depthM.length && (depthOffsetMm || multipathMm); pixel++) {
    const heightM = mount.heightM + depthM[pixel] * rays[3 * pixel + 1];
    const bouncedMm = depthM[pixel] < room.depthM[pixel] ? multipathMm * Math.exp(-heightM / MULTIPATH_FADE_M) : 0;
    depthM[pixel] += (depthOffsetMm + bouncedMm) / 1000;
  }
}

/** Adds noise along and across the ray, flying pixels at edges, and dropouts where the light glances off. */
export function senseDepth({ lens }: Camera, { depthM, facing }: ExactDepth, random: Random): Uint16Array {
  const readingsMm = new Uint16Array(depthM.length);
  const neighbours = [1, -1, lens.width, -lens.width];
  for (let pixel = 0; pixel < depthM.length; pixel++) {
    let trueM = depthM[pixel];
    const cosine = Math.min(1, facing[pixel]);
    if (trueM < RANGE_M[0] || trueM > RANGE_M[1] || cosine < LEAST_FACING) continue;
    const luck = 8 * random.next();
    const besideM = luck < 4 ? (depthM[pixel + neighbours[Math.floor(luck)]] ?? trueM) : trueM;
    if (Math.abs(besideM - trueM) > EDGE_STEP_M) {
      if (besideM > RANGE_M[1] || random.next() < 0.4) continue;
      trueM += 0.5 * random.next() * (besideM - trueM);
    }
    const sidewaysMm = (1000 * LATERAL_NOISE_M * Math.sqrt(1 - cosine ** 2)) / cosine;
    readingsMm[pixel] = Math.round(
      1000 * trueM + random.normal() * Math.sqrt(depthNoiseMm(trueM, Math.acos(cosine)) ** 2 + sidewaysMm ** 2),
    );
  }
  return readingsMm;
}
