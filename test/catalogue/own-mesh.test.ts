import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { decode } from 'cbor-x';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../models/input-error.ts';
import { prepareFile } from '../../server/catalogue/files.ts';
import { readMeshFile } from '../../server/formats/mesh-file.ts';
import { fitkiosk, fitkioskJson, scratchFolder } from '../support/cli.ts';
import { saveFiles, stripes, TOPS_CHART } from '../support/goods.ts';

/** A skirt as a flared oval tube from `topM` down, with a texture seam. */
function skirtAt(topM = 1, forwardM = 0, around = 48, down = 20) {
  const [positions, uvs, triangles] = [[], [], []];
  for (let row = 0; row <= down; row++) {
    for (let step = 0; step <= around; step++) {
      const [turnRad, flare] = [(2 * Math.PI * step) / around, 1 + 0.7 * Math.sqrt(row / down)];
      positions.push([
        0.145 * flare * Math.cos(turnRad),
        topM - (0.5 * row) / down,
        forwardM + 0.11 * flare * Math.sin(turnRad),
      ]);
      uvs.push([step / around, row / down]);
      const [here, below] = [row * (around + 1) + step, (row + 1) * (around + 1) + step];
      if (row < down && step < around) triangles.push([here, here + 1, below], [here + 1, below + 1, below]);
    }
  }
  return { positions, uvs, triangles };
}

const objOf = ({ positions, uvs, triangles }, scale = 1) =>
  [
    ...positions.map((point) => `v ${point.map((metres) => (scale * metres).toFixed(5)).join(' ')}`),
    ...uvs.map(([u, v]) => `vt ${u} ${1 - v}`),
    ...triangles.map((corners) => `f ${corners.map((corner) => `${corner + 1}/${corner + 1}`).join(' ')}`),
  ].join('\r\n');

function glbOf({ positions, uvs, triangles }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions.flat())))
    .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.from(uvs.flat())))
    .setIndices(accessor('SCALAR', Uint32Array.from(triangles.flat())))
    .setMaterial(
      document
        .createMaterial()
        .setBaseColorTexture(document.createTexture().setImage(stripes()).setMimeType('image/png')),
    );
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(document);
}

const prepared = (name, content) => prepareFile({ name, bytes: Buffer.from(content) });

test('a skirt modelled on the exported mannequin is imported, and worn more loosely in each larger size', async () => {
  const [data, folder] = [scratchFolder(), scratchFolder()];
  const run = (...args) => fitkioskJson('catalogue', ...args, '--data', data);
  await run(
    'import',
    ...saveFiles(folder, { 'tops.csv': TOPS_CHART, 'p.csv': 'Product ID,Name,Colour\nK1,Own skirt,Navy' }),
  );
  const { measurements } = await run('mannequin', 'K1', '--size', 'M', '--out', join(folder, 'm.obj'));
  expect(Math.abs(measurements.hipGirth.valueMm - 1020)).toBeLessThan(5);
  const waistM = measurements.naturalWaistGirth.tapeHeightMm / 1000;
  const { positions } = await readMeshFile(join(folder, 'm.obj'));
  const depthsM = positions.filter(
    (_, at) => at % 3 === 2 && Math.abs(positions[at - 1] - waistM) < 0.02 && Math.abs(positions[at - 2]) < 0.1,
  );
  const [skirt, sheet, body] = saveFiles(folder, {
    'Own.GLB': await glbOf(skirtAt(waistM, (Math.min(...depthsM) + Math.max(...depthsM)) / 2)),
    'mesh.csv': 'Product ID,Mesh,Mesh size\nK1,C:\\models\\own.glb,m',
    'body.json': '{ "sex": "female", "naturalWaistGirth": 780, "hipGirth": 1020 }',
  });
  await run('import', skirt, sheet);
  const gapsMm = [];
  for (const size of ['M', 'L']) {
    const { regions } = await fitkioskJson('tryon', body, '--garment', 'k1', '--size', size, '--data', data);
    gapsMm.push(regions.find(({ at }) => at === 'hip').gapMm);
  }
  expect(gapsMm[1]).toBeGreaterThan(gapsMm[0] + 3);
  expect((await fitkiosk('catalogue', 'import', join(folder, 'm.obj'), '--data', data)).stderr).toMatch(
    /hold the mannequin/,
  );
  const [scraps] = saveFiles(folder, { 'own.glb': await glbOf({ ...skirtAt(), triangles: [[0, 0, 1]] }) });
  expect((await fitkiosk('catalogue', 'import', scraps, '--data', data)).stderr).toMatch(/For “K1”: The mesh has no/);
});

test('OBJ and GLB give the same texture map, and a picture inside a GLB is kept', async () => {
  const skirt = skirtAt();
  const [glb, picture] = await prepared('a.glb', await glbOf(skirt));
  const [obj] = await prepared('a.obj', objOf(skirt));
  for (const { bytes } of [glb, obj]) {
    const { positions, uvs, triangles } = decode(bytes);
    expect([positions.length, triangles.length]).toEqual([3 * skirt.positions.length, 3 * skirt.triangles.length]);
    for (let vertex = 0; vertex < uvs.length / 2; vertex += 37)
      expect(uvs[2 * vertex + 1]).toBeCloseTo(2 * (1 - positions[3 * vertex + 1]), 3);
  }
  expect([decode(glb.bytes).texture, [...picture.bytes]]).toEqual([picture.name, [...stripes()]]);
});

test('a mesh in other units, or past its limits, is refused with the cause', async () => {
  await expect(prepared('a.obj', objOf(skirtAt(), 1000))).rejects.toThrow(/Is it in millimetres/);
  await expect(prepared('a.obj', `v 0 0 0\n${'f 1 1 1\n'.repeat(100_001)}`)).rejects.toThrow(
    /more than 100000 triangles/,
  );
  await expect(prepared('a.glb', await glbOf(skirtAt(1, 0, 250, 210)))).rejects.toThrow(/more than 100000 triangles/);
  await expect(prepared('a.glb', Buffer.alloc(33 * 2 ** 20))).rejects.toThrow(/larger than 32 MB/);
});

test('any spoilt mesh is sound or refused', async () => {
  const small = skirtAt(1, 0, 4, 2);
  const files = fc.constantFrom(['a.obj', objOf(small)], ['a.glb', await glbOf(small)]);
  const spoils = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('0199-/ e.\nfv\0\xff'))), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.asyncProperty(files, spoils, async ([name, content], changes) => {
      const bytes = Buffer.from(content);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const [file] = await prepared(name, bytes).catch((error) =>
        error instanceof InputError ? [] : Promise.reject(error),
      );
      if (!file) return;
      const { positions, triangles, uvs = [] } = decode(file.bytes);
      expect([...positions, ...uvs].every(Number.isFinite)).toBe(true);
      expect(triangles.every((corner) => 3 * corner < positions.length)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
