// Simulated visits in a row, in a real browser, with sensor faults and reloads among them. Memory must stay flat.
// FITKIOSK_SOAK_VISITS sets how many; the full soak is 500.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { launchBrowser } from '../support/browser.ts';
import type { Suite } from '../support/figures.ts';
import { filmOf, openStandInKiosk } from '../support/stand-in-kiosk.ts';
import { WATCH_GRAPHICS } from '../support/watch-graphics.ts';

const VISITS = Number(process.env.FITKIOSK_SOAK_VISITS ?? 30);
/** A reload would hide the page's leaks, so reloads come first. The figures are taken over the second half. */
const [LAST_RELOAD, FIRST_MEASURED] = [VISITS / 3, Math.ceil(VISITS / 2)];
const MB = 2 ** 20;

async function memoryOf(page, devtools) {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  await devtools.send('HeapProfiler.collectGarbage');
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
  return {
    serverMb: (heapUsed + arrayBuffers) / MB,
    processMb: rss / MB,
    pageMb: (usedSize + backingStorageSize) / MB,
    nodes: (await devtools.send('Memory.getDOMCounters')).nodes,
    gpuObjects: await page.evaluate('graphics.objects'),
  };
}

async function runVisit({ visit, station, show }, page, frames, index: number) {
  await visit.handle({ kind: 'open', stage: 'consent' });
  await visit.handle({ kind: 'consent', isRecorded: false });
  await visit.handle({ kind: 'wear', wearing: { clothing: 'fitted', shoes: 'none', frontOnly: false } });
  await visit.handle({ kind: 'scan' });
  if (index % 4 === 1) {
    await show(frames.slice(0, 10));
    station.emit('pause', 'no-sensor');
    station.emit('pause', undefined);
    await visit.handle({ kind: 'scan' });
  }
  await show(frames);
  if (index % 3 === 1 && index < LAST_RELOAD) await page.reload();
  await page.locator('#stage[data-playing]').waitFor();
  if (index % 2 === 0) await visit.handle({ kind: 'save' });
  await visit.handle({ kind: 'finish' });
  await page.locator('body[data-stage=invitation]').waitFor();
}

export default (async (report) => {
  const { frames, setup } = await filmOf(1, 1700, (timeS) => timeS > 3 && timeS < 8.7);
  const data = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const kiosk = await openStandInKiosk(setup, data);
  const browser = await launchBrowser();
  try {
    await kiosk.settings.update({ quality: 'low', isSoundOn: false });
    const page = await browser.newPage({ viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' });
    page.setDefaultTimeout(120_000);
    await page.addInitScript(WATCH_GRAPHICS);
    await page.goto(kiosk.url);
    await page.locator('body[data-stage=invitation]').waitFor();
    const devtools = await page.context().newCDPSession(page);
    for (let index = 0; index < FIRST_MEASURED; index++) await runVisit(kiosk, page, frames, index);
    const before = await memoryOf(page, devtools);
    for (let index = FIRST_MEASURED; index < VISITS; index++) await runVisit(kiosk, page, frames, index);
    const after = await memoryOf(page, devtools);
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
    growth('page DOM nodes', 'nodes', 50);
    growth('WebGL objects', 'gpuObjects', 0);
  } finally {
    await browser.close();
    await kiosk.close();
    rmSync(data, { recursive: true });
  }
}) satisfies Suite;
