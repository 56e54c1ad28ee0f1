import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { KINECT_JOINTS } from '../../models/motion/kinect-skeleton.ts';
import { countProfiles } from '../../server/store/profiles.ts';
import { openStore } from '../../server/store/store.ts';
import { accessibilityFaults, browserTest, openPage, screenshot } from '../support/browser.ts';
import { runningServer, SAMPLE_STILLS, serve } from '../support/cli.ts';
import { inspect, openKioskPage, press, SMALL_PORTRAIT } from '../support/inspect.ts';
import { connectScreen, dataWith } from '../support/screen.ts';
import { filmOf, openStandInKiosk } from '../support/stand-in-kiosk.ts';

const PATIENT = { walkAwayS: 600, quality: 'low' };
const reach = (page, stage) => page.locator(`body[data-stage=${stage}]`).waitFor();
const reading = (page, name) =>
  page
    .getByRole('button', { name: new RegExp(`^${name} [≈\\d]`) })
    .locator('b')
    .innerText();
const field = (page, name) => page.getByRole('textbox', { name: new RegExp(`^${name}`) });

async function showNumbers(page) {
  await press(page, 'Measurements');
  await press(page, 'Show numbers');
}

async function expectWiped(page, ...secrets) {
  await reach(page, 'invitation');
  const left = await page.evaluate(
    () => document.body.innerHTML + JSON.stringify([{ ...localStorage }, { ...sessionStorage }]),
  );
  for (const secret of [...secrets, 'data-playing', 'data-seen']) expect(left).not.toContain(secret);
}

browserTest('a scanned visit: consent, coaching, hidden numbers, a correction, a card, and nothing left', async () => {
  const truth = JSON.parse(readFileSync(`${SAMPLE_STILLS}.truth.json`, 'utf8')).measurements;
  const data = await dataWith({ ...PATIENT, offersRecording: true });
  const page = await openKioskPage(await serve('--interactive', '--source', SAMPLE_STILLS, '--data', data));
  await reach(page, 'invitation');
  await inspect(page, 'invitation');
  await page.getByRole('button', { name: 'Begin' }).tap();
  await reach(page, 'consent');
  await inspect(page, 'consent');
  await page.getByRole('button', { name: 'I agree' }).press('Enter');
  await press(page, 'Close-fitting');
  await press(page, 'None');
  await inspect(page, 'wearing');
  await page.evaluate(() => {
    window.spoken = [];
    speechSynthesis.speak = ({ text }) => window.spoken.push(text);
  });
  await press(page, 'Start the scan');
  await page.locator('#silhouette[data-seen]').waitFor();
  await inspect(page, 'scanning');

  await press(page, 'Measurements');
  expect(await page.evaluate(() => window.spoken)).toContainEqual(expect.stringMatching(/You can relax|可以放松了/));
  await page.locator('#stage[data-playing]').waitFor();
  expect(await page.locator('#sheet').textContent()).not.toMatch(/\d/);
  await press(page, 'Show numbers');
  const heightCm = await reading(page, 'Height');
  expect(Math.abs(10 * heightCm - truth.stature.valueMm)).toBeLessThan(20);
  await press(page, /^Waist [≈\d]/);
  await inspect(page, 'measurements');

  const waistCm = (Number((await reading(page, 'Waist')).replace('≈', '')) + 3).toFixed(0);
  await press(page, 'Correct it');
  for (const key of waistCm) await press(page, key);
  await inspect(page, 'correction');
  await press(page, 'Use this');
  expect(await reading(page, 'Waist')).toBe(`${waistCm}.0`);
  expect(Math.abs((await reading(page, 'Height')) - heightCm)).toBeLessThan(0.11);

  await press(page, 'Take home');
  await inspect(page, 'take-home');
  await page.evaluate(() => Object.assign(window, { print() {} }) && undefined);
  await press(page, 'Print a card');
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('body').innerText()).toMatch(new RegExp(`^\\s*fitkiosk.*Waist\\s+${waistCm}\\.0`, 'is'));
  await screenshot(page, 'card');
  await page.emulateMedia({ media: 'screen' });
  await press(page, 'Finish and erase');
  await expectWiped(page, `${waistCm}.0`);
  expect(readdirSync(join(data, 'recordings'))).toEqual([]);
});

browserTest('a typed visit in inches is saved, recalled by scanner and by hand, and deleted', async () => {
  const data = await dataWith(PATIENT);
  const page = await openKioskPage(await serve('--interactive', '--data', data));
  await press(page, 'Type my measurements');
  await field(page, 'Height').fill('66');
  await field(page, 'Hips').fill('40,5');
  await press(page, 'Make my avatar');
  await page.getByText(/Height: we can use .* Did you type it in inches\?/).waitFor();
  await inspect(page, 'typing');
  await press(page, 'in');
  await field(page, 'Height ft').fill('5.6');
  await field(page, 'Height in').fill('');
  await press(page, 'Make my avatar');
  await page.getByText('type whole feet here').waitFor();
  await field(page, 'Height ft').fill('5');
  await field(page, 'Height in').fill('6');
  await inspect(page, 'feet');
  await press(page, 'Make my avatar');
  await page.locator('.product').first().waitFor();
  await page.evaluate('void (window.firstPanel = new WeakRef(document.querySelector(".product")))');
  await showNumbers(page);
  expect(await reading(page, 'Hips')).toBe('40.5');
  expect(await reading(page, 'Chest')).toMatch(/^≈/);

  await press(page, 'Take home');
  await press(page, 'Save my profile');
  const code = await page.locator('.code').innerText();
  await inspect(page, 'saved');
  await press(page, 'Finish and erase');
  await expectWiped(page, code, '40.5');
  await page.requestGC();
  expect(await page.evaluate('firstPanel.deref() === undefined'), 'the old screen is freed').toBe(true);

  // A scanner types with no pause, whereas each of Playwright's keys waits for the page.
  await page.evaluate((text) => {
    for (const key of [...text, 'Enter'])
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  }, code);
  await showNumbers(page);
  expect(await reading(page, 'Height')).toBe('167.6');
  await press(page, 'Finish and erase');

  await press(page, 'I have a code or a card');
  await field(page, 'Code').fill(code.toLowerCase().replaceAll('-', ' '));
  await inspect(page, 'recall');
  await press(page, 'Open my profile');
  await press(page, 'Take home');
  await press(page, 'Delete my profile');
  await page.getByText('Your profile is deleted.').waitFor();
  await press(page, 'Finish and erase');
  await press(page, 'I have a code or a card');
  await field(page, 'Code').fill(code);
  await press(page, 'Open my profile');
  await page.getByText('Nothing is saved under that code').waitFor();
  const store = await openStore(data);
  expect(await countProfiles(store)).toBe(0);
  await store.close();
});

