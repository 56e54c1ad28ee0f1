import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Camera } from '../../calibration/camera.ts';
import { findFloor } from '../../calibration/floor.ts';
import { KINECT_V2_LENS } from '../../calibration/lens.ts';
import { seededRandom } from '../../models/math/random.ts';
import { renderRoom, senseDepth } from '../../server/sensors/simulator/depth-renderer.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const mounts = fc.record({ heightM: between(0.7, 1.9), pitchDownDeg: between(3, 25), rollDeg: between(-5, 5) });

test("a point lands where the Kinect's published model puts it", () => {
  const camera = new Camera(KINECT_V2_LENS, { heightM: 1, pitchDownDeg: 0, rollDeg: 0 });
  const { x, y, z } = camera.fromKinectSpace(new Vector3(1, 0.5, 2));
  camera.project(x, y, z);
  const factor = 1 + 0.0905 * 0.3125 - 0.268 * 0.3125 ** 2 + 0.0951 * 0.3125 ** 3;
  expect(camera.column).toBeCloseTo(254.878 + 365.456 * 0.5 * factor, 6);
  expect(camera.row).toBeCloseTo(205.395 - 365.456 * 0.25 * factor, 6);
});

test('every pixel projects back to itself, mirrored or not', () => {
  fc.assert(
    fc.property(mounts, fc.boolean(), fc.nat(512 * 424 - 1), (mount, mirrored, pixel) => {
      const camera = new Camera({ ...KINECT_V2_LENS, mirrored }, mount);
      camera.project(...camera.pointAt(pixel, 2500).toArray());
      expect(Math.hypot(camera.column - (pixel % 512), camera.row - Math.floor(pixel / 512))).toBeLessThan(1e-3);
    }),
    { seed: 2, numRuns: 20 },
  );
});

test('the floor gives back the mount', () => {
  fc.assert(
    fc.property(mounts, (mount) => {
      const camera = new Camera(KINECT_V2_LENS, mount);
      const floor = findFloor(KINECT_V2_LENS, senseDepth(camera, renderRoom(camera, 4.2), seededRandom(1)));
      expect(Math.abs(floor.heightM - mount.heightM)).toBeLessThan(0.003);
      expect(Math.hypot(floor.pitchDownDeg - mount.pitchDownDeg, floor.rollDeg - mount.rollDeg)).toBeLessThan(0.15);
    }),
    { seed: 3, numRuns: 8 },
  );
});

test('a bare wall is not taken for a floor', () => {
  expect(() => findFloor(KINECT_V2_LENS, new Uint16Array(512 * 424).fill(2000))).toThrow(/No floor/);
});
