// Sheets of products that are not one row to a colour and size.
import { expect, onTestFinished, test } from 'vitest';
import { Catalogue } from '../../server/catalogue/catalogue.ts';
import { importFiles } from '../../server/catalogue/import.ts';
import { openStore } from '../../server/store/store.ts';
import { scratchFolder } from '../support/cli.ts';
import { STOCK_GRID, uploadsOf, WOOCOMMERCE } from '../support/goods.ts';

/** Gives a function that imports a sheet, and returns the report with what the shop then sells. */
async function emptyShop() {
  const store = await openStore(scratchFolder());
  onTestFinished(store.close);
  const catalogue = await Catalogue.open(store);
  return async (sheet, options = {}) => {
    const report = await importFiles(catalogue, uploadsOf({ 'sheet.csv': sheet }), options);
    const goods = [...catalogue.products.values()].map(({ id, name, style, variants }) => [
      `${id}, ${name}, ${style}`,
      variants.map(({ colour, size, price, stock }) => [colour, size, price, stock ?? '?'].join(' ')).join(', '),
    ]);
    return { ...report, goods: Object.fromEntries(goods) };
  };
}

test('WooCommerce’s variations join their products', async () => {
  const take = await emptyShop();
  const { errors, goods, warnings } = await take(WOOCOMMERCE);
  expect(errors).toEqual([]);
  expect(goods).toEqual({
    'QUAY, Quay, jumper': 'Navy S 60 4, Navy M 60 0, Red M 65 ?, Red S 65 ?',
    '20, Field chinos, trousers': 'Khaki L 80 ?',
    'TEE, Plain tee, t-shirt': 'White M 15 ?, Black M 15 ?',
  });
  expect(warnings.map(({ message }) => message).join()).toMatch(/left out: 2.*Sale prices/);
  const restocked = await take(WOOCOMMERCE.replace(',0,,,60,', ',1,,,60,'), { isStockOnly: true });
  expect(restocked.goods['QUAY, Quay, jumper']).toMatch('Navy S 60 4, Navy M 60 ?');
});

test.each([
  STOCK_GRID,
  STOCK_GRID.replace('S,M,L', 'Stock (S),Stock (M),Stock (L)'),
  STOCK_GRID.replace('S,M,L,Total', 'Stock,,,Total\n,,,Small,Medium,Large,'),
])('a column for each size counts its stock: %#', async (sheet) => {
  expect((await (await emptyShop())(sheet)).goods).toEqual({
    'Long sleeve tee, Long sleeve tee, t-shirt': 'Navy S 25 4, Navy M 25 0, Navy L 25 2, Red M 25 7',
    'Tea dress, Tea dress, dress': 'Green S 90 1, Green M 90 3',
  });
});

test('a bare grid refreshes stock, and a chart of the same shape stays a chart', async () => {
  const take = await emptyShop();
  await take(STOCK_GRID);
  const { goods, warnings } = await take('Product,S,M,L\nTea dress,8,,5', { isStockOnly: true });
  expect(goods['Tea dress, Tea dress, dress']).toBe('Green S 90 8, Green M 90 3');
  expect(warnings.at(-1).message).toMatch('“Tea dress, L” is not in the catalogue');
  expect((await take('Item,S,M,L\nChest (cm),86,94,102')).charts).toHaveLength(1);
});

test.each([
  [`${STOCK_GRID}Product,Colour,Price,M,L,XL,Total\nParka,Red,99,1,2,3,6`, 5, /headings change/],
  [STOCK_GRID.replace(',4,0,2,', ',24.90,24.90,26.90,'), 2, /not a whole number/],
  ['SKU,Stock (London),Stock (Leeds)\nA1,2,3', 1, /could be the stock/],
  [WOOCOMMERCE.replace(',1,,,15,', ',1,9,,15,'), 8, /one colour in one size/],
])('a doubtful layout is a fault of its row: %#', async (sheet, line, message) => {
  const { errors } = await (await emptyShop())(sheet);
  expect(errors[0]).toMatchObject({ line, message: expect.stringMatching(message) });
});
