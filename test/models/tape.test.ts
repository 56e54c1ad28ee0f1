import fc from 'fast-check';
import { CylinderGeometry, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { segmentsOf } from '../../models/body/body.ts';
import { MEASUREMENT_KEYS } from '../../models/body/measurements.ts';
import { cutSection } from '../../models/body/section.ts';
import { JOINT_COUNT, SEGMENTS } from '../../models/body/skeleton.ts';
import { layTape } from '../../models/body/tape.ts';
import { adjacencyOf, edgesWhere } from '../../models/math/mesh.ts';
import { loadBodyModel } from '../../server/load-model.ts';

const UP = new Vector3(0, 1, 0);

function column(radiusAt) {
  const geometry = mergeVertices(
    new CylinderGeometry(1, 1, 2, 360, 1, true).deleteAttribute('uv').deleteAttribute('normal'),
  );
  const positions = Float32Array.from(geometry.attributes.position.array);
  for (let at = 0; at < positions.length; at += 3) {
    const angle = Math.atan2(positions[at + 2], positions[at]);
    [positions[at], positions[at + 2]] = radiusAt(angle);
  }
  return {
    positions,
    edges: edgesWhere(adjacencyOf(Uint32Array.from(geometry.index.array), positions.length / 3), () => true),
  };
}

test("a girth round an ellipse is Ramanujan's perimeter", () => {
  const radius = fc.double({ min: 0.08, max: 0.25, noNaN: true });
  fc.assert(
    fc.property(radius, radius, (a, b) => {
      const { positions, edges } = column((angle) => [a * Math.cos(angle), b * Math.sin(angle)]);
      const section = cutSection(positions, edges, UP, 0.1);
      expect(section.girthM).toBeCloseTo(Math.PI * (3 * (a + b) - Math.sqrt((3 * a + b) * (a + 3 * b))), 3);
      expect(section.breadthM).toBeCloseTo(2 * a, 4);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a tape bridges a groove', () => {
  const { positions, edges } = column((angle) =>
    [Math.cos(angle), Math.sin(angle)].map((part) => part * (Math.abs(angle) < 0.1 ? 0.05 : 0.1)),
  );
  expect(cutSection(positions, edges, UP, 0).girthM).toBeCloseTo(0.2 * Math.PI, 3);
});

test('a body a tenth larger measures a tenth more', () => {
  const { body, sites } = loadBodyModel().template;
  const larger = layTape(
    { positionsM: body.positionsM.map((part) => 1.1 * part), jointsM: body.jointsM.map((part) => 1.1 * part) },
    sites,
  );
  const readings = layTape(body, sites);
  for (const key of MEASUREMENT_KEYS) expect(larger[key].lengthM / readings[key].lengthM, key).toBeCloseTo(1.1, 2);
});

test('the skin is one closed surface, with 77 joints and every segment in use', () => {
  const { body, rig } = loadBodyModel().template;
  const vertexCount = body.positionsM.length / 3;
  const edgeCount = adjacencyOf(rig.triangles, vertexCount).neighbours.length / 2;
  expect(2 * edgeCount).toBe(rig.triangles.length);
  expect(vertexCount - edgeCount + rig.triangles.length / 3).toBe(2);
  expect(JOINT_COUNT).toBe(77);
  expect(new Set(segmentsOf(rig)).size).toBe(SEGMENTS.length);
});
