// Seeded damage to good files: each reader must give a sound result or an InputError.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { SphereGeometry } from 'three';
import { expect, test, vi } from 'vitest';
import { formatObj } from '../../models/formats/obj.ts';
import { isWhole } from '../../models/formats/triangle-mesh.ts';
import { readBodyFile } from '../../server/formats/body-file.ts';
import { readMannequinFile } from '../../server/formats/mannequin-file.ts';
import { parseMesh, readMeshFile } from '../../server/formats/mesh-file.ts';
import { parseTable } from '../../server/formats/table.ts';
import {
  checkedAvatar,
  InputError,
  loadBodyModel,
  MEASUREMENT_KEYS,
  measureMesh,
  parsePerson,
  readMannequin,
  readPeople,
} from '../../server/index.ts';
import { scratchFolder } from '../support/cli.ts';
import { editedGltf } from '../support/gltf.ts';
import { doll } from '../support/mannequins.ts';
import { formatPly } from '../support/meshes.ts';

const model = loadBodyModel();
// three.js prints a whole geometry when a vertex is not finite.
vi.spyOn(console, 'error').mockImplementation(() => {});
/** FITKIOSK_FUZZ=20 runs twenty times as many. */
const EFFORT = Number(process.env.FITKIOSK_FUZZ ?? 1);
const SCRAPS = [
  '',
  '-1',
  '0',
  '4294967295',
  '99999999',
  '1e39',
  'NaN',
  '"',
  '\n',
  ',',
  ';',
  ' ',
  '\0',
  '__proto__',
  'ÿ',
];
const VALUES = [undefined, null, -1, 0, 1, 7, 0.5, 1e7, 2 ** 32, 1e300, '', 'x', [], {}, [0, 0, 0], true];

const damaged = (bytes) =>
  fc
    .array(fc.tuple(fc.nat(bytes.length), fc.nat(200), fc.boolean(), fc.nat(4), fc.constantFrom(...SCRAPS)), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) =>
      edits.reduce((file, [anywhere, early, isEarly, cut, scrap]) => {
        const at = isEarly ? early : anywhere;
        return Buffer.concat([file.subarray(0, at), Buffer.from(scrap, 'latin1'), file.subarray(at + cut)]);
      }, Buffer.from(bytes)),
    );

function fuzz(inputs, runs, read) {
  const attempt = async (input) => {
    try {
      await read(input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  return fc.assert(fc.asyncProperty(fc.noBias(inputs), attempt), {
    seed: 1,
    numRuns: runs * EFFORT,
    endOnFailure: true,
  });
}

function expectSound({ body, measurements }) {
  expect(body.positionsM.every(Number.isFinite) && body.jointsM.every(Number.isFinite)).toBe(true);
  expect(Object.values(measurements).every(({ valueMm }) => valueMm > 0)).toBe(true);
}

const slotsIn = (owner) =>
  Object.entries(owner).flatMap(([key, value]) => [[owner, key], ...(value instanceof Object ? slotsIn(value) : [])]);
const glb = await doll();
/** The doll with one value of its JSON replaced. */
const misstated = fc.tuple(fc.nat(), fc.constantFrom(...VALUES)).map(([pick, value]) =>
  editedGltf(glb, (json) => {
    const slots = slotsIn(json);
    const [owner, key] = slots[pick % slots.length];
    owner[key] = value;
  }),
);

const { attributes, index } = new SphereGeometry(1, 6, 4);
const ball = { positions: attributes.position.array, triangles: Uint32Array.from(index.array) };

test.each([
  ['a.obj', damaged(Buffer.from(formatObj(ball)))],
  ['text.ply', damaged(formatPly(ball, 'ascii'))],
  ['binary.ply', damaged(formatPly(ball))],
  ['a.glb', damaged(glb)],
  ['a.gltf', misstated],
])('a damaged %s is read whole or refused', (name, files) =>
  fuzz(files, 120, async (file) => expect(isWhole(await parseMesh(await file, name))).toBe(true)),
);

test('a damaged template makes a sound body or is refused', () =>
  fuzz(misstated, 12, async (file) =>
    expectSound(checkedAvatar(await readMannequin(model, await file), { known: {} })),
  ));

test('points in any arrangement are measured or refused', () =>
  fuzz(
    fc.tuple(fc.array(fc.constantFrom(0, 1, 1.7, -3e38, 1e-30), { minLength: 1, maxLength: 8 }), fc.boolean()),
    6,
    ([parts, hasFaces]) => {
      const positions = new Float32Array(600).map((_, at) => parts[at % parts.length]);
      expectSound(measureMesh({ positions, triangles: new Uint32Array(hasFaces ? 198 : 0).map((_, at) => at) }));
    },
  ));

test('any description makes a sound body or is refused', () => {
  const keys = fc.constantFrom(...MEASUREMENT_KEYS, 'sex', 'weightKg', 'measurements', '__proto__', 'constructor');
  const amounts = fc.integer({ min: 30, max: 2300 });
  const values = fc.oneof(
    { arbitrary: amounts, weight: 6 },
    fc.jsonValue(),
    fc.record({ valueMm: amounts, plusMinusMm: fc.double() }),
  );
  return fuzz(fc.dictionary(keys, values, { maxKeys: 3 }), 300, (description) =>
    expectSound(checkedAvatar(model, parsePerson(model.population, description))),
  );
});

test.each([
  [
    'body.json',
    '{ "sex": "female", "stature": 1680, "measurements": { "hipGirth": { "valueMm": 1010 } } }',
    readBodyFile,
  ],
  [
    'people.csv',
    `Title\nid;Gender;Height (cm);crotchheight;weightkg\n${'"a; b";F;168,5;780;645\n'.repeat(8)}`,
    async (...file) => (await readPeople(...file)).people.map(({ read }) => read()),
  ],
])('a damaged %s is read or refused', (name, text, read) => {
  const path = join(scratchFolder(), name);
  return fuzz(damaged(Buffer.from(text)), 150, (bytes) => {
    writeFileSync(path, bytes);
    return read(path, model.population);
  });
});

test.each([
  ['a.obj', 256, readMeshFile],
  ['a.glb', 256, readMannequinFile],
  ['a.csv', 32, readPeople],
  ['a.json', 16, readBodyFile],
])('%s is refused unread beyond %i MB', async (name, limitMb, read) => {
  const path = join(scratchFolder(), name);
  writeFileSync(path, '');
  truncateSync(path, limitMb * 2 ** 20 + 1);
  await expect(read(path, model.population)).rejects.toThrow(`larger than ${limitMb} MB`);
});

test('counts that a small file states or implies are not believed', async () => {
  const ply = 'ply\nformat binary_little_endian 1.0\nelement vertex 4000000000\nend_header\n';
  await expect(parseMesh(Buffer.from(ply), 'a.ply')).rejects.toThrow(/shorter than its header says/);
  const repeated = await editedGltf(glb, ({ meshes }) => {
    meshes[0].primitives = Array(3000).fill(meshes[0].primitives[0]);
  });
  await expect(parseMesh(repeated, 'a.gltf')).rejects.toThrow(/draws more than/);
  expect(() => parseTable('a\n'.repeat(2_000_000), 'a.csv')).toThrow(/more than \d+ rows/);
  expect(() => parseTable(','.repeat(20_000_000), 'a.csv')).toThrow(/more than \d+ cells/);
});
