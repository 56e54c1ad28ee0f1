import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseObj } from '../../models/formats/obj.ts';
import { entered, loadBodyModel, readPeople } from '../../server/index.ts';
import { fitkiosk, fitkioskJson, scratchFolder } from '../support/cli.ts';
import { glbFaults } from '../support/gltf.ts';
import { doll } from '../support/mannequins.ts';

const { population } = loadBodyModel();

function saved(content, name = 'people.csv') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
const peopleIn = async (content) => (await readPeople(saved(content), population)).people.map(({ read }) => read());

test.each([
  ['cleanly', 'sex,stature,waistGirth,weightKg\nfemale,1680,805,64.5\n'],
  ['with semicolons and decimal commas', 'Sex;Height (cm);Waist (cm);Weight (kg)\r\nF;168;80,5;64,5\r\n'],
  [
    'between a title and a total',
    'Fit models, spring\n\nSEX,STATURE,WAIST_GIRTH,WEIGHT\n,,,\nFemale,1680,805,64.5\nTotal,1680,805,64.5',
  ],
  ['with a dash for a unit', 'sex,stature,waist,weight\n-,-,cm,kg\nf,1680,80.5,64.5\n'],
  ['with a row of units', 'sex\theight\twaist\tweight\n\tm\tcm\tkg\nf\t1.68\t80.5\t64.5\n'],
  ['in UTF-16', Buffer.from('\ufeffsex,stature,waist,weight\nwoman,"1,680",80.5 cm,64.5\n', 'utf16le')],
  [
    "under ANSUR II's names",
    'Gender,stature,waistcircumference,weightkg,Heightin,Weightlbs\nFemale,1680,805,645,67,140\n',
  ],
])('a table saved %s gives the same person', async (_, content) => {
  expect(await peopleIn(content)).toEqual([
    { sex: 'female', weightKg: 64.5, known: { stature: entered(1680), waistGirth: entered(805) } },
  ]);
});

test("ANSUR II's flexed and pressed columns are converted, and ours are not", async () => {
  const [{ known }] = await peopleIn('Gender,crotchheight,chestbreadth,calfcircumference\nMale,850,290,390\n');
  expect(known.inseam.valueMm).toBeLessThan(820);
  expect(known.chestBreadth.valueMm).toBeGreaterThan(330);
  expect(known.calfGirth.valueMm).toBe(390);
  expect((await peopleIn('inseam,chestBreadth\n850,290\n'))[0].known.chestBreadth.valueMm).toBe(290);
});

test.each([
  ['height,stature\n1680,1680\n', /"height" and "stature" both give stature/],
  ['colour,size\nred,M\n', /no header row/],
  ['stature\n', /no people/],
  ['stature,weight\n1680,64,5\n', /decimal comma/],
  [`stature\n${'1680\n'.repeat(50_001)}`, /limit is 50000|more than/],
])('a table that is ambiguous or too long is refused: %#', async (content, message) => {
  await expect(peopleIn(content)).rejects.toThrow(message);
});

test('bad rows are reported by line while the others are written, under safe and distinct names', async () => {
  const out = scratchFolder();
  const table = saved('name,stature\n../Ann,1600\nBo,168\n\nann,1900\nCy,tall\n');
  const { code, stdout, stderr } = await fitkiosk('avatar', table, '--out', out, '--json');
  expect(code).toBe(1);
  expect(stderr).toMatch(/line 3: stature is 168.*centimetres[\s\S]*line 6: stature is "tall"/);
  expect(JSON.parse(stdout).avatars.map(({ measurements }) => Math.round(measurements.stature.valueMm))).toEqual([
    1600, 1900,
  ]);
  expect(readdirSync(out).sort()).toEqual(['Ann.glb', 'ann-0003.glb']);
  for (const name of readdirSync(out)) expect(await glbFaults(readFileSync(join(out, name)))).toEqual([]);
});

test('a seed gives the same people however many are asked for, as closed OBJ meshes', async () => {
  const out = scratchFolder();
  const random = async (count, seed, ...rest) =>
    (await fitkioskJson('avatar', '--random', count, '--seed', seed, ...rest)).avatars.map((each) => each.measurements);
  const many = await random('70', '5', '--out', out, '--format', 'obj');
  expect(await random('2', '5')).toEqual(many.slice(0, 2));
  expect(many).not.toContainEqual((await random('1', '6'))[0]);
  expect(readdirSync(out)).toHaveLength(70);
  const { triangles } = parseObj(readFileSync(join(out, '0020.obj'), 'utf8'));
  const edges = Array.from(triangles, (from, at) => [from, triangles[at % 3 === 2 ? at - 2 : at + 1]]);
  const known = new Set(edges.map(String));
  expect(known.size).toBe(edges.length);
  expect(edges.filter(([from, to]) => !known.has(`${to},${from}`))).toEqual([]);
});

test('a batch reshapes a template', async () => {
  const out = scratchFolder();
  const template = saved(await doll(), 'doll.glb');
  const { avatars } = await fitkioskJson(
    'avatar',
    saved('height cm,hips cm\n172,104\n'),
    '--template',
    template,
    '--out',
    out,
  );
  expect(Math.abs(avatars[0].measurements.hipGirth.valueMm - 1040)).toBeLessThan(1);
  expect(readFileSync(avatars[0].file).includes('lacquer')).toBe(true);
});
