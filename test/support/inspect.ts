import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { accessibilityFaults, openPage, screenshot } from './browser.ts';
import { WATCH_GRAPHICS } from './watch-graphics.ts';

/** Three fifths of a kiosk's screen. The layout scales, and software rendering is spared. */
export const SMALL_PORTRAIT = { width: 648, height: 1152 };
const SMALL_LANDSCAPE = { width: 1152, height: 648 };

/** The stage draws seldom, and only for screenshots, which leaves the processor to the test. */
export async function openKioskPage(url: string) {
  const page = await openPage(url, SMALL_PORTRAIT);
  if (!process.env.FITKIOSK_SCREENSHOTS) await page.evaluate(WATCH_GRAPHICS);
  else
    await page.evaluate(() => {
      window.requestAnimationFrame = (draw) => window.setTimeout(() => draw(performance.now()), 1000);
      window.cancelAnimationFrame = clearTimeout;
    });
  return page;
}

/** Clicks without waiting for frames, which come slowly in software. */
export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).dispatchEvent('click');

async function check(page: Page, name: string) {
  expect(await accessibilityFaults(page), name).toEqual([]);
  const layout = await page.evaluate(() => ({
    isClipped: [document.documentElement, ...document.querySelectorAll('.screen, .toolbar')].some(
      (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 20,
    ),
    outOfReach: [...document.querySelectorAll('button, input')]
      .filter((control) => control.checkVisibility() && innerHeight > innerWidth)
      .filter((control) => !control.closest('.panel') && control.getBoundingClientRect().top < 0.45 * innerHeight)
      .map((control) => control.textContent),
  }));
  expect.soft(layout, name).toEqual({ isClipped: false, outOfReach: [] });
}

/**
 * Checks the present screen with axe, and that it fits and is in a seated person's reach.
 * With FITKIOSK_SCREENSHOTS set, it does so in both orientations and languages, and saves a picture of each.
 */
export async function inspect(page: Page, name: string) {
  if (!process.env.FITKIOSK_SCREENSHOTS) return check(page, name);
  for (const [orientation, size] of Object.entries({ landscape: SMALL_LANDSCAPE, portrait: SMALL_PORTRAIT })) {
    await page.setViewportSize(size);
    for (const language of ['zh-CN', 'en']) {
      await page.locator(`.toolbar [lang=${language}]`).dispatchEvent('click', { bubbles: true });
      await page.waitForTimeout(language === 'en' ? 0 : 1100);
      await screenshot(page, `${name}-${orientation}-${language}`);
      await check(page, `${name}, ${orientation}, ${language}`);
    }
  }
}
