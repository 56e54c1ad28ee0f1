// `size`, and a catalogue of 10,000 products (80,000 SKUs) through the command line, the console and the socket.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { packagePath } from '../../server/paths.ts';
import { fitkioskJson, spawnServer } from '../support/cli.ts';
import { medianMs, type Suite } from '../support/figures.ts';
import { formOf, manyProducts, saveFiles, TOPS_CHART, workbookOf } from '../support/goods.ts';
import { consoleOf, PASSWORD } from '../support/operator.ts';
import { connectScreen } from '../support/screen.ts';

const COUNT = 10_000;

async function timeCommands(time, folder, products) {
  const stock = products
    .replace(/^[^,]*,[^,]*,[^,]*,[^,]*,[^,]*,[^,]*,(.*),\d+$/gm, '$1,3')
    .replace(/^.*/, 'SKU,Barcode,Price,Stock');
  const [chart, csv, xlsx, tenth, stockCsv] = saveFiles(folder, {
    'tops.csv': TOPS_CHART,
    'products.csv': products,
    'products.xlsx': workbookOf({ Products: products, tops: TOPS_CHART }),
    'tenth.csv': manyProducts(COUNT / 10),
    'stock.csv': stock,
  });
  const run =
    (data, ...args) =>
    () =>
      fitkioskJson('catalogue', ...args, '--data', join(folder, data));
  await time(
    'fitkiosk size, whole process',
    5,
    () => fitkioskJson('size', chart, packagePath('test', 'support', 'body.json')),
    700,
  );
  await time('catalogue import, 1,000 products as CSV', 1, run('tenth', 'import', tenth, chart));
  await time('catalogue import, 10,000 as CSV', 1, run('data', 'import', csv, chart));
  await time('catalogue import, 10,000 as XLSX', 1, run('xlsx', 'import', xlsx));
  await time('catalogue stock, 80,000 rows', 1, run('data', 'stock', stockCsv));
  await time('catalogue edit, one of 10,000', 1, run('data', 'edit', 'P77', '--price', '5'));
}

async function timeKiosk(time, report, data, products) {
  const start = () => spawnServer('--interactive', '--data', data);
  const server = await start();
  const screen = connectScreen(server.url);
  try {
    const operator = consoleOf(server.url);
    await operator.ask('POST', '/api/access/setup', {
      code: server.log().match(/setup code: (\S+)/)[1],
      password: PASSWORD,
    });
    const ask = (event, payload) => screen.socket.emitWithAck(event, payload);
    let [longestMs, isImporting] = [0, true];
    const touching = (async () => {
      for (; isImporting; await setTimeout(20))
        longestMs = Math.max(longestMs, await medianMs(1, () => ask('shop:browse', { offset: 0, count: 15 })));
    })();
    const body = formOf({ 'products.csv': products, 'tops.csv': TOPS_CHART });
    await time('console: import 10,000', 1, async () => {
      const answer = await fetch(`${server.url}/api/operator/catalogue/import`, {
        method: 'POST',
        headers: { cookie: operator.cookie },
        body,
      });
      if ((await answer.json()).counts.added !== COUNT) throw new Error('The import failed.');
    });
    await setTimeout(300);
    isImporting = false;
    await touching;
    report({ name: 'kiosk: slowest answer during that import', value: longestMs, unit: 'ms', atMost: 100 });
    await time(
      'kiosk: a page of 10,000',
      21,
      (run) => ask('shop:browse', { layer: 'top', offset: 99 * run, count: 15 }),
      100,
    );
    await time(
      'kiosk: search 10,000',
      21,
      (run) => ask('shop:browse', { words: `navy ${run}`, offset: 0, count: 15 }),
      100,
    );
    await time('kiosk: a tag among 80,000', 21, (run) => ask('shop:tag', String(2e12 + 1 + 3000 * run)), 100);
    await time('console: search 10,000', 9, (run) => operator.ask('GET', `catalogue?words=dress+${run}`), 100);
    await time('console: open and save one of 10,000', 5, async (run) => {
      const { product, stamp } = await operator.ask('GET', `catalogue/products/P${run}`);
      await operator.ask('PUT', `catalogue/products/P${run}`, { stamp, product: { ...product, name: 'Renamed' } });
    });
  } finally {
    screen.socket.close();
    await server.kill();
  }
  await time('server ready, with 10,000', 1, async () => (await start()).kill(), 2000);
}

export default (async (report) => {
  const time = async (name, runs, work, atMost = undefined) =>
    report({ name, value: await medianMs(runs, work), unit: 'ms', atMost });
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const products = manyProducts(COUNT);
  try {
    await timeCommands(time, folder, products);
    await timeKiosk(time, report, join(folder, 'kiosk'), products);
  } finally {
    rmSync(folder, { recursive: true });
  }
}) satisfies Suite;
