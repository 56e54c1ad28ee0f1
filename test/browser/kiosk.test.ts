import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect } from 'vitest';
import { browserTest, openPage } from '../support/browser.ts';
import { SAMPLE_TURN, serve } from '../support/cli.ts';

function changedShare(before, after) {
  const [a, b] = [decode(before).data, decode(after).data];
  return a.filter((value, at) => Math.abs(value - b[at]) > 30).length / a.length;
}

browserTest('a replay ends, untouched, with a measured avatar that walks', async () => {
  const truth = JSON.parse(readFileSync(SAMPLE_TURN.replace('.mcap', '.truth.json'), 'utf8')).measurements;
  const page = await openPage(await serve(), { width: 540, height: 960 });
  await page.locator('#ring .seen').nth(4).waitFor({ state: 'attached' });
  await page.locator('#stage[data-playing]').waitFor();
  const first = await page.screenshot();
  await expect
    .poll(async () => changedShare(first, await page.screenshot()), { timeout: 60_000 })
    .toBeGreaterThan(0.005);

  await page.getByRole('button', { name: 'Measurements' }).tap();
  await page.getByRole('button', { name: 'Show numbers' }).tap();
  const heightCm = await page
    .getByRole('button', { name: /^Height/ })
    .locator('b')
    .innerText();
  expect(Math.abs(10 * Number(heightCm) - truth.stature.valueMm)).toBeLessThan(15);
});
