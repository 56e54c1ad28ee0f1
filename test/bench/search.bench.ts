// Finding the products that have all of some words or their beginnings, and how many they are, among 10,000.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Index } from 'flexsearch';
import MiniSearch from 'minisearch';
import { Catalogue } from '../../server/catalogue/catalogue.ts';
import { importFiles } from '../../server/catalogue/import.ts';
import { Shelves } from '../../server/catalogue/shelves.ts';
import { openStore } from '../../server/store/store.ts';
import { race, type Suite } from '../support/figures.ts';
import { manyProducts, TOPS_CHART, uploadsOf } from '../support/goods.ts';

const COUNT = 10_000;
const QUERIES = ['navy', 'jack', 'harbour dress', 'olive jum', 'meadow jeans cam', 'skirt white', 'velvet'];

const textOf = ({ id, name, style, colours }) => [id, name, style, ...colours.map(({ name }) => name)].join(' ');

/** Each takes the products, and gives a function that counts what some words find. */
const PEERS = {
  flexsearch(products) {
    const index = new Index({ tokenize: 'forward' });
    for (const [at, product] of products.entries()) index.add(at, textOf(product));
    return (words) => index.search(words, { limit: COUNT }).length;
  },
  minisearch(products) {
    const index = new MiniSearch({ fields: ['text'], searchOptions: { prefix: true, combineWith: 'AND' } });
    index.addAll(products.map((product, id) => ({ id, text: textOf(product) })));
    return (words) => index.search(words).length;
  },
};

/** The products are copied, since the shelves remember what they have worked out of each. */
function oursOf(products) {
  const shelves = new Shelves({
    version: 0,
    products: new Map(products.map((product) => [product.id, { ...product }])),
  });
  return (words) => shelves.search({ words, offset: 0, count: 15 }).total;
}

async function importedProducts() {
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const store = await openStore(folder);
  try {
    const catalogue = await Catalogue.open(store);
    await importFiles(catalogue, uploadsOf({ 'products.csv': manyProducts(COUNT), 'tops.csv': TOPS_CHART }));
    return [...catalogue.products.values()];
  } finally {
    await store.close();
    rmSync(folder, { recursive: true });
  }
}

export default (async (report) => {
  const products = await importedProducts();
  const ours = oursOf(products);
  for (const [name, peerOf] of Object.entries(PEERS)) {
    const theirs = peerOf(products);
    const [ourTotals, theirTotals] = [ours, theirs].map((search) => QUERIES.map(search).join());
    if (ourTotals !== theirTotals) throw new Error(`We found ${ourTotals}, and ${name} ${theirTotals}.`);
    const first = (searchOf) => () => searchOf(products)(QUERIES[0]);
    report(await race('search: the first, with indexing', 5, first(oursOf), name, first(peerOf)));
    const all = (search) => () => QUERIES.map(search);
    report(await race(`search: ${QUERIES.length} more`, 41, all(ours), name, all(theirs)));
  }
}) satisfies Suite;
