// Simulated views of a room, for tests of calibration.
import { CylinderGeometry, SphereGeometry } from 'three';
import { Backdrop } from '../../calibration/backdrop.ts';
import { Camera } from '../../calibration/camera.ts';
import { KINECT_V2_LENS } from '../../calibration/lens.ts';
import { seededRandom } from '../../models/math/random.ts';
import { renderRoom, renderSurface, senseDepth } from '../../server/sensors/simulator/depth-renderer.ts';

/** A real unit's factory values, which differ from the typical ones. */
export const UNIT_LENS = {
  ...KINECT_V2_LENS,
  fx: 364.426,
  fy: 364.426,
  cx: 255.08,
  cy: 207.034,
  k1: 0.09896,
  k2: -0.27469,
  k3: 0.08879,
};
export const MOUNT = { heightM: 1.2, pitchDownDeg: 6, rollDeg: 0.8 };
export const BASKETBALL_GIRTH_MM = 750;

const surfaceOf = (geometry) => ({
  positionsM: geometry.attributes.position.array,
  triangles: Uint32Array.from(geometry.index.array),
});
export const pillar = (xM, zM, heightM = 1.75, radiusM = 0.2) =>
  surfaceOf(new CylinderGeometry(radiusM, radiusM, heightM, 32, 40).translate(xM, heightM / 2, zM));

export function ballOnStool(girthMm = BASKETBALL_GIRTH_MM, xM = 0.1, zM = -1.1) {
  const radiusM = girthMm / 2000 / Math.PI;
  return [surfaceOf(new SphereGeometry(radiusM, 240, 120).translate(xM, 1, zM)), pillar(xM, zM, 1 - radiusM, 0.16)];
}

/** Returns a function that gives a new noisy frame each time. */
export function room({ lens = UNIT_LENS, mount = MOUNT, wallM = 3.8, things = [], offsetMm = 0, seed = 1 } = {}) {
  const camera = new Camera(lens, mount);
  const exact = renderRoom(camera, wallM);
  for (const thing of things) renderSurface(camera, thing, exact);
  const random = seededRandom(seed);
  return () => senseDepth(camera, exact, random).map((readingMm) => readingMm && readingMm + offsetMm);
}

export function meanOf(nextFrame, count = 6) {
  const frames = Array.from({ length: count }, nextFrame);
  const backdrop = new Backdrop(frames[0].length);
  for (const frame of frames) backdrop.add(frame);
  return backdrop.depthMm;
}
