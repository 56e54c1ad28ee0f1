import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { io } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { fitkiosk, fitkioskJson, scratchFolder } from '../support/cli.ts';
import { formOf, SHOP_FILES, saveFiles, stripes } from '../support/goods.ts';
import { signedInKiosk } from '../support/operator.ts';
import { openScreen } from '../support/screen.ts';

test('the command imports a folder, edits, refreshes stock, exports and removes', async () => {
  const [data, folder] = [scratchFolder(), scratchFolder()];
  const run = (...args) => fitkioskJson('catalogue', ...args, '--data', data);
  saveFiles(folder, { ...SHOP_FILES, '~$products.xlsx': 'a lock' });
  expect((await run('import', folder)).counts).toMatchObject({ added: 3, files: 1 });
  await run('edit', 'J3', '--name', '=Best jeans', '--price', '79', '--size', 'L');
  const [stock, bad] = saveFiles(scratchFolder(), {
    'stock.csv': 'SKU;Stock\nJ3-L;12',
    'bad.csv': 'SKU;Stock\nJ3-L;lots',
  });
  await run('stock', stock);
  const failed = await fitkiosk('catalogue', 'stock', bad, '--data', data);
  expect([failed.code, failed.stderr]).toEqual([1, expect.stringMatching(/bad.csv, line 2: The stock “lots”/)]);
  await run('remove', 'd2');
  await run('export', join(folder, 'out.csv'));
  const sheet = readFileSync(join(folder, 'out.csv'), 'utf8');
  expect(sheet).toMatch(/J3,"'=Best jeans",jeans,,Indigo,#\w+,L,J3-L,,79,12,/);
  expect(sheet).not.toMatch(/Garden/);
});

test('what the console imports reaches the screen, and requests reach the console', async () => {
  const { server, operator } = await signedInKiosk(['--interactive']);
  const screen = openScreen(server.url);
  const ask = async (event, payload) => (await screen.socket.emitWithAck(event, payload)).value;
  const send = (headers) =>
    fetch(`${server.url}/api/operator/catalogue/import`, { method: 'POST', headers, body: formOf(SHOP_FILES) });
  expect((await send({})).status).toBe(401);
  expect((await ask('shop:browse', { offset: 0, count: 48 })).products.length).toBeGreaterThanOrEqual(8);
  const empty = Buffer.from(await (await operator.request('GET', 'backup')).arrayBuffer());

  const changed = screen.next('shop:changed');
  expect((await (await send({ cookie: operator.cookie })).json()).isApplied).toBe(true);
  await changed;
  expect(await ask('shop:browse', { layer: 'top', words: 'RED', offset: 0, count: 9 })).toMatchObject({
    total: 1,
    products: [{ id: 'B1' }],
  });
  expect(Buffer.from(await (await fetch(`${server.url}/catalogue/stripe.png`)).arrayBuffer())).toEqual(
    Buffer.from(stripes()),
  );

  const opened = await operator.ask('GET', 'catalogue/products/D2');
  const save = (change) =>
    operator.ask('PUT', 'catalogue/products/D2', { ...opened, product: { ...opened.product, ...change } });
  await expect(save({ chart: 'none' })).rejects.toThrow(/no chart “none”/);
  await save({ name: 'First' });
  await expect(save({ name: 'Second' })).rejects.toThrow(/changed while you were editing/);

  const { errand, isSeen } = await ask('shop:bring', 'D2-M');
  expect(isSeen).toBe(false);
  const desk = io(`${server.url}/operator`, {
    transports: ['websocket'],
    forceNew: true,
    extraHeaders: { cookie: operator.cookie },
  });
  onTestFinished(() => void desk.close());
  expect(await new Promise((resolve) => desk.once('errands', resolve))).toMatchObject([
    { name: 'First', size: 'M', status: 'asked' },
  ]);
  const answered = screen.next('shop:errand');
  await operator.ask('POST', `catalogue/errands/${errand.id}`, { status: 'unavailable' });
  expect(await answered).toEqual({ id: errand.id, status: 'unavailable' });

  const full = Buffer.from(await (await operator.request('GET', 'backup')).arrayBuffer());
  for (const [backup, isEmpty] of [
    [empty, true],
    [full, false],
  ]) {
    await operator.ask('PUT', 'backup', backup);
    expect(await operator.ask('GET', 'catalogue')).toMatchObject({ isEmpty });
  }
});
