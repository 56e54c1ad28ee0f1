import { copyFileSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sendCsv } from '../../server/operator/csv.ts';
import { depthPainter } from '../../server/operator/depth-picture.ts';
import { runningServer, SAMPLE_STILLS, SAMPLE_TURN, scratchFolder } from '../support/cli.ts';
import { consoleOf, PASSWORD, signedInKiosk } from '../support/operator.ts';
import { pillar, room, UNIT_LENS } from '../support/rooms.ts';

const PATIENT = { timeout: 60_000 };

test('at the start, a cut-off recording is mended and an old one is deleted', async () => {
  const data = scratchFolder();
  const folder = join(data, 'recordings');
  mkdirSync(folder);
  writeFileSync(join(folder, 'cut.mcap'), readFileSync(SAMPLE_TURN).subarray(0, 900_000));
  for (const [name, days] of Object.entries({ 'old.mcap': 31, 'recent.mcap': 3 })) {
    copyFileSync(SAMPLE_TURN, join(folder, name));
    utimesSync(join(folder, name), new Date(), new Date(Date.now() - days * 86_400_000));
  }
  const { server, operator } = await signedInKiosk([], data);
  const names = async () => (await operator.ask('GET', 'recordings')).map(({ name }) => name);
  await expect.poll(server.log, PATIENT).toMatch(/has been mended/);
  expect(await names()).toEqual(['cut.mcap', 'recent.mcap']);
  expect((await operator.ask('GET', 'recordings/cut.mcap/pictures')).length).toBeGreaterThan(10);
  await expect(operator.ask('GET', 'recordings/kiosk.db')).rejects.toThrow(/no such recording/);
  await operator.ask('PATCH', 'settings', { keepRecordingsDays: 2 });
  await expect.poll(names, PATIENT).toEqual(['cut.mcap']);
});

test('a calibration outlives a restart, but never reaches another source', async () => {
  const { server, data, operator } = await signedInKiosk();
  await expect(operator.ask('POST', 'calibrations')).rejects.toThrow(/Start with the empty room/);
  await operator.ask('POST', 'calibrations/draft/room');
  await operator.ask('POST', 'calibrations/draft/mark');
  await expect(operator.ask('POST', 'calibrations/draft/ball', { girthMm: 75 })).rejects.toThrow(/60 to 250 cm/);
  await operator.ask('POST', 'calibrations');
  const saved = await operator.ask('GET', 'calibrations/current.json');
  expect(saved.heightM).toBeCloseTo(
    JSON.parse(readFileSync(SAMPLE_TURN.replace('.mcap', '.truth.json'), 'utf8')).mount.heightM,
    2,
  );
  await server.kill();

  const afterRestart = async (...args) => {
    const restarted = await runningServer('--data', data, ...args);
    const { ask } = consoleOf(restarted.url);
    await ask('POST', '/api/access/sign-in', { password: PASSWORD });
    return ask('GET', 'calibrations/current.json').finally(restarted.kill);
  };
  expect(await afterRestart()).toEqual(saved);
  await expect(afterRestart('--source', SAMPLE_STILLS)).rejects.toThrow(/not been calibrated/);
});

test('a tape check keeps only differences, and the diagnostics hold no body', async () => {
  const { server, data, operator } = await signedInKiosk();
  const { stature } = JSON.parse(readFileSync(SAMPLE_TURN.replace('.mcap', '.truth.json'), 'utf8')).measurements;
  const tapeMm = Math.round(stature.valueMm) - 100.125;
  await expect(operator.ask('POST', 'tape-checks', { tapeMm: { stature: tapeMm } })).rejects.toThrow(
    /Scan the person first/,
  );
  await operator.ask('POST', 'tape-checks/scan', { clothing: 'fitted' });
  await expect(operator.ask('POST', 'tape-checks', { tapeMm: { stature: tapeMm / 2.54 } })).rejects.toThrow(
    /stature.*unit/,
  );
  await operator.ask('POST', 'tape-checks', { tapeMm: { stature: tapeMm } });
  const [{ differencesMm }] = await operator.ask('GET', 'tape-checks');
  expect(Math.abs(differencesMm.stature - 100)).toBeLessThan(20);
  const diagnostics = await operator.ask('GET', 'diagnostics.json');
  expect(diagnostics.health.pause).toBeUndefined();
  expect(JSON.stringify(diagnostics) + server.log()).not.toMatch(/stature|Girth|weightKg|emptyRoom/);
  expect(readFileSync(join(data, 'kiosk.db'), 'latin1')).not.toMatch(new RegExp(`valueMm|${tapeMm}`));
});

test("the live view hides a person's outline unless the kiosk is paused", () => {
  const paint = depthPainter({ lens: UNIT_LENS, emptyRoomMm: room()() });
  const widthsOf = (hidesPeople) =>
    [0.19, 0.21].map((radiusM) => {
      const { shades, width } = paint(room({ things: [pillar(0, -2.3, 1.75, radiusM)] })(), hidesPeople);
      return shades.subarray(100 * width, 101 * width).filter((shade) => shade > 0 && shade < 150).length;
    });
  expect(new Set(widthsOf(false)).size).toBe(2);
  for (const width of widthsOf(true)) expect([32, 48]).toContain(width);
});

test('text stays text in a CSV export, and numbers stay numbers', () => {
  let sent = '';
  sendCsv({ attachment: () => ({ send: (text) => (sent = text) }) }, 'a.csv', [['=1+1\n', 'a,b', -4.5]]);
  expect(sent).toBe('\uFEFF"\'=1+1\n","a,b",-4.5\r\n');
});
