import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { parseObj } from '../../models/formats/obj.ts';
import { accessibilityFaults, browserTest, openPage, screenshot } from '../support/browser.ts';
import { SAMPLE_TURN, serve } from '../support/cli.ts';
import { glbFaults } from '../support/gltf.ts';
import { doll } from '../support/mannequins.ts';

const PATIENTLY = { timeout: 120_000 };

browserTest('the studio follows typing, sliding and dragging, undoes them, loads files and exports', async () => {
  const page = await openPage(`${await serve()}/studio?quality=low`, { width: 1200, height: 800 });
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const shown = (key) => expect.poll(async () => Number(await page.inputValue(`#${key}`)), PATIENTLY);
  const message = () => expect.poll(() => page.textContent('#message'), PATIENTLY);
  const type = async (key, text) => {
    await page.fill(`#${key}`, text);
    await page.press(`#${key}`, 'Enter');
  };
  const load = (kind, name, content) =>
    page
      .getByLabel(`Load a ${kind}`)
      .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  const saved = async (button) => {
    const [download] = await Promise.all([page.waitForEvent('download'), press(button)]);
    return readFileSync(await download.path());
  };

  await shown('stature').toBe(168);
  const inferredWaistCm = Number(await page.inputValue('#waistGirth'));
  await type('hipGirth', '118,5');
  await shown('waistGirth').toBeGreaterThan(inferredWaistCm + 3);
  await page.getByLabel('Stature, slider').fill('1800');
  await shown('stature').toBe(180);

  const waistCm = Number(await page.inputValue('#waistGirth'));
  const handle = page.getByLabel('Drag waist girth');
  const { x, y } = await handle.boundingBox();
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + 6, y + 12, { steps: 3 });
  await page.mouse.up();
  await shown('waistGirth').toBeGreaterThan(waistCm + 5);
  await shown('hipGirth').toBe(118.5);
  await press('Tapes');
  await screenshot(page, 'studio');
  expect(await accessibilityFaults(page)).toEqual([]);
  await press('Undo');
  await shown('waistGirth').toBe(waistCm);

  await type('inseam', '8');
  await message().toMatch(/Inseam is 8.0 cm, but must be/);
  await press('in');
  await shown('stature').toBe(70.9);
  await type('weightKg', '5');
  await message().toBe('Weight is 5.0 lb, but must be 26.5 to 661.4 lb.');
  await press('cm');
  const { positions } = parseObj(String(await saved('Export OBJ')));
  expect(Math.max(...positions.filter((_, at) => at % 3 === 1))).toBeCloseTo(1.8, 2);

  const scan = readFileSync(SAMPLE_TURN.replace('.mcap', '.truth.json'));
  await load('scan', 'body.json', scan);
  await shown('chestGirth').toBeCloseTo(JSON.parse(scan).measurements.chestGirth.valueMm / 10, 0);
  for (const name of ['Tapes', 'Skeleton', 'Segments', 'Side']) await press(name);
  await screenshot(page, 'studio-overlays');
  await load('template', 'notes.glb', 'not a model');
  await message().toMatch(/notes.glb cannot be read/);
  await press('Infer all');
  await load('template', 'doll.glb', await doll());
  await page.getByText('Drop the template').waitFor();
  for (const name of ['Segments', 'Front']) await press(name);
  await screenshot(page, 'studio-template');
  const glb = await saved('Export GLB');
  expect(glb.includes('lacquer')).toBe(true);
  expect(await glbFaults(glb)).toEqual([]);
});
