import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byMeasurement } from '../../models/body/measurements.ts';
import { advise, advisedSize, PREFERENCES } from '../../models/garments/sizing/advice.ts';
import { CHINESE_FIT, describeAdvice, describeFit } from '../../models/garments/sizing/describe-fit.ts';
import { bundledProducts, soldChart } from '../../models/garments/sizing/product.ts';
import { STYLE_IDS, STYLES } from '../../models/garments/styles.ts';
import { fitkiosk, fitkioskJson, scratchFolder } from '../support/cli.ts';
import { saveFiles, TOPS_CHART } from '../support/goods.ts';

const GIRTHS_MM = {
  chestGirth: 980,
  waistGirth: 860,
  naturalWaistGirth: 820,
  hipGirth: 1000,
  thighGirth: 570,
  upperArmGirth: 305,
};
const LENGTHS_MM = { stature: 1730, inseam: 775, sleeveLength: 580 };

function bodyOf(valuesMm = {}, plusMinusMm = 0, girthScale = 1) {
  return byMeasurement((key) => ({
    valueMm: valuesMm[key] ?? LENGTHS_MM[key] ?? girthScale * (GIRTHS_MM[key] ?? 400),
    plusMinusMm,
    source: 'scanned',
  }));
}
const CHART = {
  sizes: ['S', 'M', 'L'].map((label, at) => ({
    label,
    bodyMm: { chest: [860 + 80 * at, 940 + 80 * at] },
    garmentMm: {},
  })),
};
const CUT = { hangsFrom: 'shoulders', waistAt: 'waistGirth', easeMm: { chest: 80 }, stretch: 0.03 };
const adviceFor = (chestGirth, plusMinusMm = 0, preference = 'regular', cut = CUT) =>
  advise(CHART, cut, bodyOf({ chestGirth }, plusMinusMm), preference);

test('a body within a range gets that size, and its nearer neighbour comes second', () => {
  for (let chestMm = 865; chestMm < 1100; chestMm += 10)
    expect(adviceFor(chestMm).recommended).toBe('SML'[Math.floor((chestMm - 860) / 80)]);
  expect([adviceFor(950).runnerUp, adviceFor(1010).runnerUp]).toEqual(['S', 'L']);
});

test('confidence is the chance that the body lies in the range', () => {
  expect(adviceFor(980, 5).confidence).toBeGreaterThan(0.98);
  expect(adviceFor(1019, 10).confidence).toBeCloseTo(0.53, 1);
  // The range reaches 40 mm each way, which is then the 90% range, before the tape's own error.
  expect(Math.abs(adviceFor(980, 40).confidence - 0.88)).toBeLessThan(0.06);
});

test('a preference moves the size, and a stretch fabric fits a larger body than a woven one', () => {
  expect(PREFERENCES.map((preference) => adviceFor(950, 0, preference).recommended)).toEqual(['S', 'M', 'M']);
  expect(PREFERENCES.map((preference) => adviceFor(1000, 0, preference).recommended)).toEqual(['M', 'M', 'L']);
  expect([0.03, 0.4].map((stretch) => adviceFor(1150, 0, 'regular', { ...CUT, stretch }).recommended)).toEqual([
    null,
    'L',
  ]);
});

test('far outside the chart, none fits, and the reason names the nearest', () => {
  expect(describeAdvice(adviceFor(1400))).toBe(
    'None of these sizes fits. The nearest is L: will not go on at the chest.',
  );
  expect(describeAdvice(adviceFor(700))).toBe('None of these sizes fits. The nearest is S: loose at the chest.');
});

test('a fit is told by region, in either language', () => {
  const { chart, cut } = STYLES.jeans;
  const medium = advise(chart, cut, bodyOf({ hipGirth: 1030, inseam: 735 }), 'regular').sizes[2];
  expect(describeFit(medium)).toBe('snug at the hips, 4 cm long in the leg');
  expect(describeFit(advise(chart, cut, bodyOf({}, 0, 0.95), 'regular').sizes[2])).toBe(
    'roomy at the waist, hips and thigh',
  );
  expect(describeFit(medium, CHINESE_FIT)).toBe('臀部略紧，裤腿长 4 cm');
});

test('a size that the product does not come in is not advised', () => {
  const [product] = bundledProducts();
  const chart = soldChart({ ...product, variants: product.variants.filter(({ size }) => size !== 'M') });
  expect(
    [product.chart, chart].map((each) => advisedSize(each, STYLES[product.style].cut, bodyOf(), 'regular')),
  ).toEqual(['M', 'L']);
});

test('what is advised can be worn and is nowhere tight, and a larger body or looser taste never gets a smaller size', () => {
  const scale = fc.double({ min: 0.75, max: 1.6, noNaN: true });
  fc.assert(
    fc.property(fc.constantFrom(...STYLE_IDS), scale, fc.nat(30), (id, girthScale, plusMinusMm) => {
      const { chart, cut } = STYLES[id];
      const rankOf = (by, preference) => {
        const size = advisedSize(chart, cut, bodyOf({}, plusMinusMm, by * girthScale), preference);
        return size ? [chart.sizes.findIndex(({ label }) => label === size)] : [];
      };
      const ranks = [rankOf(1, 'close'), rankOf(1, 'regular'), rankOf(1, 'loose'), rankOf(1.05, 'loose')].flat();
      expect(ranks).toEqual(ranks.toSorted());
      const { recommended, sizes } = advise(chart, cut, bodyOf({}, plusMinusMm, girthScale), 'close');
      const advised = sizes.find(({ size }) => size === recommended);
      expect(advised?.obstacle).toBeUndefined();
      expect(advised?.regions.map(({ feel }) => feel) ?? []).not.toContain('tight');
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('`size` answers from a chart and a typed body, and fails with a message alone', async () => {
  const [chart, body, broken] = saveFiles(scratchFolder(), {
    'chart.csv': TOPS_CHART,
    'body.json': '{ "chestGirth": 1020, "naturalWaistGirth": 860, "hipGirth": 1100 }',
    'broken.csv': TOPS_CHART.replace('74-82', 'ask us'),
  });
  const { recommended, sizes } = await fitkioskJson('size', chart, body);
  expect([recommended, sizes.map(({ size }) => size)]).toEqual(['L', ['S', 'M', 'L', 'XL']]);
  const { code, stdout, stderr } = await fitkiosk('size', broken, body, '--json');
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^fitkiosk: .*cell C3: “ask us”[^\n]*\n$/);
});
