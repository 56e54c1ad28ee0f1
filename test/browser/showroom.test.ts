import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { accessibilityFaults, browserTest, openPage, screenshot } from '../support/browser.ts';
import { serve } from '../support/cli.ts';
import { PASSWORD, signedInKiosk } from '../support/operator.ts';
import { dataWith } from '../support/screen.ts';

const PATIENTLY = { timeout: 120_000 };
const SHOWROOM = { format: 'fitkiosk-showroom', version: 1 };
const showroomWorkers = (page) => page.workers().filter((worker) => /\/work-/.test(worker.url()));
const jsonFile = (name, value) => ({ name, mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(value)) });

browserTest('the showroom answers a tap, welcomes a shopper, and is gone the moment a visit starts', async () => {
  const { server, operator } = await signedInKiosk(['--source', 'simulator', '--interactive']);
  await operator.ask('PUT', 'showroom', { ...SHOWROOM, figures: 2, layout: { widthM: 4, depthM: 3.5, furniture: [] } });
  const page = await openPage('about:blank', { width: 360, height: 640 });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  // The real server answers. Only the sensor's sight of a person is added.
  let toPage: { send(message: string): void };
  await page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer();
    toPage = socket;
  });
  const modelRequests = [];
  page.context().on('request', (request) => request.url().endsWith('crowd-model.cbor') && modelRequests.push(request));
  await page.goto(server.url);
  await page.locator('#showroom[data-frames]').waitFor();

  const showroom = page.locator('#showroom');
  const answerToTap = async () => {
    await page.touchscreen.tap(180, 250);
    return showroom.getAttribute('data-acts');
  };
  await expect.poll(answerToTap, { ...PATIENTLY, interval: 1500 }).toMatch(/come over/);

  const glance = { person: { xM: 0.2, zM: -2.2, topM: 1.7 }, prompt: 'step-in', progress: 0, sectors: [] };
  const sensor = setInterval(() => toPage.send(`42${JSON.stringify(['glance', glance])}`), 100);
  await showroom
    .getByText('Turn slowly')
    .waitFor()
    .finally(() => clearInterval(sensor));
  await screenshot(page, 'showroom');

  expect(showroomWorkers(page)).toHaveLength(1);
  const isGoneAtConsent = page.evaluate(`new Promise((resolve) => new MutationObserver(() => {
    if (document.body.dataset.stage === 'consent') resolve(!document.querySelector('#showroom'));
  }).observe(document.body, { attributes: true }))`);
  await page.getByRole('button', { name: 'Begin' }).tap();
  expect(await isGoneAtConsent).toBe(true);
  // Its canvas, its figures' buffers and its clock were all the worker's.
  await expect.poll(() => showroomWorkers(page), PATIENTLY).toEqual([]);

  const fetchedCount = modelRequests.length;
  await page.getByRole('button', { name: 'Cancel' }).tap();
  await page.locator('#showroom[data-frames]').waitFor();
  expect([fetchedCount > 0, modelRequests.length]).toEqual([true, fetchedCount]);

  await operator.ask('PUT', 'showroom', { ...SHOWROOM, figures: 0 });
  await showroom.waitFor({ state: 'detached' });
  await expect.poll(() => showroomWorkers(page), PATIENTLY).toEqual([]);
});

