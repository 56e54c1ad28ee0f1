import { expect } from 'vitest';
import { accessibilityFaults, browserTest, openPage, screenshot } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { PRODUCTS, SHOP_FILES, saveFiles } from '../support/goods.ts';
import { PASSWORD, signedInKiosk } from '../support/operator.ts';
import { dataWith } from '../support/screen.ts';

const UPRIGHT = { width: 675, height: 1200 };
const NARROW = { width: 432, height: 768 };
const WIDE = { width: 1200, height: 675 };
const PHOTOGRAPHED = `Name,Colour,Picture\n${Array.from({ length: 14 }, (_, at) => `Zip jacket ${at + 1},Black,stripe.png\n`).join('')}`;
const SHOPPER = { Height: '168', Chest: '94', Waist: '84', Hip: '102' };

/** Checks the screen with axe, and that nothing runs off its side. */
async function look(page, name) {
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(
    await page.evaluate(
      '[...document.querySelectorAll("html, .panel, .tabs")].filter((each) => each.scrollWidth > each.clientWidth + 1).length',
    ),
  ).toBe(0);
  await screenshot(page, `shop-${name}`);
}

const driving = (page) => ({
  press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
  see: (text) => page.getByText(text).first().waitFor(),
});

browserTest(
  'staff import their goods, a shopper tries them on, and staff are asked to bring a size',
  async () => {
    const { server } = await signedInKiosk(['--interactive'], await dataWith({ walkAwayS: 600 }));
    const desk = await openPage(`${server.url}/operator#catalogue`, WIDE);
    const staff = driving(desk);
    await desk.getByLabel('Password').fill(PASSWORD);
    await desk.keyboard.press('Enter');
    const choose = (files) => desk.getByLabel('Choose files').setInputFiles(saveFiles(scratchFolder(), files));
    await choose({ ...SHOP_FILES, 'products.csv': PRODUCTS.replace('Red,,,M', 'Red,,,Q') });
    await desk.getByRole('row', { name: /products.csv 5 Size “Q” is not in the chart/ }).waitFor();
    await look(desk, 'console-faults');
    await choose({ ...SHOP_FILES, 'more.csv': PHOTOGRAPHED });
    await staff.see('17 new');
    await look(desk, 'console-preview');
    await staff.press('Import');
    await desk
      .getByRole('row', { name: /Garden dress/ })
      .getByRole('button', { name: 'Edit' })
      .click();
    await desk.getByLabel('price of Green, M').fill('99,50');
    await look(desk, 'console-editor');
    await staff.press('Save');
    await staff.see('€99.50');

    const page = await desk.context().newPage();
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await page.setViewportSize(UPRIGHT);
    await page.goto(`${server.url}/?quality=low`);
    const { press, see } = driving(page);
    const dressed = () => page.locator('#stage-notes:not([data-dressing])').waitFor();
    await press('Begin');
    await press('Type my measurements');
    await press('Female');
    for (const [label, value] of Object.entries(SHOPPER))
      await page
        .getByLabel(new RegExp(`^\\s*${label}`))
        .first()
        .fill(value);
    await page.locator('[type="submit"]').click();
    await page.getByRole('button', { name: /Breton top From €35.00 In stock Your size M/ }).waitFor();
    await page.locator('.products img').nth(2).waitFor();
    await look(page, 'browse');
    await press('Next');
    await page.getByRole('button', { name: /Zip jacket 14/ }).waitFor();
    await press('Search');
    for (const key of 'JEA') await press(key);
    await look(page, 'search');
    await press('Search');
    await expect.poll(() => page.locator('.product').count(), { timeout: 60_000 }).toBe(1);

    await page.getByRole('button', { name: /Weekend jeans/ }).click();
    await press('XS');
    await page.locator('.obstacle', { hasText: 'Will not go on' }).waitFor();
    await page.getByRole('button', { name: /advised/ }).click();
    // A scanner that poses as a keyboard, reading the twelve-digit form of the barcode.
    await page.evaluate(
      `for (const key of [...'036000291452', 'Enter']) document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))`,
    );
    await page.getByRole('button', { name: 'L, Sold out', pressed: true }).waitFor();
    expect(await page.locator('.outfit [aria-pressed]').count()).toBe(2);
    await see('Your size is M');
    await press('Loose');
    await see('Your size is L');
    await press('Regular');
    await see('Only 2 left');
    await dressed();
    await look(page, 'fitting');
    await page.setViewportSize(NARROW);
    await look(page, 'fitting-narrow');

    await press('Bring me this size');
    await staff.see('Please bring Breton top, Stripe, size M');
    await look(desk, 'console-request');
    await staff.press('On my way');
    await page.getByRole('button', { name: 'It’s on its way' }).waitFor();
    await press('Add to shortlist');

    await page.setViewportSize(WIDE);
    await press('中文');
    await press('对比两个尺码');
    await press('合身度图');
    await dressed();
    await expect
      .poll(() => page.locator('.twin-size:visible').allInnerTexts(), { timeout: 60_000 })
      .toEqual(['M', 'L']);
    await see('推荐 M 码');
    await look(page, 'compare');
    await press('对比两个尺码');
    await press('形象');
    await press('肤色 6');
    await page.getByRole('button', { name: '肤色 6', pressed: true }).waitFor();
    await look(page, 'look');
    await press('心选');
    await look(page, 'shortlist');
    await press('把清单带回家');
    expect(await page.locator('.shortlist li').innerText()).toMatch(/Breton top.*B1-ST-M\s+M\s+€39.90/s);

    await press('结束并清除');
    await page.locator('body[data-stage="invitation"]').waitFor();
    expect(await page.locator('body').innerText()).not.toMatch(/Breton/);
    expect(await page.locator('.twin-size, .fit-key').count()).toBe(0);
    expect(faults).toEqual([]);
  },
  600_000,
);
