import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { InputError } from '../../models/input-error.ts';
import { readCharts } from '../../server/catalogue/charts/read-charts.ts';
import { workbookOf } from '../support/goods.ts';

const read = (content, options = {}) => readCharts({ name: 'chart.csv', bytes: Buffer.from(content) }, options);
const sizesOf = async (content, options = {}) => (await read(content, options))[0].chart.sizes;

const CLEAN = 'Size,Chest (cm),Waist (cm)\nS,88-96,76-84\nM,96-104,84-92\nL,104-112,92-100\n';
const SIZES = ['S', 'M', 'L'].map((label, at) => ({
  label,
  bodyMm: { chest: [880 + 80 * at, 960 + 80 * at], waist: [760 + 80 * at, 840 + 80 * at] },
  garmentMm: {},
}));

test.each(
  Object.entries({
    clean: CLEAN,
    'no unit': CLEAN.replaceAll(' (cm)', ''),
    'a title, empty rows, semicolons and a note': `\ufeffOur sizes;;\r\n;;\r\n${CLEAN.replaceAll(',', ';')}\r\nMeasure over light clothes.;;`,
    'UTF-16 with tabs': Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le'),
    'sizes as columns': ',S,M,L\nChest,88–96,96–104,104–112\nWaist,76–84,84–92,92–100',
    'largest first, with units in the cells':
      'SIZE,CHEST,WAIST\nL,104 to 112 cm,92-100cm\nM,96 to 104 cm,84-92cm\nS,88 to 96 cm,76-84cm',
    'each end in a column':
      'Size,Chest min,Chest max,Waist min,Waist max\nS,88,96,76,84\nM,96,104,84,92\nL,104,112,92,100',
    'merged headings': 'Size,Chest,,Waist,\n,from,to,from,to\nS,88,96,76,84\nM,96,104,84,92\nL,104,112,92,100',
    'one figure a size': 'Size,Chest,Waist\nS,92,80\nM,100,88\nL,108,96',
    'remarks and a total': ',S,M,L,Remarks\nChest,88–96,96–104,104–112,checked\nWaist,76–84,84–92,92–100,\nTotal,1,2,3',
    'right to left': 'L,M,S,Size\n104-112,96-104,88-96,Chest\n92-100,84-92,76-84,Waist',
    millimetres: 'Size,Chest,Waist\nS,880-960,760-840\nM,960-1040,840-920\nL,1040-1120,920-1000',
    'a long list':
      'Size,Measurement,Min,Max\nS,Chest,88,96\nS,Waist,76,84\nM,Chest,96,104\nM,Waist,84,92\nL,Chest,104,112\nL,Waist,92,100',
    'other countries’ sizes beside it':
      'Size,EU,UK,Chest,Waist\nS,46,36,88-96,76-84\nM,50,40,96-104,84-92\nL,54,44,104-112,92-100',
    Chinese: CLEAN.replace('Size,Chest (cm),Waist (cm)', '尺码,胸围（厘米）,腰围（厘米）'),
    German: CLEAN.replace('Size,Chest (cm),Waist (cm)', 'Größe,Brustumfang,Taille'),
    Dutch: CLEAN.replace('Size,Chest (cm),Waist (cm)', 'Maat,Borstomvang,Taille'),
    'where the tape goes': CLEAN.replace('Chest (cm)', 'Chest (1 inch below armhole)'),
    'a factory’s tolerances':
      'Measurement,Tol,S,M,L,Grade\nChest,1,92,100,108,8\nWaist,1,80,88,96,8\nTolerance,,1,1,1,',
    'advice on measuring':
      ',S,M,L\nChest,92,100,108\nWaist,80,88,96\nChest,Measure around the fullest part\nWaist,Keep the tape level',
    'a note on the model': `${CLEAN.replaceAll(' (cm)', '')}Model is 71 inches tall`,
    'a second waist, and a sleeve from the spine':
      'Size,Chest,Low waist,Waist,Sleeve (center back)\nS,92,86,80,42\nM,100,94,88,44\nL,108,102,96,46',
    'a workbook': workbookOf({ Notes: 'Ask at the till', Sheet1: CLEAN }),
  }),
)('a chart reads the same with %s', async (_, content) => expect(await sizesOf(content)).toEqual(SIZES));

test('inches are told from the figures, fractions and feet included', async () => {
  const [, medium] = await sizesOf('Size,Waist,Inseam,Height\n30,29-31,30,5\'4"-5\'8"\n32,31½ - 33,31 1/2,5\'8"-6\'0"');
  expect(medium).toMatchObject({
    label: '32',
    bodyMm: { waist: [800, 838], inseam: [800, 800], stature: [1727, 1829] },
  });
});

test.each([
  'Size;1/2 chest;Length\nS;50,5;70\nM;53,5;72',
  'Size,Pit to pit (cm),Length (cm)\nS,50.5,70\nM,53.5,72',
  'Measured flat\nSize,Chest,Length\nS,50.5,70\nM,53.5,72',
  'Garment measurements\nSize,Chest,Length\nS,101,70\nM,107,72',
])('a garment’s own dimensions become whole girths: %j', async (content) => {
  expect((await sizesOf(content))[1]).toEqual({ label: 'M', bodyMm: {}, garmentMm: { chest: 1070, length: 720 } });
});

test('one file may hold a chart for each sex, or several by name', async () => {
  const bySex = await read('Size,Chest (men),Bust (women)\nS,86-94,82-90\nM,94-102,90-98');
  expect(bySex.map(({ chart }) => [chart.sex, chart.sizes[0].bodyMm.chest])).toEqual([
    ['male', [860, 940]],
    ['female', [820, 900]],
  ]);
  const named = await read('Chart,Size,Waist\nSlim,S,70-76\n,M,76-82\nWide,S,74-80\n,M,80-86');
  expect(named.map(({ name, chart }) => [name, chart.sizes[1].bodyMm.waist])).toEqual([
    ['Slim', [760, 820]],
    ['Wide', [800, 860]],
  ]);
});

