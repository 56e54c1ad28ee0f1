// Turns "this sample should move that far that way" into the normal equations of one frame.
import { INFLUENCES } from '../../../models/body/body.ts';
import { TRANSFORM_STRIDE } from '../../../models/body/pose.ts';
import { JOINT_COUNT, JOINTS } from '../../../models/body/skeleton.ts';
import { Gram } from '../../numeric/gram.ts';
import { POSE_SIZE, SHIFT_COUNT } from './articulation.ts';
import type { PosedSurface } from './surface.ts';

/** What every term of the fit writes to. */
export interface Pulls {
  /** Asks that `sample` move `missM` along the unit direction (x, y, z); `weight` is one over the miss's variance. */
  pull(sample: number, x: number, y: number, z: number, missM: number, weight: number): void;
}

/** Geman-McClure: about 1 within `scaleM`, and falling to nothing beyond it. */
export const robustWeight = (missM: number, scaleM: number): number => 1 / (1 + (missM / scaleM) ** 2) ** 2;

/** The columns are the pose, then (if `withShape`) the modes and the hair's thickness, and last the miss. */
export class Equations implements Pulls {
  readonly width: number;
  private readonly gram: Gram;
  private readonly modeCount: number;
  /** How each mode shifts each joint's transform, laid out as the model's `modesM`. */
  private readonly shiftsM: Float32Array;

  constructor(
    private readonly posed: PosedSurface,
    withShape: boolean,
  ) {
    this.modeCount = withShape ? posed.model.modeCount : 0;
    this.width = POSE_SIZE + (withShape ? this.modeCount + 1 : 0) + 1;
    this.gram = new Gram(this.width);
    this.shiftsM = new Float32Array(3 * JOINT_COUNT * this.modeCount);
  }

  /** Call after the surface has been placed. A mode moves the pivots, and so all that is turned about them. */
  begin(): this {
    const { modeCount, shiftsM } = this;
    const { transforms, model } = this.posed;
    for (let joint = 0; joint < JOINT_COUNT && modeCount > 0; joint++) {
      const { parent } = JOINTS[joint];
      const pivot = 3 * modeCount * (model.vertices.length + joint);
      for (let row = 0; row < 3; row++) {
        const change = (column: number): number =>
          (parent < 0 ? Number(row === column) : transforms[TRANSFORM_STRIDE * parent + 4 * row + column]) -
          transforms[TRANSFORM_STRIDE * joint + 4 * row + column];
        const [x, y, z] = [change(0), change(1), change(2)];
        for (let mode = 0; mode < modeCount; mode++) {
          const inheritedM = parent < 0 ? 0 : shiftsM[(3 * parent + row) * modeCount + mode];
          shiftsM[(3 * joint + row) * modeCount + mode] =
            inheritedM +
            x * model.modesM[pivot + mode] +
            y * model.modesM[pivot + modeCount + mode] +
            z * model.modesM[pivot + 2 * modeCount + mode];
        }
      }
    }
    return this;
  }

  pull(sample: number, unitX: number, unitY: number, unitZ: number, missM: number, weight: number): void {
    const { samplesM, normals, screws, model } = this.posed;
    const { rows } = this.gram;
    const row = this.gram.nextRow();
    const scale = Math.sqrt(weight);
    const x = scale * unitX;
    const y = scale * unitY;
    const z = scale * unitZ;
    rows[row] = x;
    rows[row + 1] = y;
    rows[row + 2] = z;
    const momentX = samplesM[3 * sample + 1] * z - samplesM[3 * sample + 2] * y;
    const momentY = samplesM[3 * sample + 2] * x - samplesM[3 * sample] * z;
    const momentZ = samplesM[3 * sample] * y - samplesM[3 * sample + 1] * x;
    for (let link = model.hingeStarts[sample]; link < model.hingeStarts[sample + 1]; link++) {
      const at = 6 * model.hinges[link];
      const turning = screws[at] * momentX + screws[at + 1] * momentY + screws[at + 2] * momentZ;
      rows[row + SHIFT_COUNT + model.hinges[link]] =
        model.hingeShares[link] * (turning - screws[at + 3] * x - screws[at + 4] * y - screws[at + 5] * z);
    }
    if (this.modeCount > 0) {
      this.writeModes(row + POSE_SIZE, sample, x, y, z);
      const at = 3 * sample;
      rows[row + this.width - 2] =
        model.hairShares[sample] * (normals[at] * x + normals[at + 1] * y + normals[at + 2] * z);
    }
    rows[row + this.width - 1] = scale * missM;
  }

  /** The symmetric matrix [J, miss]ᵀ [J, miss]. */
  take(): Float64Array {
    return this.gram.take();
  }

  /** Uses the sample's heaviest joint alone, which halves the time and costs a few percent near a bent joint. */
  private writeModes(to: number, sample: number, x: number, y: number, z: number): void {
    const { modeCount: count, shiftsM } = this;
    const { rows } = this.gram;
    const { transforms, model } = this.posed;
    const { modesM } = model;
    const joint = model.skin.skinJoints[INFLUENCES * sample];
    const m = TRANSFORM_STRIDE * joint;
    const restX = transforms[m] * x + transforms[m + 4] * y + transforms[m + 8] * z;
    const restY = transforms[m + 1] * x + transforms[m + 5] * y + transforms[m + 9] * z;
    const restZ = transforms[m + 2] * x + transforms[m + 6] * y + transforms[m + 10] * z;
    for (let mode = 0, own = 3 * count * sample, shift = 3 * count * joint; mode < count; mode++, own++, shift++) {
      rows[to + mode] =
        restX * modesM[own] +
        restY * modesM[own + count] +
        restZ * modesM[own + 2 * count] +
        x * shiftsM[shift] +
        y * shiftsM[shift + count] +
        z * shiftsM[shift + 2 * count];
    }
  }
}
