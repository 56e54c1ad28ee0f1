import { decode } from 'fast-png';
import { expect, onTestFinished } from 'vitest';
import { poseOfAngles } from '../../models/motion/ik/freedoms.ts';
import { keyOf } from '../../models/motion/keyed-move.ts';
import { physiqueOf } from '../../models/motion/physique.ts';
import { browserTest, openPage, screenshot } from '../support/browser.ts';
import { serve } from '../support/cli.ts';
import { press } from '../support/inspect.ts';
import { PEOPLE } from '../support/motion.ts';
import { dataWith } from '../support/screen.ts';
import { TILTED, trackerOf } from '../support/skeletons.ts';
import { filmOf, openStandInKiosk } from '../support/stand-in-kiosk.ts';

const VIEWPORT = { width: 486, height: 864 };

/** The page draws only when told, five frames to the second, so that the machine's speed does not matter. */
const takeClock = (page) =>
  page.evaluate(() => {
    const waiting = new Map();
    let [nowMs, count] = [0, 0];
    window.requestAnimationFrame = (draw) => waiting.set(++count, draw) && count;
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.runFor = (seconds) => {
      for (let frame = 0; frame < 5 * seconds; frame++) {
        nowMs += 199;
        for (const [id, draw] of [...waiting]) waiting.delete(id) && draw(nowMs);
      }
      return document.querySelector('#stage').toDataURL();
    };
  });

/** Where skin is on the stage, as shares of its width and height. */
async function skinAfter(page, seconds, redness = 1.45) {
  const url = await page.evaluate((seconds) => window.runFor(seconds), seconds);
  const { data, width, height } = decode(Buffer.from(url.split(',')[1], 'base64'));
  const box = { left: 1, right: 0, top: 1 };
  for (let pixel = 0; pixel < 0.6 * width * height; pixel++) {
    if (data[4 * pixel + 3] < 255 || data[4 * pixel] < redness * data[4 * pixel + 2]) continue;
    const [x, y] = [(pixel % width) / width, pixel / width / height];
    Object.assign(box, { left: Math.min(box.left, x), right: Math.max(box.right, x), top: Math.min(box.top, y) });
  }
  return box;
}

browserTest('the avatar walks in view, squats, is nudged and mirrors, and leaves nothing on the GPU', async () => {
  const { setup } = await filmOf(1, 1700, () => false);
  const kiosk = await openStandInKiosk(setup, await dataWith({ walkAwayS: 600, quality: 'low' }));
  onTestFinished(kiosk.close);
  const page = await openPage(kiosk.url, VIEWPORT);
  await page.locator('body[data-stage=invitation]').waitFor();
  await takeClock(page);
  const marks = () => page.locator('#stage').evaluate(({ dataset }) => ({ ...dataset }));
  const isPressed = (name) => page.getByRole('button', { name, exact: true }).getAttribute('aria-pressed');
  const enter = async () => {
    await press(page, 'Type my measurements');
    await page.getByRole('textbox', { name: /^Height/ }).fill('170');
    await press(page, 'Make my avatar');
    await expect.poll(() => isPressed('Walk'), { timeout: 120_000 }).toBe('true');
  };

  await enter();
  const walking = await skinAfter(page, 3);
  await screenshot(page, 'runway');
  expect(Math.abs(walking.left + walking.right - 1)).toBeLessThan(0.25);
  expect(await marks()).toMatchObject({ quality: 'low', drawCalls: expect.toSatisfy((calls) => calls < 60) });

  await press(page, 'Squat');
  expect((await skinAfter(page, 2)).top).toBeGreaterThan(walking.top + 0.15);
  await press(page, 'Sit');
  await skinAfter(page, 2.6);
  await screenshot(page, 'sit');
  await press(page, 'Stand');
  const standing = await skinAfter(page, 1.6);
  await page.touchscreen.tap(0.47 * VIEWPORT.width, 0.22 * VIEWPORT.height);
  const nudged = await skinAfter(page, 0.2);
  expect(nudged.right - standing.right).toBeGreaterThan(0.02);

  const shopper = PEOPLE.slight();
  const seen = trackerOf(shopper)(poseOfAngles(keyOf(physiqueOf(shopper), { r_shoulderSpread: 90 })));
  const show = () =>
    kiosk.visit.emit('skeleton', {
      ...seen,
      timeS: 0,
      jointsM: [...seen.jointsM],
      states: [...seen.states],
      mount: TILTED,
    });
  show();
  await press(page, 'Mirror me');
  await expect
    .poll(async () => show() && (await skinAfter(page, 0.4)), { timeout: 120_000 })
    .toSatisfy(({ left, right }) => right - 0.5 > 1.8 * (0.5 - left));
  await screenshot(page, 'mirror');

  const leave = async () => {
    await press(page, 'Finish and erase');
    await page.locator('body[data-stage=invitation]').waitFor();
    const { geometries, textures, programs } = await marks();
    return { geometries, textures, programs };
  };
  const afterFirst = await leave();
  await enter();
  await skinAfter(page, 0.4);
  expect(await leave()).toEqual(afterFirst);
  expect(afterFirst.geometries).toBe('1');
});

browserTest('the studio plays motions, and a slider brings the walk back', async () => {
  const page = await openPage(`${await serve('--interactive')}/studio?quality=low`, { width: 900, height: 560 });
  await page.getByRole('button', { name: 'Motion', exact: true }).waitFor();
  await takeClock(page);
  await press(page, 'Motion');
  const walking = await skinAfter(page, 0.6, 1.1);
  await press(page, 'bend-over');
  expect((await skinAfter(page, 2, 1.1)).top).toBeGreaterThan(walking.top + 0.12);
  await page.getByLabel('energy').fill('1');
  expect((await skinAfter(page, 1, 1.1)).top).toBeCloseTo(walking.top, 1);
  await screenshot(page, 'studio-motion');
});
