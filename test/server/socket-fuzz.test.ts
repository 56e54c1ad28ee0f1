// Whatever a page sends, it is answered or refused, and the kiosk has no fault to report.
import fc from 'fast-check';
import { io } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { KINECT_V2_LENS } from '../../calibration/lens.ts';
import { requestSchema } from '../../server/web/messages.ts';
import { signedInKiosk } from '../support/operator.ts';
import { dataWith, openScreen, TYPED } from '../support/screen.ts';
import { junk, withJunk } from '../support/spoil.ts';
import { openStandInKiosk } from '../support/stand-in-kiosk.ts';

const OPENINGS = ['consent', 'typing', 'recall'].map((stage) => ({ kind: 'open', stage }));
const TO_WEARING = [OPENINGS[0], { kind: 'consent', isRecorded: true }];
const TO_SHOWN = [OPENINGS[1], TYPED];
/** Each ends with a sound request, after those that lead to its stage. */
const PATHS = [
  ...OPENINGS.map((request) => [request]),
  TO_WEARING,
  [...TO_WEARING, { kind: 'wear', wearing: { clothing: 'street', shoes: 'flat', frontOnly: true, sex: 'male' } }],
  [...TO_WEARING, { kind: 'scan' }],
  [OPENINGS[1], { ...TYPED, weightKg: 60 }],
  [OPENINGS[2], { kind: 'recall', code: 'FK-0000-0000-0000-0000' }],
  [...TO_SHOWN, { kind: 'correct', valuesMm: { waistGirth: 800, inseam: 760 } }],
  [...TO_SHOWN, { kind: 'shortlist', shortlist: [{ name: 'Shirt', size: 'M', colour: 'Sand', sku: '1', price: 9 }] }],
  [...TO_SHOWN, { kind: 'save' }],
  [...TO_SHOWN, { kind: 'save' }, { kind: 'delete' }],
  [{ kind: 'barcode', text: 'fitkiosk 1 mm; stature 1700 s5' }],
  ...['button', 'touch', 'finish'].map((kind) => [{ kind }]),
];

async function open() {
  const kiosk = await openStandInKiosk({ lens: KINECT_V2_LENS, isStills: false }, await dataWith({ walkAwayS: 600 }));
  const faults = [];
  kiosk.visit.on('fault', (error) => faults.push(error.message));
  onTestFinished(async () => {
    await kiosk.close();
    expect(faults).toEqual([]);
  });
  return { ...kiosk, page: openScreen(kiosk.url) };
}

test('every request, spoilt at the stage that takes it (seed 5)', async () => {
  const kinds = new Set(PATHS.map((path) => path.at(-1).kind));
  expect(kinds).toEqual(new Set(requestSchema.options.map(({ shape }) => shape.kind.value)));
  const { page } = await open();
  for (const path of PATHS) {
    await page.do(...path.slice(0, -1));
    for (const request of fc.sample(withJunk(path.at(-1)), { seed: 5, numRuns: 40 })) await page.ask(request);
    await page.do({ kind: 'finish' });
  }
});

test('sound requests in any order, none waiting for the last (seed 6)', async () => {
  const { page, visit } = await open();
  const bursts = fc.array(fc.constantFrom(...PATHS), { minLength: 2, maxLength: 4 });
  for (const burst of fc.sample(bursts, { seed: 6, numRuns: 25 })) {
    await Promise.all(burst.flat().map(page.ask));
    expect(visit.shopper.body !== undefined).toBe(visit.state.stage === 'shown');
  }
});

test('junk for every event that a feature answers, and for none (seed 7)', async () => {
  const { page, screen } = await open();
  await page.type();
  for (const event of [...screen.handlers.keys(), 'error', 'constructor', '']) {
    for (const payload of fc.sample(junk, { seed: 7, numRuns: 60 }))
      expect(await page.socket.emitWithAck(event, payload)).toBeTypeOf('object');
  }
  const replies = await Promise.all(
    Array.from({ length: 60 }, () => page.ask({ kind: 'correct', valuesMm: { waistGirth: 800 } })),
  );
  expect(replies.at(-1).error).toMatch(/Too many requests/);
  page.ask({ kind: 'barcode', text: 'x'.repeat(70_000) }).catch(() => {});
  await page.next('disconnect');
});

test('junk on the console’s socket, and packets that are not socket.io (seed 8)', async () => {
  const { server, operator } = await signedInKiosk(['--interactive']);
  const options = { transports: ['websocket'], reconnection: false, forceNew: true };
  const socket = io(`${server.url}/operator`, { ...options, extraHeaders: { cookie: operator.cookie } });
  await new Promise((resolve) => socket.once('health', resolve));
  for (const message of fc.sample(fc.tuple(fc.constantFrom('hold', 'error', ''), junk), { seed: 8, numRuns: 200 }))
    socket.emit(...message);
  await new Promise((resolve) => socket.emit('hold', true).on('health', ({ pause }) => pause && resolve()));
  socket.close();
  await expect.poll(() => operator.ask('GET', 'health'), { timeout: 20_000 }).not.toHaveProperty('pause');

  const starts = fc.constantFrom('', '0/operator,', '2', '2["request",', '21', '3', '51-', '599999999-', '9');
  for (const parts of fc.sample(fc.tuple(starts, fc.oneof(fc.string(), fc.json())), { seed: 8, numRuns: 40 })) {
    const page = openScreen(server.url);
    await page.until(() => true);
    page.socket.io.engine.write(parts.join(''));
    page.socket.close();
  }
  await openScreen(server.url).type();
});