browserTest('a gesture is authored, saved, replayed, exported, and shown with a prompt', async () => {
  const { server, operator } = await signedInKiosk(
    ['--source', 'simulator', '--interactive'],
    await dataWith({ walkAwayS: 600 }),
  );
  await operator.ask('PUT', 'showroom', { ...SHOWROOM, figures: 0 });
  const page = await openPage(`${server.url}/studio?quality=low`, { width: 1000, height: 640 });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const wrist = page.getByRole('button', { name: 'Move the right wrist' });
  const degreesOf = async (label) => Number(await page.getByLabel(label).inputValue());
  await press('Gestures');
  await page.getByLabel('Name', { exact: true }).fill('Thank <b>you');
  await page.getByLabel('Elbow bend').fill('90');
  await press('Flat');
  await page.getByLabel('Middle base').fill('90');
  await expect.poll(() => degreesOf('Middle base'), PATIENTLY).toBe(60);

  await press('Add a key');
  await page.getByRole('button', { name: 'Key at 0.5 s' }).waitFor();
  const from = await wrist.boundingBox();
  await wrist.hover();
  await page.mouse.down();
  await page.mouse.move(from.x + 12 - 20, from.y + 12 - 90);
  await page.mouse.up();
  await expect.poll(async () => Math.abs((await wrist.boundingBox()).y - (from.y - 90)), PATIENTLY).toBeLessThan(3);
  await press('Save');
  await page.getByText('in this page only').waitFor();
  expect((await operator.ask('GET', 'showroom/gestures')).gestures).toEqual([]);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel("The operator's password").fill(PASSWORD);
  await press('Sign in');
  await expect
    .poll(async () => (await operator.ask('GET', 'showroom/gestures')).gestures, PATIENTLY)
    .toMatchObject([
      { name: 'thank <b>you', keys: [{ timeS: 0, right: { elbowBend: 90, middleBase: 60 } }, { timeS: 0.5 }] },
    ]);

  await page.reload();
  await press('Gestures');
  await press('thank <b>you');
  await press('Key at 0.5 s');
  await expect.poll(async () => Math.abs((await wrist.boundingBox()).y - (from.y - 90)), PATIENTLY).toBeLessThan(3);
  await screenshot(page, 'gesture-editor');
  await press('New');
  await page.getByLabel('Phrase').fill('thank <b>you, curtsy');
  await press('Play the phrase');
  await page.getByText('“curtsy”, which is not in the library').waitFor();
  // Each drawn frame is sampled as it is drawn, however slowly they come.
  await page.evaluate(`{
    const [stage, copy] = [document.querySelector('#stage'), new OffscreenCanvas(32, 32).getContext('2d')];
    window.pictures = new Set();
    new MutationObserver(() => {
      if (!document.querySelector('.editor[data-playing]')) return;
      copy.reset();
      copy.drawImage(stage, 0, 0, 32, 32);
      pictures.add(copy.getImageData(0, 0, 32, 32).data.join());
    }).observe(document.querySelector('.editor'), { attributes: true });
  }`);
  await page.getByLabel('Phrase').fill('thank <b>you');
  await press('Play the phrase');
  await expect.poll(() => page.evaluate('pictures.size'), PATIENTLY).toBeGreaterThan(3);

  const [download] = await Promise.all([page.waitForEvent('download'), press('Export')]);
  const exported = JSON.parse(readFileSync(await download.path(), 'utf8'));
  expect(exported).toEqual(await operator.ask('GET', 'showroom/gestures'));
  exported.gestures[0].name = '谢谢';
  await page.getByLabel('Import').setInputFiles(jsonFile('more.json', exported));
  await page.getByText('Saved “谢谢” in the kiosk').waitFor();

  await page.goto(`${server.url}/operator#showroom`);
  await page.getByLabel('Asking for consent').fill('谢谢，wave');
  await page.getByLabel('Asking for consent').press('Enter');
  await page.getByText('Saved.').waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await screenshot(page, 'console-showroom');

  await page.goto(server.url);
  await press('Begin');
  const signer = page.locator('#signer[data-phrase="谢谢, wave"]');
  await signer.waitFor();
  const first = await signer.screenshot();
  await expect.poll(async () => first.equals(await signer.screenshot()), PATIENTLY).toBe(false);
  await screenshot(page, 'phrase');
  await press('I agree');
  await page.locator('#signer').waitFor({ state: 'hidden' });
});

browserTest('the studio shows what a figure sees and why it chose, and refuses a bad layout by name', async () => {
  const page = await openPage(`${await serve('--source', 'simulator', '--interactive')}/studio?quality=low`, {
    width: 1000,
    height: 640,
  });
  await page.getByRole('button', { name: 'Showroom' }).click();
  const tryRoom = (...furniture) =>
    page
      .getByLabel('Try a showroom file')
      .setInputFiles(jsonFile('room.json', { ...SHOWROOM, figures: 1, layout: { widthM: 5, depthM: 5, furniture } }));
  await tryRoom({ kind: 'step', xM: 0, zM: -3 });
  await page.getByText('This is room.json').waitFor();
  await page.getByRole('button', { name: 'A shopper at the window' }).click();
  await page.getByRole('heading', { name: 'Figure 1: host' }).waitFor();
  expect(await page.getByRole('table').first().getByRole('row').first().innerText()).toMatch(/welcome.*hospitality/s);
  await page.getByText('the shopper', { exact: true }).waitFor();
  await screenshot(page, 'showroom-overlay');

  await tryRoom({ kind: 'rail', name: 'coats', xM: 0, zM: -2.5, lengthM: 5 });
  await page.getByText(/no way through.*“coats”/).waitFor();
  await page.getByRole('button', { name: 'Body' }).click();
  await expect.poll(() => showroomWorkers(page), PATIENTLY).toEqual([]);
});
