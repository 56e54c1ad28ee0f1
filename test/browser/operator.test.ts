import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { seededRandom } from '../../models/math/random.ts';
import { accessibilityFaults, browserTest, LANDSCAPE, openPage, PORTRAIT, screenshot } from '../support/browser.ts';
import { runningServer, SAMPLE_TURN, scratchFolder } from '../support/cli.ts';
import { scatteredSkeleton } from '../support/kinect2-bodies.ts';
import { PASSWORD, setupCodeOf } from '../support/operator.ts';
import { ballOnStool, MOUNT, pillar } from '../support/rooms.ts';
import { VirtualKinect } from '../support/virtual-kinect.ts';

/** Checks the screen with axe, and that it fits both ways up. With FITKIOSK_SCREENSHOTS set, it saves pictures. */
async function look(page, name) {
  expect(await accessibilityFaults(page), name).toEqual([]);
  for (const [orientation, viewport] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
    await page.setViewportSize(viewport);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(viewport.width);
    if (process.env.FITKIOSK_SCREENSHOTS) await screenshot(page, `operator-${name}-${orientation}`);
  }
}

async function openConsole(...args) {
  const server = await runningServer(...args);
  const page = await openPage(`${server.url}/operator`, LANDSCAPE);
  page.on('dialog', (dialog) => dialog.accept());
  const press = (name) => page.getByRole('button', { name, exact: true }).first().click();
  const go = (name) => page.getByRole('navigation').getByRole('link', { name }).click();
  const see = (text) => page.getByText(text).first().waitFor();
  await page.getByLabel('Setup code').fill(await setupCodeOf(server));
  await page.getByLabel('New password').fill(PASSWORD);
  await page.getByLabel('The same again').fill(PASSWORD);
  await look(page, 'setup');
  await press('Set the password');
  return { server, page, press, go, see };
}

browserTest('a sensor that was hit is recalibrated, and the calibration can be rolled back', async () => {
  const kinect = new VirtualKinect();
  const { page, press, go, see } = await openConsole('--source', 'kinect');
  await see('The room was surveyed');
  const hit = { mount: { ...MOUNT, pitchDownDeg: MOUNT.pitchDownDeg + 4 }, offsetMm: 20 };
  kinect.showRoom(hit);
  await see('Sensor moved');
  await look(page, 'status');

  await go('Calibration');
  await press('Calibrate');
  await press('Look at the room');
  await see('walk onto');
  kinect.showRoom({ ...hit, things: [pillar(0.1, -2.6, 1.75, 0.15)] }, [scatteredSkeleton(seededRandom(1))]);
  await press('Look at the mark');
  await page.getByLabel('girth').fill('75,0');
  kinect.showRoom({ ...hit, things: ballOnStool() });
  await look(page, 'ball');
  await press('Look at the ball');
  await see('own values are known');
  kinect.showRoom(hit);
  await look(page, 'verdict');
  await press('Save');
  await see('Ready to scan');
  const newest = async () => (await page.locator('tbody tr').first().locator('td').allInnerTexts()).slice(1, 7);
  const [by, , ...numbers] = await newest();
  expect(by).toBe('Staff');
  const [heightM, pitchDeg, rollDeg, offsetMm] = numbers.map(Number.parseFloat);
  expect(Math.abs(heightM - MOUNT.heightM)).toBeLessThan(0.003);
  expect(Math.hypot(pitchDeg - hit.mount.pitchDownDeg, rollDeg - MOUNT.rollDeg)).toBeLessThan(0.15);
  expect(Math.abs(offsetMm - 20)).toBeLessThan(2);
  await look(page, 'calibration');

  await press('Go back to this');
  await see('Rollback');
  await see('Sensor moved');
});

browserTest('tape checks show the bias of each measurement', async () => {
  const { page, press, go, see } = await openConsole();
  const { measurements } = JSON.parse(readFileSync(SAMPLE_TURN.replace('.mcap', '.truth.json'), 'utf8'));
  await go('Tape check');
  for (const shortByMm of [40, 80]) {
    await press('Start the scan');
    await page.getByLabel('Stature').fill('tall');
    await press('Compare');
    await see('Stature: type one plain number');
    await page.getByLabel('Stature').fill(((measurements.stature.valueMm - shortByMm) / 10).toFixed(1));
    await page.getByLabel('Hip girth').fill((measurements.hipGirth.valueMm / 10).toFixed(1));
    if (shortByMm === 80) await look(page, 'tape-values');
    await press('Compare');
    await see('The tape check is saved');
  }
  const [, count, bias, spread] = await page.getByRole('row', { name: 'Stature' }).locator('td').allInnerTexts();
  expect([count, spread]).toEqual(['2', '28 mm']);
  expect(Math.abs(Number.parseFloat(bias) - 60)).toBeLessThan(20);
  await look(page, 'tape-check');
});

browserTest('staff replay a recording, restyle the shop, and restore a backup', async () => {
  const data = scratchFolder();
  const { server, page, press, go, see } = await openConsole('--data', data);
  copyFileSync(SAMPLE_TURN, join(data, 'recordings', 'a.mcap'));
  await go('Recordings');
  await press('Replay');
  await press('Measure');
  await see('Hip girth');
  await look(page, 'recordings');
  await press('Delete');
  await see('There are no recordings');

  await go('Backup');
  const [backup] = await Promise.all([page.waitForEvent('download'), page.getByText('Download a backup').click()]);
  await look(page, 'backup');

  await go('Settings');
  await page.getByRole('textbox', { name: 'Name' }).fill('<b>North & Wind</b>');
  await page.getByLabel('Currency').selectOption('CNY');
  await page.getByLabel('Accent colour').fill('#204060');
  await press('Save');
  await see('Saved.');
  const logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="4"/></svg>';
  await page
    .getByLabel('Choose a logo')
    .setInputFiles({ name: 'logo.svg', mimeType: 'image/svg+xml', buffer: Buffer.from(logo) });
  await page.getByAltText("The shop's logo").waitFor();
  await look(page, 'settings');
  const settings = () => page.evaluate(() => fetch('/api/operator/settings').then((response) => response.json()));
  expect(await settings()).toMatchObject({ shopName: '<b>North & Wind</b>', currency: 'CNY', accent: '#204060' });

  await go('Backup');
  await page.getByLabel('Restore from a backup').setInputFiles(await backup.path());
  await see('The backup is restored');
  expect(await settings()).toMatchObject({ shopName: 'fitkiosk', logo: '' });

  await go('Usage');
  await see('Profiles kept now');
  await look(page, 'usage');
  await press('Sign out');
  await page.getByLabel('Password').fill(PASSWORD);
  await look(page, 'sign-in');
  await press('Sign in');
  await see('Profiles kept now');

  await see('Ready to scan');
  // The browser logs each try to reconnect as an error.
  page.removeAllListeners('console');
  await server.kill();
  await see('The kiosk does not answer');
});