browserTest(
  'at a live kiosk a held hand presses once, a fault offers typing, and a walk-away is warned and wiped',
  async () => {
    const brand = { shopName: '<b>Maison</b> & Fils', accent: '#d9c27a', paper: '#14201c' };
    const { frames, setup } = await filmOf(1, 1713, (timeS) => timeS === 4);
    const { url, close, show, visit, station, settings } = await openStandInKiosk(
      setup,
      await dataWith({ ...PATIENT, ...brand }),
    );
    onTestFinished(close);
    const page = await openKioskPage(url);
    expect(await page.locator('.wordmark').textContent()).toBe(brand.shopName);

    const { x, y, width, height } = await page.getByRole('button', { name: 'Begin' }).boundingBox();
    const [across, down] = [(x + width / 2) / SMALL_PORTRAIT.width, (y + height / 2) / SMALL_PORTRAIT.height];
    const { jointsM } = frames[0].skeletons[0];
    const [hand, shoulder] = ['handRight', 'shoulderRight'].map((name) => 3 * KINECT_JOINTS.indexOf(name));
    const reachM = [0.6 * (across - 0.5), 0.5 * (0.5 - down), -0.4];
    jointsM.set(
      reachM.map((partM, axis) => jointsM[shoulder + axis] + partM),
      hand,
    );
    await show(Array(20).fill(frames[0]));
    await reach(page, 'consent');
    // With the hand unmoved, no button is pressed, even one that now lies under it.
    await page.getByRole('button', { name: 'I agree' }).evaluate((button) => button.style.setProperty('scale', '4'));
    await show(Array(20).fill(frames[0]));
    expect(await page.locator('#hand').evaluate((cursor) => cursor.style.getPropertyValue('--held'))).toBe('0');
    expect(visit.state.stage).toBe('consent');
    await page.keyboard.press('PageDown');
    await reach(page, 'wearing');
    await press(page, 'Start the scan');
    await reach(page, 'scanning');
    station.emit('pause', 'no-sensor');
    await page.getByText('Scanning is paused just now.').waitFor();
    await inspect(page, 'refused');

    await press(page, 'Type my measurements');
    await field(page, 'Height').fill('171.3');
    await press(page, 'Make my avatar');
    await showNumbers(page);
    expect(await reading(page, 'Height')).toBe('171.3');
    await settings.update({ walkAwayS: 1, warningS: 120 });
    await page.getByRole('alertdialog').waitFor();
    await inspect(page, 'leaving');
    const stays = new Promise((resolve) => visit.on('state', (state) => state.leavingInS ?? resolve(state.stage)));
    await press(page, 'I’m still here');
    expect(await stays).toBe('shown');
    await settings.update({ warningS: 1 });
    await expectWiped(page, '171.3');
  },
);

browserTest('a phone sees, downloads and deletes the profile that its code unlocks', async () => {
  const server = await runningServer('--interactive', '--public-url', 'https://fit.example', '--public-port', '0');
  const screen = connectScreen(server.url);
  await screen.type();
  const shortlist = [{ name: '<i>Linen</i> shirt', size: 'M', colour: 'Sand', price: 49.9 }];
  await screen.do({ kind: 'shortlist', shortlist }, { kind: 'save' });
  const { hash } = new URL(screen.state.saved.link);
  screen.socket.close();

  const phoneUrl = `http://localhost:${server.log().match(/phone page is on port (\d+)/)[1]}`;
  const page = await openPage(`${phoneUrl}/?quality=low${hash}`, { width: 390, height: 844 });
  await page.locator('#stage[data-playing]').waitFor();
  expect(await page.locator('.shortlist').innerText()).toMatch(/<i>Linen<\/i> shirt.*M.*€49\.90/s);
  await screenshot(page, 'phone');
  await press(page, 'Show numbers');
  expect(await accessibilityFaults(page)).toEqual([]);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download my avatar')]);
  expect(readFileSync(await download.path()).toString('latin1', 0, 4)).toBe('glTF');
  await press(page, 'Delete my profile');
  await press(page, 'Yes, delete it for good');
  await page.getByText('It is deleted').waitFor();
  const headers = { authorization: `Bearer ${hash.slice(1)}` };
  expect((await fetch(`${phoneUrl}/api/profile`, { headers })).status).toBe(404);
});
