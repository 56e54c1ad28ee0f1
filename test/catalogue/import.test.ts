import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Catalogue } from '../../server/catalogue/catalogue.ts';
import { amended, editProduct, removeProduct } from '../../server/catalogue/edit.ts';
import { importFiles } from '../../server/catalogue/import.ts';
import { productSchema } from '../../server/catalogue/products/check.ts';
import { sheetOf } from '../../server/catalogue/products/sheet.ts';
import { Shelves } from '../../server/catalogue/shelves.ts';
import { formatCsv } from '../../server/operator/csv.ts';
import { openStore } from '../../server/store/store.ts';
import { scratchFolder } from '../support/cli.ts';
import {
  PRODUCTS,
  SHOP_FILES,
  STOCK_GRID,
  stripes,
  TOPS_CHART,
  uploadsOf,
  WOOCOMMERCE,
  workbookOf,
} from '../support/goods.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';

async function storeAt(url = undefined, folder = scratchFolder()) {
  const store = await openStore(folder, url);
  onTestFinished(store.close);
  return store;
}

/** A catalogue that holds these files and nothing else. `stored()` reads the database afresh. */
async function shopWith(files = SHOP_FILES, url = undefined) {
  const store = await storeAt(url);
  await store.shared((db) => db.deleteFrom('catalogue').execute());
  const catalogue = await Catalogue.open(store);
  const take = (more, options = {}) => importFiles(catalogue, uploadsOf(more), options);
  expect((await take(files)).errors).toEqual([]);
  const stored = async () => Object.fromEntries((await Catalogue.open(store)).products);
  return { store, catalogue, take, stored };
}

function storeTests(urlOf: () => string | undefined) {
  test('products, charts and pictures are stored as they were written', async () => {
    const { store, stored } = await shopWith(SHOP_FILES, urlOf());
    const { b1, j3 } = await stored();
    expect(b1).toMatchObject({ name: 'Breton top', style: 't-shirt', chart: 'tops' });
    expect(b1.colours[0]).toEqual({ name: 'Stripe', hex: '#27334f', texture: 'stripe.png' });
    expect(b1.variants[1]).toEqual({
      sku: 'B1-ST-M',
      colour: 'Stripe',
      size: 'M',
      barcode: '4006381333948',
      price: 39.9,
      stock: 2,
    });
    expect(j3.chart).toBeUndefined();
    const catalogue = await Catalogue.open(store);
    expect(catalogue.withChart(b1).chart.sizes[1].bodyMm.chest).toEqual([900, 980]);
    expect(await catalogue.file('stripe.png')).toEqual(Buffer.from(stripes()));
  });

  test('a preview, and an import with any fault, change nothing', async () => {
    const { take, stored, store } = await shopWith(SHOP_FILES, urlOf());
    const before = await stored();
    const dearer = PRODUCTS.replaceAll('129', '139');
    expect(await take({ 'p.csv': dearer }, { isPreview: true })).toMatchObject({
      isApplied: false,
      counts: { updated: 1, unchanged: 2 },
    });
    const { errors } = await take({
      'p.csv': dearer.replace(',35,', ',cheap,').replace(',XS,', ',Q,'),
      'new.png': stripes(),
    });
    expect(errors.map(({ line, message }) => `${line} ${message}`)).toEqual([
      '5 “cheap” is not a price.',
      expect.stringMatching(/^9 Size “Q”/),
    ]);
    expect(await stored()).toEqual(before);
    expect((await Catalogue.open(store)).fileNames).toEqual(['stripe.png']);
  });

  test('importing again updates, stock is refreshed alone, and replacing removes the rest', async () => {
    const { take, stored } = await shopWith(SHOP_FILES, urlOf());
    await take({ 'p.csv': 'Product ID,Name,Colour,Size,SKU,Price\nd2,Orchard dress,Green,xl,D2-XL,149' });
    const { warnings } = await take(
      { 's.csv': 'SKU,Barcode,Price,Qty\nd2-s,,1,0\n,36000291452,1,7\nSOCKS,,1,3' },
      { isStockOnly: true },
    );
    expect(warnings).toMatchObject([{ line: 4 }]);
    const { d2, b1 } = await stored();
    expect(d2.name).toBe('Orchard dress');
    expect(d2.variants.map(({ size, price, stock }) => `${size} ${price} ${stock}`)).toEqual([
      'S 129 0',
      'M 129 6',
      'L 129 5',
      'XL 149 undefined',
    ]);
    expect(b1.variants[2]).toMatchObject({ price: 39.9, stock: 7 });
    await take({ 'p.csv': 'Product ID,Colour,Size,SKU\nB1,Red,M,B1-RD-M' }, { isReplacing: true });
    expect(await stored()).toEqual({ b1: { ...b1, colours: [b1.colours[1]], variants: [b1.variants[3]] } });
  });

  test('two kiosks that write at once both keep their change, and each sees the other’s', async () => {
    const { store, catalogue, stored } = await shopWith(SHOP_FILES, urlOf());
    const other = await Catalogue.openCopy(store);
    const edit = (from, change) => editProduct(from, 'D2', (product) => amended(product, change));
    await Promise.all([edit(catalogue, { name: 'Tea dress' }), edit(other, { price: 99, size: 'm' })]);
    await removeProduct(catalogue, 'J3');
    await other.refresh();
    const { d2 } = await stored();
    expect([d2.name, d2.variants.map(({ price }) => price)]).toEqual(['Tea dress', [129, 99, 129]]);
    expect(Object.fromEntries((await Catalogue.openCopy(store)).products)).toEqual(await stored());
  });
}

