import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { unpackAvatar } from '../../models/body/packed-avatar.ts';
import { scanRecording } from '../../server/scan/scan-recording.ts';
import { countProfiles } from '../../server/store/profiles.ts';
import { readUsage } from '../../server/store/usage.ts';
import { runningServer, scratchFolder } from '../support/cli.ts';
import { crashRepeatedly } from '../support/crashes.ts';
import { dataWith, openScreen } from '../support/screen.ts';
import { filmOf, openStandInKiosk } from '../support/stand-in-kiosk.ts';
import { VirtualKinect } from '../support/virtual-kinect.ts';

const isStanding = (timeS) => timeS > 3 && timeS < 8.7;
let shopper: Awaited<ReturnType<typeof filmOf>>;
let stranger: typeof shopper;
beforeAll(async () => {
  shopper = await filmOf(1, 1640, isStanding);
  stranger = await filmOf(2, 1830, (timeS) => timeS > 3 && timeS < 5);
});

async function open(settings = {}) {
  const kiosk = await openStandInKiosk(shopper.setup, await dataWith({ walkAwayS: 600, ...settings }));
  onTestFinished(kiosk.close);
  const screen = openScreen(kiosk.url);
  await screen.until(() => true);
  return { ...kiosk, screen };
}
const lastMeasurements = (screen) => unpackAvatar(screen.all('avatar').at(-1)).measurements;

test('a live visit waits for consent, is recorded only if asked, and goes on for its shopper but never a stranger', async () => {
  const { screen, show, emptyRoom, visit, usb, store } = await open({ offersRecording: true });
  await show(shopper.frames.slice(0, 5));
  expect((await screen.ask({ kind: 'scan' })).fault).toEqual({ kind: 'not-now' });
  expect(screen.all('glance').at(-1).person).toEqual({
    xM: expect.any(Number),
    zM: expect.any(Number),
    topM: expect.any(Number),
  });

  await screen.do({ kind: 'open', stage: 'consent' });
  usb.emit('weight', 58);
  usb.emit('weight', undefined);
  await screen.scan(true);
  await show(shopper.frames);
  await expect.poll(() => screen.all('avatar'), { timeout: 60_000 }).toHaveLength(1);
  const scanned = lastMeasurements(screen);
  expect(Math.abs(scanned.stature.valueMm - 1640)).toBeLessThan(15);
  expect(screen.state.isWeighed).toBe(true);
  const [name] = readdirSync(store.recordingsFolder);
  const replayed = await scanRecording(join(store.recordingsFolder, name));
  expect(replayed.measurements.hipGirth.valueMm).toBeCloseTo(scanned.hipGirth.valueMm, -1);

  const underNewId = shopper.frames.map((frame) => ({
    ...frame,
    skeletons: frame.skeletons.map((own) => ({ ...own, id: 'new' })),
  }));
  await show([...emptyRoom(10), ...underNewId.slice(0, 20)]);
  expect(visit.state.stage).toBe('shown');
  expect(screen.all('skeleton').at(-1).id).toBe('new');

  await show([...emptyRoom(10), ...stranger.frames]);
  expect(visit.state).toMatchObject({ stage: 'invitation', cardText: undefined, isWeighed: false, isRecorded: false });
  expect((await readUsage(store)).map(({ event }) => event)).toEqual(['replaced', 'scanned', 'started']);
});

test('a sensor fault asks for another try, and a stranger in mid-scan ends the visit', async () => {
  const { screen, show, emptyRoom, visit, usb, station, store } = await open({ offersRecording: true });
  await screen.scan(true);
  await show(shopper.frames.slice(0, 8));
  station.emit('pause', 'no-sensor');
  expect(visit.state).toMatchObject({ stage: 'refused', refusal: 'interrupted', pause: 'no-sensor' });
  expect((await screen.ask({ kind: 'scan' })).fault).toEqual({ kind: 'not-now' });
  station.emit('pause', undefined);
  usb.emit('button');
  await show(shopper.frames.slice(0, 20));
  expect(visit.state.stage).toBe('scanning');
  await expect.poll(() => readdirSync(store.recordingsFolder), { timeout: 20_000 }).toHaveLength(1);
  await show([...emptyRoom(6), ...stranger.frames]);
  expect(visit.state.stage).toBe('invitation');
  expect(screen.all('avatar')).toEqual([]);
  await expect.poll(() => readdirSync(store.recordingsFolder), { timeout: 20_000 }).toEqual([]);
});

