import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BufferAttribute, CapsuleGeometry, CylinderGeometry, Euler, Matrix4, SphereGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { formatObj, parseObj } from '../../models/formats/obj.ts';
import { mergeMeshes } from '../../models/formats/triangle-mesh.ts';
import { parseMesh } from '../../server/formats/mesh-file.ts';
import { checkedAvatar, exportAvatar, loadBodyModel, measureMesh, randomPerson } from '../../server/index.ts';
import { fitkioskJson, scratchFolder } from '../support/cli.ts';
import { spread } from '../support/mannequins.ts';
import { formatPly } from '../support/meshes.ts';
import { personOf } from '../support/soundness.ts';

const model = loadBodyModel();
const avatar = checkedAvatar(model, randomPerson(model.population, 1, 1));
const standing = (armsRad, legsRad) => ({
  positions: spread(avatar, armsRad, legsRad).positionsM,
  triangles: avatar.rig.triangles,
});
const meshOf = ({ attributes, index }) => ({
  positions: attributes.position.array,
  triangles: Uint32Array.from(index.array),
});
const placed = ({ positions, triangles }, angles, scale) => ({
  positions: new BufferAttribute(positions.slice(), 3).applyMatrix4(
    new Matrix4()
      .makeRotationFromEuler(new Euler(...angles))
      .scale(new Vector3(scale, scale, scale))
      .setPosition(9, -4, 2),
  ).array,
  triangles,
});

function expectMeasured({ measurements }, truth = avatar) {
  for (const key of ['stature', 'chestGirth', 'waistGirth', 'hipGirth', 'thighGirth', 'upperArmGirth', 'inseam'])
    expect(Math.abs(measurements[key].valueMm - truth.measurements[key].valueMm), key).toBeLessThan(7);
}

test.each([
  ['body.OBJ', 'Z up, in millimetres, in a T-pose', () => formatObj(placed(standing(0.87), [Math.PI / 2, 2, 0], 1000))],
  [
    'body.ply',
    'as bare points, askew, in inches',
    () => formatPly({ ...placed(standing(-0.3, 0.08), [0.7, 2, 1], 39.37), triangles: [] }),
  ],
  ['body.glb', 'as exported', () => exportAvatar(avatar, 'glb')],
])('measure reads %s, %s', async (name, _, write) => {
  const path = join(scratchFolder(), name);
  writeFileSync(path, await write());
  expectMeasured(await fitkioskJson('measure', path));
});

test('a turntable and a floating scrap are no part of the person', () => {
  const others = [
    new CylinderGeometry(0.3, 0.3, 0.06).translate(0, -0.03, 0),
    new SphereGeometry(0.05).translate(0.4, 2.2, 0),
  ];
  expectMeasured(measureMesh(placed(mergeMeshes([standing(0), ...others.map(meshOf)]), [Math.PI, 1, 0], 100)));
});

test('a mesh of no known unit asks for the stature, and is then measured', () => {
  const child = checkedAvatar(model, personOf('female', 1200, 16));
  const mesh = placed({ positions: child.body.positionsM, triangles: child.rig.triangles }, [0, 0, 0], 0.3);
  expect(() => measureMesh(mesh)).toThrow(/--stature-mm/);
  expectMeasured(measureMesh(mesh, { statureMm: 1200 }), child);
});

test('what is not a person is refused', () => {
  expect(() => measureMesh(meshOf(new CapsuleGeometry(0.2, 1.3, 8, 24)))).toThrow(/No body fits/);
});

test("OBJ's quads, relative indices, textures, colours, comments, line ends and wrapped lines are read", () => {
  const text =
    'v 0 0 0 1 0 0\r\nv 1 0 0\rv 1 1 0 # top\n v\t0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2//1 \\\r\n -2 -1 # quad\n';
  expect(parseObj(text)).toEqual({
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
  });
  expect(() => parseObj('v 0 0 0\n\nf 1 2 3', 'a.obj')).toThrow(
    'a.obj, line 3: a face uses a vertex that is not there.',
  );
});

test('an OBJ in UTF-16, as Windows PowerShell saves it, is read', async () => {
  const text = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n';
  expect(await parseMesh(Buffer.from(`\ufeff${text}`, 'utf16le'), 'a.obj')).toEqual(parseObj(text));
});

test.each(['ascii', 'binary_little_endian'])('%s PLY is read, unless it is cut short', async (format) => {
  const mesh = meshOf(new SphereGeometry(1, 6, 4).translate(3, 3, 3));
  expect(await parseMesh(formatPly(mesh, format), 'a.ply')).toEqual(mesh);
  const cut = formatPly(mesh, format).subarray(0, -40);
  await expect(parseMesh(cut, 'a.ply')).rejects.toThrow('shorter than its header says');
});