describe('on SQLite', () => storeTests(() => undefined));

describe.runIf(hasPostgres)('on PostgreSQL', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.remove());
  storeTests(() => postgres.url);

  test('a kiosk sells on from its copy while the server is down', async () => {
    const { store } = await shopWith(SHOP_FILES, postgres.url);
    await (await Catalogue.openCopy(store)).refresh();
    postgres.stop();
    const copy = await Catalogue.openCopy(await storeAt(postgres.url, store.folder));
    await expect(copy.refresh()).rejects.toThrow(/cannot be reached/);
    expect(new Shelves(copy).findTag('4006381333931')?.sku).toBe('B1-ST-S');
    expect(await copy.file('stripe.png')).toEqual(Buffer.from(stripes()));
  });
});

test('a sheet reads the same as a till, a spreadsheet or our own export saves it', async () => {
  const { catalogue, stored } = await shopWith();
  const clean = await stored();
  const [header, ...rows] = PRODUCTS.replaceAll(',', ';').replaceAll('.90', ',90 €').split('\n');
  for (const content of [
    `\ufeffSpring range;;\r\n\r\n${[header.toUpperCase(), ...rows.slice(0, 4), ';;;', ...rows.slice(4), 'Total;;;;;;;;;;;43'].join('\r\n')}`,
    PRODUCTS.replace('\n', '\n,,,,,,,,,,€,pieces\n')
      .replace('4006381333931', '4 006381 333931')
      .replace('Breton ', 'Breton\u00a0')
      .replace('D2-S,,', 'D2-S,n/a,'),
    formatCsv(sheetOf(catalogue)),
  ])
    expect(await (await shopWith({ ...SHOP_FILES, 'products.csv': content })).stored()).toEqual(clean);
  const workbook = workbookOf({ Products: PRODUCTS.replace(',00360', ",'00360"), tops: TOPS_CHART });
  expect(await (await shopWith({ 'shop.xlsx': workbook, 'STRIPE.PNG': stripes() })).stored()).toEqual(clean);
});

test('a web shop’s export, and one row for a whole product, are understood', async () => {
  const { stored } = await shopWith({
    'web.csv':
      'Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Price\nparka,City parka,Size,Small,Color,Washed Black,PK1,120.00\nparka,,,Medium,,Washed Black,PK2,120.00',
    'brief.csv': 'Name,Colour,Sizes,Price\n=Easy chinos,Navy,"M, L",59',
  });
  const { parka, '=easy chinos': chinos } = await stored();
  expect([parka.style, parka.variants.map(({ sku, size }) => sku + size)]).toEqual(['jacket', ['PK1S', 'PK2M']]);
  expect([chinos.style, chinos.variants.map(({ size, price }) => size + price)]).toEqual(['trousers', ['M59', 'L59']]);
});

test.each([
  [['4006381333948', '4.00638E+12'], 3, /digits are lost/],
  [['4006381333948', '4006381333931'], 3, /already belongs to “B1-ST-S”/],
  [['Green,,,L,D2-L', 'Green,,,M,D2-L'], 8, /on line 7 already/],
  [['D2-L,,129,5', 'D2-L,,129,5,5'], 8, /more cells than there are headings/],
  [['D2-L,,129,5', 'D2-L,,129,2.5'], 8, /not a whole number/],
  [[',Red,', ',Zzyzx,'], 5, /Add a Hex column/],
  [['stripe.png', 'lost.png'], 2, /“lost.png” is not in the catalogue/],
  [['Weekend jeans,jeans', 'Wool socks,hosiery'], 9, /not a style/],
])('%j is a fault of its row', async ([from, to], line, message) => {
  const catalogue = await Catalogue.open(await storeAt());
  const { errors } = await importFiles(
    catalogue,
    uploadsOf({ ...SHOP_FILES, 'products.csv': PRODUCTS.replace(from, to) }),
  );
  expect(errors[0]).toEqual({ file: 'products.csv', line, message: expect.stringMatching(message) });
});

