// What the network sees of a person: a small relief, the same for any camera, distance and stature.

import { Vector3 } from 'three';
import { UP } from '../../../models/math/axes.ts';
import { CLOUD_STRIDE } from '../view.ts';
import type { Sighting } from '../watcher.ts';

const [COLUMNS, ROWS] = [20, 28];
const CELLS = COLUMNS * ROWS;
/** For each cell how much surface it holds, then for each how near that is, and last the person's height. */
export const RELIEF_SIZE = 2 * CELLS + 1;
/** In statures. Columns are narrow within the first, on the trunk, and widen out to the second, at the hands. */
const [TRUNK_HALF_WIDTH, REACH] = [0.1, 0.45];
const USUAL_DEPTH = 0.05;
const USUAL_TOP_M = 1.7;

/** The heading of someone at `centreM` who faces the sensor. */
export const facingSensorRad = ({ x, z }: Vector3): number => Math.atan2(-x, -z);

/** `hand` is -1 for the person's mirror image. */
export function reliefOf({ view: { cloud }, centreM, topM }: Sighting, hand: 1 | -1 = 1): Float32Array {
  const relief = new Float32Array(RELIEF_SIZE);
  const point = new Vector3();
  for (let at = 0; at < cloud.length; at += CLOUD_STRIDE) {
    point.set(cloud[at] - centreM.x, cloud[at + 1], cloud[at + 2] - centreM.z).divideScalar(topM);
    point.applyAxisAngle(UP, -facingSensorRad(centreM));
    const across = Math.asinh((hand * point.x) / TRUNK_HALF_WIDTH) / Math.asinh(REACH / TRUNK_HALF_WIDTH);
    const [column, row] = [((across + 1) / 2) * (COLUMNS - 1), point.y * (ROWS - 1)];
    for (let y = Math.max(0, Math.floor(row)); y < Math.min(ROWS, row + 1); y++) {
      for (let x = Math.max(0, Math.floor(column)); x < Math.min(COLUMNS, column + 1); x++) {
        const share = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
        relief[y * COLUMNS + x] += share;
        relief[CELLS + y * COLUMNS + x] += (share * point.z) / USUAL_DEPTH;
      }
    }
  }
  for (let cell = 0; cell < CELLS; cell++) {
    relief[CELLS + cell] /= relief[cell] + 0.1;
    relief[cell] = Math.tanh(relief[cell]);
  }
  relief[2 * CELLS] = 10 * Math.log(topM / USUAL_TOP_M);
  return relief;
}
