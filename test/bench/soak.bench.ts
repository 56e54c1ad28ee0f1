// Simulated visits in a row, in a real browser, with sensor faults and reloads among them. Memory must stay flat.
// FITKIOSK_SOAK_VISITS sets how many; the full soak is 500, and the least is 12.
import { on } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import pidusage from 'pidusage';
import { launchBrowser } from '../support/browser.ts';
import type { Suite } from '../support/figures.ts';
import { filmOf, openStandInKiosk } from '../support/stand-in-kiosk.ts';
import { WATCH_GRAPHICS } from '../support/watch-graphics.ts';

const VISITS = Number(process.env.FITKIOSK_SOAK_VISITS ?? 12);
/** A reload would hide the page's leaks, so reloads come first. The figures are taken over the second half. */
const [LAST_RELOAD, FIRST_MEASURED] = [VISITS / 4, VISITS - 6 * Math.floor(VISITS / 12)];
const MB = 2 ** 20;

const press = (page, name) => page.getByRole('button', { name, exact: true }).dispatchEvent('click');

/** Playwright has no session for a worker, so its messages go by way of the page's. */
async function workersMb(devtools) {
  let totalBytes = 0;
  for (const { type, targetId } of (await devtools.send('Target.getTargets')).targetInfos) {
    if (type !== 'worker') continue;
    const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
    async function ask(method: string) {
      const messages = on(devtools, 'Target.receivedMessageFromTarget');
      await devtools.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
      for await (const [{ message }] of messages) {
        const { id, result, error } = JSON.parse(message);
        if (id) return error ? Promise.reject(new Error(error.message)) : result;
      }
    }
    await ask('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
    totalBytes += usedSize + backingStorageSize;
    await devtools.send('Target.detachFromTarget', { sessionId });
  }
  return totalBytes / MB;
}

/** Heaps leave out what the browser itself holds for a page: queued messages, canvases, ended workers. */
async function browserMb(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const usages = await pidusage(processInfo.filter(({ type }) => /renderer|GPU/.test(type)).map(({ id }) => id));
  return Object.values(usages).reduce((sum, { memory }) => sum + memory, 0) / MB;
}

async function memoryOf({ visit }, page, devtools) {
  // The showroom's figures are made once and kept, so both readings must include them. The worker that made them
  // still holds the body model, which would hide a leak of that size, so the showroom is opened a second time.
  await page.locator('#showroom').waitFor({ state: 'attached' });
  await visit.handle({ kind: 'open', stage: 'typing' });
  await page.locator('#showroom').waitFor({ state: 'detached' });
  await visit.handle({ kind: 'finish' });
  await page.locator('#showroom').waitFor({ state: 'attached' });
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  // The page lets go of the last screen only when it has drawn the next.
  for (let pass = 0; pass < 4; pass++) {
    await page.waitForTimeout(500);
    await devtools.send('HeapProfiler.collectGarbage');
  }
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  return {
    serverMb: (heapUsed + arrayBuffers) / MB,
    processMb: rss / MB,
    pageMb: (usedSize + backingStorageSize) / MB,
    workersMb: await workersMb(devtools),
    browserMb: await browserMb(page.context().browser()),
    nodes: (await devtools.send('Memory.getDOMCounters')).nodes,
    gpuObjects: await page.evaluate('graphics.objects'),
  };
}

async function scan({ visit, station, show }, frames, hasFault: boolean) {
  await visit.handle({ kind: 'open', stage: 'consent' });
  await visit.handle({ kind: 'consent', isRecorded: false });
  await visit.handle({ kind: 'wear', wearing: { clothing: 'fitted', shoes: 'none', frontOnly: false } });
  await visit.handle({ kind: 'scan' });
  if (hasFault) {
    await show(frames.slice(0, 10));
    station.emit('pause', 'no-sensor');
    station.emit('pause', undefined);
    await visit.handle({ kind: 'scan' });
  }
  await show(frames);
}

async function tryOn(page, index: number) {
  const dressed = () => page.locator('#stage-notes:not([data-dressing])').waitFor({ state: 'attached' });
  await page
    .locator('.product')
    .nth(index % 2)
    .dispatchEvent('click');
  await dressed();
  if (index % 3 === 0) {
    for (const name of ['Compare sizes', 'Fit map']) await press(page, name);
    await dressed();
  }
  await page.evaluate('drawFrame()');
}

/** The pattern of visits repeats every six. */
async function runVisit(kiosk, page, frames, index: number) {
  const { visit } = kiosk;
  if (index % 3 === 2) {
    await visit.handle({ kind: 'open', stage: 'typing' });
    await visit.handle({ kind: 'type', valuesMm: { stature: 1650 + (index % 100) } });
  } else await scan(kiosk, frames, index % 6 === 1);
  if (index % 3 === 1 && index < LAST_RELOAD) await page.reload();
  await page.locator('#stage[data-playing]').waitFor();
  await tryOn(page, index);
  await press(page, 'Take home');
  if (index % 2 === 0) await visit.handle({ kind: 'save' });
  await visit.handle({ kind: 'finish' });
  await page.locator('body[data-stage=invitation]').waitFor();
  if ((index + 1) % 25 === 0) {
    console.error(`${index + 1} visits; the browser holds ${Math.round(await browserMb(page.context().browser()))} MB`);
  }
}

export default (async (report) => {
  const { frames, setup } = await filmOf(1, 1700, (timeS) => timeS > 3 && timeS < 8.7);
  const data = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const kiosk = await openStandInKiosk(setup, data);
  const browser = await launchBrowser();
  try {
    await kiosk.settings.update({ quality: 'low', isSoundOn: false, walkAwayS: 600 });
    const page = await browser.newPage({ viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(WATCH_GRAPHICS);
    await page.goto(kiosk.url);
    await page.locator('body[data-stage=invitation]').waitFor();
    const devtools = await page.context().newCDPSession(page);
    for (let index = 0; index < FIRST_MEASURED; index++) await runVisit(kiosk, page, frames, index);
    const before = await memoryOf(kiosk, page, devtools);
    for (let index = FIRST_MEASURED; index < VISITS; index++) await runVisit(kiosk, page, frames, index);
    const after = await memoryOf(kiosk, page, devtools);
    const growth = (name: string, key: string, atMost: number, unit = '') =>
      report({
        name: `${name}, growth from visit ${FIRST_MEASURED} to ${VISITS}`,
        value: after[key] - before[key],
        unit,
        atMost,
      });
    growth('server heap and buffers', 'serverMb', 5, 'MB');
    growth('server process, threads included', 'processMb', 100, 'MB');
    growth('page heap and buffers', 'pageMb', 5, 'MB');
    growth('page workers’ heaps and buffers', 'workersMb', 5, 'MB');
    growth('browser’s page and graphics processes', 'browserMb', 200, 'MB');
    growth('page DOM nodes', 'nodes', 50);
    growth('WebGL objects', 'gpuObjects', 0);
  } finally {
    await browser.close();
    await kiosk.close();
    rmSync(data, { recursive: true });
  }
}) satisfies Suite;
