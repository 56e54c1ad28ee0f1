import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { pointAt } from '../../models/math/mesh.ts';
import { fitkiosk, fitkioskJson, scratchFolder } from '../support/cli.ts';
import { glbFaults } from '../support/gltf.ts';

function paths() {
  const folder = scratchFolder();
  const body = join(folder, 'body.json');
  writeFileSync(body, JSON.stringify({ sex: 'female', stature: 1680, naturalWaistGirth: 760, hipGirth: 1010 }));
  return { body, out: join(folder, 'drape.glb') };
}

/** Of a tube: the length of the higher of its two openings, along edges that one triangle alone has. */
function topRimMm(primitive, aboveM) {
  const [positionsM, corners] = [primitive.getAttribute('POSITION').getArray(), primitive.getIndices().getArray()];
  const edges = new Map();
  corners.forEach((vertex, at) => {
    const ends = [vertex, corners[at % 3 === 2 ? at - 2 : at + 1]].map((end) => pointAt(positionsM, end));
    const key = `${ends.map((end) => `${end.toArray()}`).sort()}`;
    if (!edges.delete(key)) edges.set(key, ends);
  });
  return [...edges.values()]
    .filter(([from]) => from.y > aboveM)
    .reduce((sum, [from, to]) => sum + 1000 * from.distanceTo(to), 0);
}

test('tryon reports each region, and saves a valid drape that measures what the chart says', async () => {
  const { body, out } = paths();
  const report = await fitkioskJson('tryon', body, '--garment', 'Skirt', '--size', 'l', '--out', out);
  expect(report).toMatchObject({ garment: 'skirt', size: 'L', isWearable: true });
  const waist = report.regions.find(({ at }) => at === 'waist');
  expect(waist).toMatchObject({ easeMm: waist.garmentMm - 760, strainPercent: 0 });
  expect(await glbFaults(readFileSync(out))).toEqual([]);
  const mesh = (await new NodeIO().read(out)).getRoot().listMeshes().at(-1);
  // The waistband's rim is there three times: once on the cloth, and on both sides of the trim that edges it.
  expect(Math.abs(topRimMm(mesh.listPrimitives()[0], 0.8) / 3 - waist.garmentMm)).toBeLessThan(15);
});

test('tryon says why a size cannot be worn, and saves nothing', async () => {
  const { body, out } = paths();
  const report = await fitkioskJson('tryon', body, '--garment', 'jeans', '--size', '4XL', '--out', out);
  expect(report).toMatchObject({ isWearable: false, obstacle: { kind: 'falls-down' } });
  expect(existsSync(out)).toBe(false);
});

test.each([
  [['--garment', 'cape'], /no garment "cape".*t-shirt/],
  [['--garment', 'dress', '--size', '5XL'], /no size "5XL".*4XL/],
])('tryon %j names the choices', async (options, message) => {
  const { code, stderr } = await fitkiosk('tryon', paths().body, ...options);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(message);
});
