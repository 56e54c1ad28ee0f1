import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect } from 'vitest';
import { browserTest, LANDSCAPE, openPage, screenshot } from '../support/browser.ts';
import { SAMPLE_TURN, serve } from '../support/cli.ts';

function changedShare(before, after) {
  const [a, b] = [decode(before).data, decode(after).data];
  return a.filter((value, at) => Math.abs(value - b[at]) > 30).length / a.length;
}

browserTest('a replay ends with a measured avatar that walks, in both orientations', async () => {
  const truth = JSON.parse(readFileSync(SAMPLE_TURN.replace('.mcap', '.truth.json'), 'utf8')).measurements;
  const page = await openPage(await serve());
  await page.locator('#ring .seen').nth(4).waitFor();
  await screenshot(page, 'scanning-portrait');

  await page.locator('#stage[data-playing]').waitFor();
  const heightCm = Number.parseFloat(
    await page
      .getByRole('button', { name: /^Height/ })
      .locator('b')
      .innerText(),
  );
  expect(Math.abs(10 * heightCm - truth.stature.valueMm)).toBeLessThan(15);
  const first = await screenshot(page, 'avatar-portrait');
  await expect
    .poll(async () => changedShare(first, await page.screenshot()), { timeout: 60_000 })
    .toBeGreaterThan(0.005);

  await page.setViewportSize(LANDSCAPE);
  await page.getByRole('button', { name: /^Sleeve/ }).tap();
  await screenshot(page, 'avatar-landscape');
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(LANDSCAPE.height);
});