test('tables side by side keep their own sizes', async () => {
  const charts = await read('Men,,,Women,\nSize,Chest,,Size,Bust\nS,88-96,,XS,76-83\nM,96-104,,S,83-90');
  expect(charts.map(({ chart: { sex, sizes } }) => [sex, sizes[0].label, sizes[0].bodyMm.chest])).toEqual([
    ['male', 'S', [880, 960]],
    ['female', 'XS', [760, 830]],
  ]);
});

test.each([
  [',XS,XS,S\nEUR,32,34,36\nChest,76,80,84', ['XS 32', 'XS 34', 'S 36']],
  ['Size,Bust\n2,33\n0,32\n00,31', ['00', '0', '2']],
])('numbered sizes are told apart and put in order: %j', async (content, labels) =>
  expect((await sizesOf(content)).map(({ label }) => label)).toEqual(labels),
);

test('a hip measured below the waist is a hip', async () =>
  expect((await sizesOf('Size,Hip 8" below waist\nS,90-98\nM,98-106'))[0].bodyMm).toEqual({ hip: [900, 980] }));

test.each([
  [CLEAN.replace('96-104', 'about right'), /B3: “about right” is not a length/],
  [CLEAN.replace('84-92', '02-Mar'), /C3: .* into a date/],
  [CLEAN.replace('96-104', '104-96'), /B3: .* runs backwards/],
  [CLEAN.replace('104-112', '84-92'), /B4: size L .* is smaller than size M/],
  [CLEAN.replace('L,', 'm,'), /A4: size “m” is listed twice/],
  ['Size,Chest (cm)\nS,34-36\nM,36-38', /B2: .* Is it in inches\?/],
  ['Size,Chest (cm)\nS,48\nM,51\nL,54', /B2: .* flat half width\?/],
  ['Size,Chest (cm),Length (cm)\nS,100,70\nM,106,72', /B1: .* the wearer’s or the garment’s\?/],
  ['Size,Chest (cm),Chest (in)\nS,88-96,35-38\nM,96-104,44-47', /C3: .* not the same length as .* B3/],
  ['Size,Chest,Waist\nS,88-96,76 or so\nM,96-104,84 or so', /C2: “76 or so” is not a length/],
  ['Name,Age\nAnn,4', /holds no size chart/],
  ['', /is empty/],
])('a doubtful chart is refused with its cell and the doubt: %j', (content, message) =>
  expect(read(content)).rejects.toThrow(message),
);

test('a workbook’s broken formula is no empty cell', () =>
  expect(read(workbookOf({ Sheet1: CLEAN.replace('84-92', '#REF!') }))).rejects.toThrow(/C3: “#REF!”/));

test('options settle a doubt', async () => {
  expect((await sizesOf('Size,Chest (cm)\nS,48\nM,51', { measures: 'flat' }))[0].garmentMm).toEqual({ chest: 960 });
});

test('oversized charts and workbooks are refused at their limits', async () => {
  await expect(read(CLEAN + 'XL,112-120,100-108\n'.repeat(2000))).rejects.toThrow(/2000 rows/);
  await expect(read(`${CLEAN}XL${',1'.repeat(200)}`)).rejects.toThrow(/100 columns/);
  const bomb = Buffer.from(zipSync({ 'xl/sharedStrings.xml': new Uint8Array(2 ** 18) }, { level: 0 }));
  bomb.writeUInt32LE(2 ** 30, bomb.lastIndexOf('PK\x01\x02') + 24);
  await expect(read(bomb)).rejects.toThrow(/unpacks to more than 128 MB/);
  await expect(read(workbookOf({ Sheet1: CLEAN }).subarray(0, 300))).rejects.toThrow(
    /cannot be read as an Excel workbook/,
  );
  await expect(read(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).rejects.toThrow(/old or password-protected/);
});

test('any table gives a sound chart or a message', async () => {
  const words =
    'Size|Chest|Waist|Hips|1/2 chest|Length|Height|Sleeve|cm|inches|min|max|men|Bust|Chart|Measurement|Value|flat|S|M|XL|32|50|88|96-104|120+|<80|0|1e9|31 1/2|5\'4"|34/86||||-|__proto__'.split(
      '|',
    );
  const cell = fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...words) }, fc.string());
  const edits = fc.array(fc.tuple(fc.nat(4), fc.nat(4), cell), { maxLength: 9 });
  const starts = fc.constantFrom(
    CLEAN,
    ',S,M,L\nChest,88,96,104\nWaist,76,84,92',
    'Size,Measurement,Value\nS,Chest,88\nM,Chest,96',
    '',
  );
  let readCount = 0;
  await fc.assert(
    fc.asyncProperty(starts, edits, async (start, changes) => {
      const rows = Array.from({ length: 5 }, (_, at) => start.split('\n')[at]?.split(',') ?? []);
      for (const [row, column, text] of changes) rows[row][column] = text;
      const charts = await read(rows.join('\n')).catch((error) =>
        error instanceof InputError ? [] : Promise.reject(error),
      );
      readCount += charts.length;
      for (const { label, bodyMm, garmentMm } of charts.flatMap(({ chart }) => chart.sizes)) {
        const lengthsMm = [...Object.values(bodyMm), ...Object.values(garmentMm)].flat();
        expect(label).not.toBe('');
        expect(lengthsMm.every((lengthMm) => lengthMm > 0 && lengthMm < 3500)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(readCount).toBeGreaterThan(100);
});
