import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium, type Page } from 'playwright-core';
import { onTestFinished, test } from 'vitest';
import { packagePath } from '../../server/paths.ts';

export const PORTRAIT = { width: 1080, height: 1920 };
export const LANDSCAPE = { width: 1920, height: 1080 };

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const executablePath = [
  process.env.FITKIOSK_BROWSER ?? '',
  ...(process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].map((name) =>
    join(process.env[name] ?? '', 'Google/Chrome/Application/chrome.exe'),
  ),
].find(existsSync);

if (!executablePath)
  console.warn(
    'No Chromium or Chrome was found, so the browser tests are skipped. Install one, or set FITKIOSK_BROWSER to its path.',
  );

export const browserTest = test.runIf(executablePath);

export const launchBrowser = () =>
  chromium.launch({ executablePath, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] });

/** The test fails if the page throws or logs an error. */
export async function openPage(url: string, viewport = PORTRAIT): Promise<Page> {
  const browser = await launchBrowser();
  const faults: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    if (faults.length > 0) throw new Error(`The page reported: ${faults.join('\n')}`);
  });
  const page = await (await browser.newContext({ viewport, hasTouch: true, reducedMotion: 'reduce' })).newPage();
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.goto(url);
  return page;
}

/** Saved for people to look at; git ignores the folder. */
export const screenshot = (page: Page, name: string) =>
  page.screenshot({ path: packagePath('test', 'browser', 'screenshots', `${name}.png`) });

/** What axe finds wrong with the page as it is now, one line each. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(`window.axe ?? void (() => { ${axe.source} })()`);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
