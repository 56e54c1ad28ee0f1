// Each sample that faces the sensor is drawn, along its normal, to the depth that was read where it shows.
import { depthNoiseMm } from '../../../../calibration/depth-noise.ts';
import type { View } from '../../view.ts';
import { type Pulls, robustWeight } from '../equations.ts';
import type { PosedSurface } from '../surface.ts';

export interface Grip {
  /** For a reading as good as they come. */
  weight: number;
  /** Misses much larger than this are something else: a nearer limb, say. */
  scaleM: number;
  /** For each sample, how far it is believed. */
  trust: Float32Array;
  /** For each sample, how many times `scaleM` it may reach. */
  reach: Float32Array;
}

const LEAST_FACING = 0.3;
/** What the model itself gets wrong, whatever the sensor does. */
const MODEL_ERROR_MM = 2.5;
/** The variance, in square pixels, of interpolating between pixels (1/6) that each have a width (1/12). */
const PIXEL_BLUR = 1 / 4;
const LATERAL_BLUR_M = 0.0016;
const GATE_SCALES = 4;

export function pullToDepth(
  { samplesM, normals, facing, curvaturesPerM }: PosedSurface,
  view: View,
  pulls: Pulls,
  { weight, scaleM, trust, reach }: Grip,
): void {
  const { camera } = view;
  for (let sample = 0, at = 0; sample < facing.length; sample++, at += 3) {
    const cosine = facing[sample];
    if (cosine < LEAST_FACING || trust[sample] === 0) continue;
    camera.project(samplesM[at], samplesM[at + 1], samplesM[at + 2]);
    const readingM = view.depthAt(camera.column, camera.row);
    if (readingM === 0) continue;
    const rangeM = Math.sqrt(
      samplesM[at] ** 2 + (samplesM[at + 1] - camera.mount.heightM) ** 2 + samplesM[at + 2] ** 2,
    );
    // A reading is the mean of a patch, which lies inside a curved surface: further inside, the more it slants.
    const blurSqM = (readingM / camera.lens.fx) ** 2 * PIXEL_BLUR + LATERAL_BLUR_M ** 2;
    const sunkM = (blurSqM * curvaturesPerM[sample]) / (2 * cosine * cosine);
    const missM = cosine * rangeM * (1 - readingM / camera.depthM) + sunkM;
    if (Math.abs(missM) > GATE_SCALES * scaleM * reach[sample] * Math.sqrt(cosine)) continue;
    const noiseMm = depthNoiseMm(readingM, Math.acos(Math.min(1, cosine)));
    const quality = (cosine * MODEL_ERROR_MM ** 2) / (MODEL_ERROR_MM ** 2 + (noiseMm * cosine) ** 2 / 4);
    pulls.pull(
      sample,
      normals[at],
      normals[at + 1],
      normals[at + 2],
      missM,
      weight * quality * trust[sample] * robustWeight(missM, scaleM * reach[sample]),
    );
  }
}
