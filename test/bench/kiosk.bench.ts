// The kiosk as a shopper meets it: its start, its first page, each touch, and what it asks of the graphics card.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '../../models/math/scalar.ts';
import { launchBrowser } from '../support/browser.ts';
import { SAMPLE_TURN, spawnServer } from '../support/cli.ts';
import { medianMs, type Suite } from '../support/figures.ts';
import { connectScreen } from '../support/screen.ts';
import { WATCH_GRAPHICS } from '../support/watch-graphics.ts';

const MOST_TAPS_IN_A_PANEL = 5;
const QUIET_MS = 2000;

async function starts(report, data: string) {
  const timesMs = [];
  for (let run = 0; run < 5; run++) {
    const startMs = performance.now();
    const server = await spawnServer('--data', data);
    await fetch(`${server.url}/healthz`);
    timesMs.push(performance.now() - startMs);
    await server.kill();
  }
  report({ name: 'server ready, first run in a new folder', value: timesMs[0], unit: 'ms', atMost: 2000 });
  report({ name: 'server ready, median', value: quantile(timesMs, 0.5), unit: 'ms', atMost: 2000 });
}

async function overTheSocket(report, url: string) {
  const screen = connectScreen(url);
  const waitsMs = [];
  await screen.scan();
  while (screen.all('avatar').length === 0) {
    waitsMs.push(await medianMs(1, () => screen.do({ kind: 'touch' })));
    await sleep(20);
  }
  report({ name: 'a request during a scan, slowest', value: Math.max(...waitsMs), unit: 'ms', atMost: 100 });
  const correct = (run) => screen.do({ kind: 'correct', valuesMm: { neckGirth: 340 + run } });
  report({ name: 'a correction, to its new avatar', value: await medianMs(5, correct), unit: 'ms' });
  const largestKb = Math.max(...screen.all('avatar').map(({ length }) => length / 1000));
  report({ name: 'an avatar as pushed', value: largestKb, unit: 'kB', atMost: 400 });
  await screen.do({ kind: 'finish' });
  screen.socket.close();
}

/** Counts on the wire, through a relay, so that nothing that a worker or the socket fetches is missed. */
async function firstPage(report, browser, url: string) {
  let bytes = 0;
  const relay = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1').on('data', ({ length }) => (bytes += length));
    pipeline(near, far, near, () => {});
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage({ viewport: { width: 405, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  await page.goto(`http://localhost:${relay.address().port}`);
  await page.locator('body[data-stage=invitation]').waitFor();
  report({ name: 'first page, until the invitation shows', value: bytes / 1e6, unit: 'MB', atMost: 5 });
  await page.locator('#showroom').waitFor();
  for (let before = 0; before !== bytes; await sleep(QUIET_MS)) before = bytes;
  report({ name: 'first page, with its showroom, until all is quiet', value: bytes / 1e6, unit: 'MB', atMost: 5 });
  await page.close();
  relay.close();
}

/** Runs in the page. From a tap until the page has changed and is laid out; a button's busy look does not count. */
const TIME_TAP = `window.timeTap = (button) => new Promise((resolve) => {
  const startMs = performance.now();
  const observer = new MutationObserver((changes) => {
    if (changes.every(({ target, attributeName }) => target === button && attributeName === 'aria-busy')) return;
    observer.disconnect();
    document.body.getBoundingClientRect();
    resolve(performance.now() - startMs);
  });
  for (const part of document.querySelectorAll('#sheet, #stage-controls'))
    observer.observe(part, { subtree: true, childList: true, attributes: true, characterData: true });
  setTimeout(() => resolve(Infinity), 5000);
  button.click();
})`;

async function inThePage(report, browser, url: string) {
  const page = await browser.newPage({ viewport: { width: 405, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(WATCH_GRAPHICS + TIME_TAP);
  await page.goto(url);
  await page.locator('body[data-stage=invitation]').waitFor();
  await page.waitForLoadState('networkidle');

  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const workedMs = async () =>
    1000 * (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const taps = [];
  const named = (name) => page.getByRole('button', { name, exact: true });
  async function tap(button) {
    const name = (await button.textContent()).trim().replace(/\s+/g, ' ').slice(0, 24);
    const [element, beforeMs] = [await button.elementHandle(), await workedMs()];
    const ms = await element.evaluate((found) => window.timeTap(found));
    taps.push({ name, ms, cpuMs: (await workedMs()) - beforeMs });
    await page.evaluate('drawFrame()');
  }
  for (const name of ['Begin', 'I agree', 'Close-fitting', 'None', 'Start the scan', '中文', 'EN'])
    await tap(named(name));
  await page.evaluate('graphics.mostCalls = 0');
  await page.locator('#stage[data-playing]').waitFor();
  await tap(page.locator('.product').first());
  await tap(named('Compare sizes'));
  await page.locator('#stage-notes:not([data-dressing])').waitFor({ state: 'attached' });
  for (const tab of await page.locator('.tabs button').all()) {
    if ((await tab.getAttribute('aria-current')) !== 'true') await tap(tab);
    const buttons = page
      .locator('.panel button:enabled:not([aria-pressed=true])')
      .filter({ hasNotText: /New scan|Print/ });
    for (let at = 0; at < Math.min(MOST_TAPS_IN_A_PANEL, await buttons.count()); at++) await tap(buttons.nth(at));
  }
  await tap(named('Finish and erase'));
  const slowest = taps.reduce((a, b) => (b.ms > a.ms ? b : a));
  const medianTapMs = quantile(
    taps.map(({ ms }) => ms),
    0.5,
  );
  report({ name: `a touch in the page, median of ${taps.length}`, value: medianTapMs, unit: 'ms', atMost: 100 });
  report({ name: `a touch in the page, slowest (${slowest.name})`, value: slowest.ms, unit: 'ms', atMost: 100 });
  const hardest = taps.reduce((a, b) => (b.cpuMs > a.cpuMs ? b : a));
  report({ name: `a touch, most processor time (${hardest.name})`, value: hardest.cpuMs, unit: 'ms', atMost: 100 });
  const value = await page.evaluate('graphics.mostCalls');
  report({ name: 'draw calls in the busiest frame, shadows included', value, atLeast: 1, atMost: 60 });
}

export default (async (report) => {
  const data = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  await starts(report, data);
  const server = await spawnServer('--data', data, '--interactive', '--source', SAMPLE_TURN);
  try {
    await overTheSocket(report, server.url);
    const browser = await launchBrowser();
    try {
      await firstPage(report, browser, server.url);
      await inThePage(report, browser, server.url);
    } finally {
      await browser.close();
    }
  } finally {
    await server.kill();
    rmSync(data, { recursive: true });
  }
}) satisfies Suite;