test('when the capture code crashes in mid-scan, the server lives, capture restarts and the shopper tries again', async () => {
  const kinect = new VirtualKinect();
  const screen = openScreen((await runningServer('--source', 'kinect')).url);
  await screen.until(({ pause }) => !pause);
  await screen.scan();
  await screen.next('glance');
  kinect.fail('crash');
  expect(await screen.until(({ stage }) => stage !== 'scanning')).toMatchObject({
    stage: 'refused',
    refusal: 'interrupted',
  });
  kinect.fail(undefined);
  await screen.until(({ pause }) => !pause);
  await screen.do({ kind: 'scan' });
  await screen.next('glance');
  expect(screen.state.stage).toBe('scanning');
});

test('a correction leaves the other set values alone, and a card recalls them with nothing stored', async () => {
  const { screen, usb, store } = await open();
  await screen.type();
  await screen.do({ kind: 'correct', valuesMm: { waistGirth: 820 } });
  const expected = { stature: 1683, hipGirth: 1017, waistGirth: 820 };
  const expectMet = () => {
    for (const [key, valueMm] of Object.entries(expected))
      expect(Math.abs(lastMeasurements(screen)[key].valueMm - valueMm)).toBeLessThan(1);
  };
  expectMet();
  expect((await screen.ask({ kind: 'correct', valuesMm: { hipGirth: 101 } })).fault).toMatchObject({ key: 'hipGirth' });
  expect((await screen.ask({ kind: 'correct', valuesMm: { shoulderHeight: 1750 } })).fault.kind).toBe('conflict');

  const { cardText } = screen.state;
  await screen.do({ kind: 'finish' });
  usb.emit('code', '4006381333931');
  expect(await screen.next('tag')).toBe('4006381333931');
  usb.emit('code', cardText);
  await screen.next('avatar');
  expectMet();
  expect(screen.state.cardText).toBe(cardText);
  expect(await countProfiles(store)).toBe(0);
});

test('an avatar at the edge of what is accepted opens again from its code and its card', async () => {
  const { screen } = await open();
  for (const typed of [
    { valuesMm: { stature: 1000 } },
    { valuesMm: { stature: 2300 } },
    { valuesMm: { stature: 1800 }, weightKg: 290 },
    { valuesMm: { stature: 1700 }, weightKg: 29 },
  ]) {
    await screen.do({ kind: 'open', stage: 'typing' }, { kind: 'type', ...typed }, { kind: 'save' });
    const { cardText, saved } = screen.state;
    for (const text of [saved.code, cardText]) {
      await screen.do({ kind: 'finish' }, { kind: 'barcode', text });
      expect(screen.state.cardText).toBe(cardText);
    }
  }
  const damaged = screen.state.cardText.replace('stature 1700', 'stature 170');
  expect((await screen.ask({ kind: 'barcode', text: damaged })).fault).toMatchObject({ key: 'stature' });
});

test('typed values that nobody has together are named, and so is a code that is cut short', async () => {
  const { screen } = await open();
  const faultOf = async (request) => (await screen.ask(request)).fault;
  await screen.do({ kind: 'open', stage: 'typing' });
  expect(await faultOf({ kind: 'type', valuesMm: { stature: 1700 }, weightKg: 15 })).toEqual({
    kind: 'conflict',
    keys: ['stature', 'weightKg'],
  });
  const { keys } = await faultOf({ kind: 'type', valuesMm: { stature: 1700, waistGirth: 1300, hipGirth: 800 } });
  expect(keys).toEqual(expect.arrayContaining(['waistGirth', 'hipGirth']));
  await screen.do({ kind: 'open', stage: 'recall' });
  expect(await faultOf({ kind: 'recall', code: 'FK-7G2M-Q9XD-4TBA-K8W' })).toEqual({ kind: 'bad-code' });
});

