// How well the fitted surface explains each keyframe, in figures and as a picture.
import { encode } from 'fast-png';
import { Color } from 'three';
import { poseBody } from '../../../models/body/pose.ts';
import { clamp, quantile, RADIANS_PER_DEGREE, wrapAngle } from '../../../models/math/scalar.ts';
import { renderSurface } from '../../sensors/simulator/depth-renderer.ts';
import type { Fit } from '../attempt.ts';
import { HEADING, poseOf } from '../fit/articulation.ts';
import type { Bundle, Keyframe } from '../fit/bundle.ts';

export interface KeyframeReview {
  timeS: number;
  headingDeg: number;
  /** From the person's depth points to the fitted outer surface. A point that it does not cover is infinitely far. */
  medianMm: number;
  /** Side by side: the depth, the fit, and the residuals. */
  png: Uint8Array;
}

export const FULL_COLOUR_MM = 20;
export const RESIDUAL_COLOURS = { outside: '#b2182b', inside: '#2166ac', uncovered: '#e69f00', unseen: '#000000' };
const COLOURS = Object.fromEntries(
  Object.entries(RESIDUAL_COLOURS).map(([name, hex]) => [name, new Color().setStyle(hex, 'srgb-linear')]),
);
const [PAPER, WHITE] = [new Color(0.8, 0.8, 0.78), new Color(1, 1, 1)];
const RELIEF_M = 0.3;
const PANELS = 3;

function reviewKeyframe({ rest, model }: Bundle, { view, pose, timeS }: Keyframe): KeyframeReview {
  const { rig } = model.bodyModel.template;
  const { camera, width, height } = view;
  const pixelCount = camera.lens.width * camera.lens.height;
  const fitted = { depthM: new Float32Array(pixelCount).fill(Infinity), facing: new Float32Array(pixelCount) };
  renderSurface(
    camera,
    { positionsM: poseBody(rest.body, rig, poseOf(pose)).positionsM, triangles: rig.triangles },
    fitted,
  );

  const middleM = quantile(view.depthM.filter(Boolean), 0.5);
  const data = new Uint8Array(3 * PANELS * width * height);
  const [missesMm, colour] = [[] as number[], new Color()];
  view.depthM.forEach((readingM, at) => {
    const pixel = view.pixelOf(at);
    const paint = (panel: number, { r, g, b }: Color): void =>
      data.set([255 * r, 255 * g, 255 * b], 3 * (PANELS * (at - (at % width)) + panel * width + (at % width)));
    const isCovered = Number.isFinite(fitted.depthM[pixel]);
    const rayLength = Math.hypot(...camera.rays.subarray(3 * pixel, 3 * pixel + 3));
    const missMm = isCovered ? 1000 * (fitted.depthM[pixel] - readingM) * rayLength * fitted.facing[pixel] : Infinity;
    if (readingM > 0) missesMm.push(Math.abs(missMm));
    paint(0, readingM > 0 ? colour.setScalar(clamp(0.4 + (middleM - readingM) / RELIEF_M, 0, 0.75)) : PAPER);
    paint(1, isCovered ? colour.setScalar(0.7 * fitted.facing[pixel]) : PAPER);
    if (readingM === 0) paint(2, isCovered && view.cover[at] === 0 ? COLOURS.unseen : PAPER);
    else if (!isCovered) paint(2, COLOURS.uncovered);
    else
      paint(
        2,
        colour.lerpColors(
          WHITE,
          COLOURS[missMm > 0 ? 'outside' : 'inside'],
          Math.min(1, Math.abs(missMm) / FULL_COLOUR_MM),
        ),
      );
  });
  return {
    timeS,
    headingDeg: wrapAngle(pose[HEADING]) / RADIANS_PER_DEGREE,
    medianMm: quantile(missesMm, 0.5),
    png: encode({ width: PANELS * width, height, channels: 3, data }),
  };
}

export const reviewKeyframes = ({ bundle, keyframes }: Fit): KeyframeReview[] =>
  keyframes.toSorted((a, b) => a.timeS - b.timeS).map((keyframe) => reviewKeyframe(bundle, keyframe));
