// Compares a frame with the calibrated empty room, to tell whether the sensor has moved or its depth has drifted.
// Each flat patch of the room gives one equation in a small turn, a small shift and a depth offset.
import { Vector3 } from 'three';
import { dot, factorise, solve } from '../models/math/cholesky.ts';
import { quantile, RADIANS_PER_DEGREE } from '../models/math/scalar.ts';
import { Camera, LEVEL_AT_ORIGIN, METRES_PER_MM } from './camera.ts';
import type { Lens } from './lens.ts';
import { addRow, tukeyWeight } from './robust-fit.ts';

export interface RoomChange {
  turnDeg: number;
  shiftMm: number;
  /** How much further everything reads than it did. */
  driftMm: number;
  /** The share of the visible room that those three explain. */
  agreement: number;
}

interface Patch {
  pixel: number;
  /** What each unknown does to the patch along its normal. The last is also the normal's share of the ray. */
  slopes: number[];
}

const PATCHES_ACROSS = 64;
/** Someone at the screen is nearer than this, and hides the room without changing it. */
const COVERED_WITHIN_MM = 1300;
const LEAST_SHARE_VISIBLE = 0.3;
const ON_SURFACE_M = 0.015;
/** A bare floor cannot show a turn about the vertical, so each unknown is drawn gently to nothing. */
const STIFFNESS = [3, 3, 3, 3, 3, 3, 0.01];

export class RoomCheck {
  private readonly patches: Patch[] = [];
  private readonly around: number[];

  constructor(
    lens: Lens,
    private readonly emptyRoomMm: ArrayLike<number>,
  ) {
    this.around = [-lens.width, 0, lens.width].flatMap((middle) => [middle - 1, middle, middle + 1]);
    const sensor = new Camera(lens, LEVEL_AT_ORIGIN);
    const step = Math.ceil(lens.width / PATCHES_ACROSS);
    for (let row = step; row < lens.height - step; row += step) {
      for (let column = step; column < lens.width - step; column += step) {
        const pixel = row * lens.width + column;
        const cross = [0, -step, step, -step * lens.width, step * lens.width].map((offset) => pixel + offset);
        if (cross.some((at) => emptyRoomMm[at] <= COVERED_WITHIN_MM)) continue;
        const [point, left, right, above, below] = cross.map((at) => sensor.pointAt(at, emptyRoomMm[at]));
        const normal = right.clone().sub(left).cross(above.clone().sub(below)).normalize();
        const isFlat = [left, right, above, below].every(
          (near) => Math.abs(near.clone().sub(point).dot(normal)) < ON_SURFACE_M,
        );
        const along = normal.dot(point) / -point.z;
        if (!isFlat || Math.abs(along) < 0.15) continue;
        const slopes = [...point.clone().cross(normal).toArray(), ...normal.toArray(), along];
        this.patches.push({ pixel, slopes });
      }
    }
  }

  /** Undefined when too much of the room is hidden to tell. */
  compare(depthMm: ArrayLike<number>): RoomChange | undefined {
    const visible = this.patches.filter(({ pixel }) => depthMm[pixel] > COVERED_WITHIN_MM);
    if (visible.length <= LEAST_SHARE_VISIBLE * this.patches.length) return undefined;
    const gapsM = visible.map(({ pixel, slopes }) => this.furtherMm(depthMm, pixel) * METRES_PER_MM * slopes[6]);
    let change: Float64Array = new Float64Array(STIFFNESS.length);
    let errorsM = gapsM;
    for (let pass = 0; pass < 6; pass++) {
      // People and moved furniture are far outside the usual error, and get no weight.
      const reachM = Math.max(ON_SURFACE_M, 4 * quantile(errorsM.map(Math.abs), 0.5));
      const [normal, sums] = [new Float64Array(STIFFNESS.length ** 2), new Float64Array(STIFFNESS.length)];
      for (const [index, stiffness] of STIFFNESS.entries()) normal[index * (STIFFNESS.length + 1)] = stiffness;
      for (const [index, { slopes }] of visible.entries())
        addRow(normal, sums, slopes, gapsM[index], tukeyWeight(errorsM[index], reachM));
      change = solve(factorise(normal, STIFFNESS.length), sums);
      errorsM = visible.map(({ slopes }, index) => gapsM[index] - dot(slopes, change));
    }
    return {
      turnDeg: new Vector3().fromArray(change).length() / RADIANS_PER_DEGREE,
      shiftMm: new Vector3().fromArray(change, 3).length() / METRES_PER_MM,
      driftMm: change[6] / METRES_PER_MM,
      agreement: errorsM.filter((errorM) => Math.abs(errorM) < ON_SURFACE_M).length / visible.length,
    };
  }

  /** A mean over the pixel and its neighbours: without a wall in view, one pixel's noise would hide the drift. */
  private furtherMm(depthMm: ArrayLike<number>, pixel: number): number {
    let [sumMm, count] = [0, 0];
    for (const offset of this.around) {
      if (depthMm[pixel + offset] === 0 || this.emptyRoomMm[pixel + offset] === 0) continue;
      sumMm += depthMm[pixel + offset] - this.emptyRoomMm[pixel + offset];
      count++;
    }
    return sumMm / count;
  }
}
