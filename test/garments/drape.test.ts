import { Color } from 'three';
import { describe, expect, test } from 'vitest';
import { makeAvatar } from '../../models/body/avatar.ts';
import { heightRangeM, jointAt } from '../../models/body/body.ts';
import { randomPerson } from '../../models/body/random-person.ts';
import { distanceBetween } from '../../models/garments/cloth/weave.ts';
import { visibleOf } from '../../models/garments/covering.ts';
import { draw } from '../../models/garments/drawn.ts';
import { FIT_COLOURS } from '../../models/garments/fit-colours.ts';
import { regionsOf, tightnessOf } from '../../models/garments/fit-map.ts';
import { bundledGarment, fitOn } from '../../models/garments/garment.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { STYLE_IDS } from '../../models/garments/styles.ts';
import { InputError } from '../../models/input-error.ts';
import { pointAt, vertexNormals } from '../../models/math/mesh.ts';
import { seededRandom } from '../../models/math/random.ts';
import { mean } from '../../models/math/scalar.ts';
import { loadTailor } from '../../server/garments/load-tailor.ts';
import { reportOn } from '../../server/garments/try-on-report.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import { tubeSkirt } from '../support/own-garments.ts';
import { contradictionsOf, girthErrorsOf, reversalsOf, sizeRun } from '../support/size-runs.ts';
import { solidOf } from '../support/solid.ts';
import { advisedGarment, wearerOf } from '../support/wearers.ts';

const tailor = loadTailor();
const [slight, average, heavy] = ['slight', 'average', 'very heavy'].map((build) => wearerOf(build, 'female'));
const drape = (wearer, garment) => new Outfit(tailor, wearer, [garment]).worn[0];

test.each(STYLE_IDS)('%s, as advised, lies outside a very heavy body and agrees with the advice', (style) => {
  const garment = advisedGarment(heavy, style);
  const worn = drape(heavy, garment);
  const solid = solidOf(heavy.body.positionsM, heavy.rig.triangles);
  const points = Array.from({ length: worn.cloth.count }, (_, particle) => pointAt(worn.drapeM, particle));
  expect(points.every((point) => point.length() < 2)).toBe(true);
  expect(
    points.filter((point) => solid.isDeeperThan(...point, 0.002) && !solid.isPinched(...point)).length / points.length,
  ).toBeLessThan(0.001);
  expect(contradictionsOf([reportOn(style, garment, heavy, worn)])).toEqual([]);
});

test('from size to size a dress slackens, and a slack one keeps its chart’s girths', () => {
  const run = sizeRun(tailor, average, 'dress');
  expect(run.length).toBeGreaterThan(5);
  expect(Math.max(...run[0].regions.map(({ strainPercent = 0 }) => strainPercent))).toBeGreaterThan(5);
  expect(reversalsOf(run).filter(({ strainPercent, gapMm }) => strainPercent > 1 || gapMm > 5)).toEqual([]);
  const errors = girthErrorsOf(run);
  expect(errors.length).toBeGreaterThan(10);
  expect(errors.filter(({ errorMm }) => Math.abs(errorMm) > 15)).toEqual([]);
});

test('a size is cut alike whoever wore it first, and is short and tight when too small', () => {
  const small = bundledGarment('t-shirt', 'L');
  const [tight, slack] = [drape(heavy, small), new Outfit(loadTailor(), slight, [small]).worn[0]];
  expect(tight.pattern.restM).toEqual(slack.pattern.restM);
  expect(mean([...tightnessOf(tight)])).toBeGreaterThan(0.2);
  expect(mean([...tightnessOf(slack)])).toBeLessThan(0.01);
  const larger = drape(heavy, bundledGarment('t-shirt', '4XL'));
  expect(heightRangeM(tight.drapeM)[0] - heightRangeM(larger.drapeM)[0]).toBeGreaterThan(0.06);
});