test('a chart that comes again reaches its products, unless it drops a size that they come in', async () => {
  const { take, catalogue } = await shopWith();
  expect((await take({ 'tops.csv': TOPS_CHART.replace(/S,.*\n/, '') })).errors[0].message).toMatch(
    /“B1” comes in size “S”/,
  );
  await take({ 'tops.csv': TOPS_CHART.replace('S,82', 'Small,80') });
  const { chart, variants } = catalogue.withChart(catalogue.stored('D2'));
  expect([chart.sizes[0].bodyMm.chest, variants[0].size]).toEqual([[800, 900], 'Small']);
});

test('goods are found by parts of words, without their accents, and by a code', async () => {
  const { catalogue } = await shopWith({ ...SHOP_FILES, 'products.csv': PRODUCTS.replace('Garden', 'Crêpe') });
  const find = (words) => new Shelves(catalogue).search({ words, offset: 0, count: 9 }).products.map(({ id }) => id);
  expect(['CREPE gre', 'crêpe red', '36000291452', 'j3-xs'].map(find)).toEqual([['D2'], [], ['B1'], ['J3']]);
});

test('files past their limits are refused', async () => {
  const { take } = await shopWith();
  const huge = Buffer.from(stripes());
  huge.writeUInt32BE(30_000, 16);
  const { errors } = await take({
    'a.png': Buffer.alloc(9 * 2 ** 20),
    'b.png': huge,
    'c.jpg': 'text',
    'd.csv': Buffer.alloc(33 * 2 ** 20),
  });
  expect(errors.map(({ message }) => message).join()).toMatch(/8 MB.*4096 a side.*not a PNG.*32 MB/);
});

test.each([PRODUCTS, STOCK_GRID, WOOCOMMERCE])('any sheet gives sound products or faults: %#', async (sheet) => {
  const { catalogue, take } = await shopWith();
  const words = [
    ...new Set(sheet.split(/[,\n]/)),
    ...'Mesh|Mesh size|Picture|Stretch|x.obj|-1|1e400|1.299|"|"S, M"|__proto__|constructor|\0|#abc|İ'.split('|'),
    'x'.repeat(119),
  ];
  const edits = fc.array(
    fc.tuple(fc.nat(10), fc.nat(12), fc.oneof(fc.constantFrom(...words), fc.string({ unit: 'binary' }))),
    { maxLength: 3 },
  );
  const options = fc.record({ isReplacing: fc.boolean(), isStockOnly: fc.constantFrom(false, false, true) });
  let appliedCount = 0;
  await fc.assert(
    fc.asyncProperty(edits, options, async (changes, chosen) => {
      const rows = sheet.split('\n').map((line) => line.split(','));
      for (const [row, column, text] of changes) rows[row % rows.length][column] = text;
      const { version } = catalogue;
      const { isApplied, errors } = await take({ 'p.csv': rows.join('\n') }, chosen);
      expect([errors.length === 0, catalogue.version > version]).toEqual([isApplied, isApplied]);
      appliedCount += Number(isApplied);
      for (const product of catalogue.products.values()) productSchema.parse(product);
    }),
    { seed: 1, numRuns: 120 },
  );
  expect(appliedCount).toBeGreaterThan(12);
});

test('a row with no colour goes on with the one above, and is never given to another', async () => {
  const sheet = (stock) => `Name,Colour,Size,Stock\nT-shirt dress,Red,S,1\n,,M,${stock}\n,Blue,S,3`;
  const { take, stored } = await shopWith({ 'p.csv': sheet(2) });
  await take({ 'p.csv': sheet(9) });
  const { style, variants } = (await stored())['t-shirt dress'];
  expect(style).toBe('dress');
  expect(variants.map(({ colour, size, stock }) => `${colour} ${size} ${stock}`)).toEqual([
    'Red S 1',
    'Red M 9',
    'Blue S 3',
  ]);
  expect((await take({ 'p.csv': 'Name,Size,Stock\nT-shirt dress,S,7' })).errors).toMatchObject([
    { line: 2, message: expect.stringMatching(/several colours/) },
  ]);
});