test('the next body of a visit, which may be a friend’s, does not take the last one’s weight', async () => {
  const { screen, usb, visit } = await open();
  await screen.do({ kind: 'open', stage: 'consent' });
  usb.emit('weight', 58);
  usb.emit('weight', undefined);
  await screen.type();
  expect(visit.shopper.body.weightKg).toBe(58);
  await screen.do({ kind: 'open', stage: 'consent' });
  expect(screen.state.isWeighed).toBe(false);
  await screen.type();
  expect(visit.shopper.body.weightKg).toBeUndefined();
});

test('an avatar that is made after its visit has ended is never shown, and two taps save one profile', async () => {
  const { screen, store } = await open();
  await screen.do({ kind: 'open', stage: 'typing' });
  await Promise.all([screen.ask({ kind: 'type', valuesMm: { stature: 1700 } }), screen.ask({ kind: 'finish' })]);
  expect(screen.all('avatar')).toEqual([]);
  await screen.type();
  await Promise.all([screen.ask({ kind: 'save' }), screen.ask({ kind: 'save' })]);
  expect(await countProfiles(store)).toBe(1);
});

test('a full disk is named to the shopper and the operator, and the visit goes on', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const { screen, store } = await open();
  await screen.type();
  // SQLite answers a file that may not grow just as it answers a full disk.
  const limitPages = (count) => store.shared((db) => sql.raw(`PRAGMA max_page_count = ${count}`).execute(db));
  await limitPages(1);
  const label = () => randomBytes(90).toString('base64');
  const shortlist = Array.from({ length: 12 }, () => ({ name: label(), size: label(), colour: label(), sku: label() }));
  await screen.do({ kind: 'shortlist', shortlist });
  expect(await screen.ask({ kind: 'save' })).toEqual({
    error: expect.stringMatching(/^The disk is full/),
    fault: { kind: 'disk-full' },
  });
  expect(log).toHaveBeenCalledWith(expect.stringMatching(/The disk is full/));
  expect(screen.state).not.toHaveProperty('saved');
  await limitPages(10_000);
  await screen.do({ kind: 'save' });
  expect(await countProfiles(store)).toBe(1);
});

test('the phones’ listener serves nothing but what a code unlocks, and the log holds no body or code', async () => {
  const server = await runningServer('--interactive', '--public-url', 'https://fit.example', '--public-port', '0');
  const screen = openScreen(server.url);
  await screen.type();
  await screen.do({ kind: 'save' });
  const { code, link } = screen.state.saved;
  expect(link).toBe(`https://fit.example/#${code}`);
  const port = server.log().match(/phone page is on port (\d+)/)[1];
  const get = (path, bearer = '') =>
    fetch(`http://localhost:${port}${path}`, { headers: { authorization: `Bearer ${bearer}` } });
  for (const path of [
    '/operator',
    '/studio',
    '/index.html',
    '/api/operator/status',
    '/socket.io/',
    '/api/profile',
    '/api/avatar',
  ])
    expect((await get(path, 'FK-0000-0000-0000-0000')).status, path).toBe(404);
  const response = await get('/api/profile', code);
  expect(response.headers.get('cache-control')).toBe('no-store');
  expect((await response.json()).measurements.stature.valueMm).toBeCloseTo(1683, 0);
  expect(server.log().replace(port, '')).not.toMatch(new RegExp(`168\\.?3|101\\.?7|${code}`));
});

test('killed at random moments, the kiosk loses no save and never shows the last shopper (seed 7)', async () => {
  const tally = await crashRepeatedly(scratchFolder(), 2, 7);
  expect(tally).toMatchObject({ lost: 0, corrupt: 0, shownAgain: 0 });
  expect(tally.saves).toBeGreaterThanOrEqual(2);
});