test.each([
  ['too-small', heavy, bundledGarment('shirt', 'XS')],
  ['falls-down', slight, bundledGarment('jeans', '4XL')],
])('a size that is %s is not draped, and the base layer stays', (kind, wearer, garment) => {
  const outfit = new Outfit(tailor, wearer, [garment]);
  expect(fitOn(wearer, garment).obstacle.kind).toBe(kind);
  expect(outfit.worn).toEqual([]);
  const { top, bottom } = visibleOf(outfit, wearer).baseLayer;
  expect(Math.min(top.rig.triangles.length, bottom.rig.triangles.length)).toBeGreaterThan(3000);
});

test('a waistband with ease closes to its chart’s girth on a body unlike its mannequin', () => {
  const model = loadBodyModel();
  const man = makeAvatar(model, randomPerson(model.population, 7, 5));
  const skirt = bundledGarment('skirt', '4XL');
  const waist = reportOn('skirt', skirt, man, drape(man, skirt)).regions.find(({ at }) => at === 'waist');
  expect(waist.easeMm).toBeGreaterThan(13);
  expect(Math.abs(waist.drapedGirthMm - waist.garmentMm)).toBeLessThan(15);
});

test('an outfit hangs the same whatever was worn before it, and by whom', () => {
  const inSize = (size) => [bundledGarment('skirt', 'L'), bundledGarment('t-shirt', size)];
  const drapesAfter = (earlier?) => new Outfit(tailor, average, inSize('L'), earlier).worn.map(({ drapeM }) => drapeM);
  const fresh = drapesAfter();
  expect(fresh).toHaveLength(2);
  expect(drapesAfter(new Outfit(tailor, average, inSize('M')))).toEqual(fresh);
  expect(drapesAfter(new Outfit(tailor, slight, inSize('L')))).toEqual(fresh);
});

test('two garments of one layer are refused by name', () => {
  const garments = [bundledGarment('dress', 'M'), bundledGarment('jeans', 'M')];
  expect(() => new Outfit(tailor, average, garments)).toThrow('"dress" and "jeans" cannot be worn together.');
});

test.each([[[]], [['skirt']], [['jacket']], [['dress']]])(
  'in %j, no bare skin is drawn on the chest or the seat',
  (styles) => {
    const outfit = new Outfit(
      tailor,
      average,
      styles.map((style) => advisedGarment(average, style)),
    );
    const { positionsM, rig } = visibleOf(outfit, average).baseLayer.bare;
    const { chestGirth, inseam } = average.readings;
    const bare = [...new Set(rig.triangles)]
      .map((vertex) => pointAt(positionsM, vertex))
      .filter(({ x }) => Math.abs(x) < 0.11);
    expect(bare.length).toBeGreaterThan(1000);
    expect(bare.filter(({ y }) => Math.abs(y - chestGirth.heightM) < 0.04)).toEqual([]);
    expect(bare.filter(({ y }) => y > inseam.lengthM - 0.02 && y < jointAt(average.body, 'HumanoidRoot').y)).toEqual(
      [],
    );
  },
);

/** Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
const VISIONS = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protan: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deutan: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritan: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};

test.each(Object.entries(VISIONS))('the fit map’s colours are far apart in %s vision', (_, matrix) => {
  const seen = Object.values(FIT_COLOURS).map((hex) => {
    const { r, g, b } = new Color(hex);
    const linear = [0, 3, 6].map((row) => Math.max(0, matrix[row] * r + matrix[row + 1] * g + matrix[row + 2] * b));
    return pointAt(new Color(...linear).convertLinearToSRGB().toArray(), 0);
  });
  const distances = seen.flatMap((colour, at) => seen.slice(0, at).map((other) => colour.distanceTo(other)));
  expect(Math.min(...distances)).toBeGreaterThan(0.25);
});

describe('a retailer’s mesh', () => {
  const coarse = tubeSkirt(tailor, 16, 4);
  const withMesh = (change) => ({ ...coarse, mesh: { ...coarse.mesh, ...change } });
  const hipGapMm = (garment) => regionsOf(drape(slight, garment), slight).find(({ at }) => at === 'hip').gapMm;

  test('drapes alike however finely it is modelled and whichever way it is wound, and is graded', () => {
    const gapMm = hipGapMm(coarse);
    expect(Math.abs(hipGapMm(tubeSkirt(tailor, 150, 70)) - gapMm)).toBeLessThan(8);
    expect(Math.abs(hipGapMm(withMesh({ triangles: coarse.mesh.triangles.toReversed() })) - gapMm)).toBeLessThan(4);
    expect(hipGapMm({ ...coarse, size: 'XS' })).toBeLessThan(gapMm - 10);
  });

  test.each([
    ['meet', 0.015],
    ['overlap', -0.04],
  ])('stays closed on wide hips where two edges %s without sharing vertices', (_, apartRad) => {
    const [columns, rows] = [48, 24];
    const { positionsM } = draw(drape(average, tubeSkirt(tailor, columns, rows, apartRad)), false);
    const openingsM = Array.from({ length: rows + 1 }, (_, row) =>
      distanceBetween(positionsM, row * (columns + 1), row * (columns + 1) + columns),
    );
    expect(Math.max(...openingsM)).toBeLessThan(0.02);
  });

  test('that is wound inward in one half faces outward all over, and its button stays proud of it', () => {
    const { positions, triangles } = coarse.mesh;
    const [button, half] = [positions.length / 3, triangles.length / 2];
    const centre = pointAt(positions, 3 * 17);
    const corners = [0, 1, 2].flatMap((at) => [0.005 * (at % 2), centre.y + 0.002 * at, centre.z + 0.015]);
    const mixed = [...triangles.slice(0, half), ...triangles.slice(half).reverse(), button, button + 1, button + 2];
    const changed = { positions: Float32Array.from([...positions, ...corners]), triangles: Uint32Array.from(mixed) };
    const worn = drape(tailor.mannequinOf(coarse), withMesh({ ...changed, uvs: undefined }));
    const { positionsM } = draw(worn, false);
    const normals = vertexNormals(positionsM, worn.pattern.surface.triangles);
    for (let row = 0; row <= 4; row++) expect(pointAt(normals, 17 * row + 4).x).toBeGreaterThan(0.3);
    expect(pointAt(positionsM, button).z - pointAt(positionsM, 3 * 17).z).toBeGreaterThan(0.008);
  });

  test('is tailored once, though each request brings a copy of it', () => {
    expect(tailor.make(structuredClone(coarse))).toBe(tailor.make(coarse));
    expect(tailor.make(withMesh({ uvs: coarse.mesh.uvs.toReversed() }))).not.toBe(tailor.make(coarse));
  });

  test.each([
    ['in centimetres', { positions: coarse.mesh.positions.map((partM) => 100 * partM) }, /metres/],
    ['with a hole in its numbers', { positions: coarse.mesh.positions.with(7, Number.NaN) }, /metres/],
    ['beside the mannequin', { positions: coarse.mesh.positions.map((partM) => partM + 0.8) }, /does not lie on/],
    ['without faces', { triangles: new Uint32Array() }, /no large, joined piece/],
  ])('%s is refused', (_, change, message) => {
    expect(() => tailor.make(withMesh(change))).toThrow(message);
  });

  test('that is scrambled is refused or draped, and never breaks the cloth', () => {
    for (let seed = 0; seed < 4; seed++) {
      const random = seededRandom(seed);
      const { triangles, positions } = coarse.mesh;
      const scrambled = triangles.map((vertex) =>
        random.next() < 0.02 * seed ** 2 ? (random.next() * positions.length) / 3 : vertex,
      );
      try {
        expect(drape(average, withMesh({ triangles: scrambled })).drapeM.every(Number.isFinite)).toBe(true);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  });
});
