import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { replayScan } from 'fitkiosk';
import { expect, test, vi } from 'vitest';
import { fitkiosk, SAMPLE_STILLS, scratchFolder } from '../support/cli.ts';

// As docs/scan.md shows it.
test('the waist is within its stated range', async () => {
  const { errorsMm, measurements, warnings } = await replayScan('recordings/simulated-turn.mcap');
  expect(Math.abs(errorsMm.waistGirth)).toBeLessThan(measurements.waistGirth.plusMinusMm);
  expect(warnings).not.toContainEqual(expect.stringMatching(/turn/));
});

test('a typed truth file is compared, and the network may be left out', async () => {
  const folder = join(scratchFolder(), 'stills');
  cpSync(SAMPLE_STILLS, folder, { recursive: true });
  const withNetwork = await replayScan(folder, { clothing: 'fitted' });
  expect(withNetwork.errorsMm).toEqual({});
  writeFileSync(`${folder}.truth.json`, '{ "stature": 1700 }');
  vi.stubEnv('FITKIOSK_NETWORK', 'off');
  const { errorsMm } = await replayScan(folder, { clothing: 'fitted' }).finally(vi.unstubAllEnvs);
  expect(errorsMm).toEqual({ stature: expect.closeTo(withNetwork.valuesMm.stature - 1700, -1) });
});

test("--report pictures every keyframe, and keeps the recording's name as text", async () => {
  const scratch = scratchFolder();
  const [folder, out] = [join(scratch, 'Tom & Ann'), join(scratch, 'report.html')];
  cpSync(SAMPLE_STILLS, folder, { recursive: true });
  expect((await fitkiosk('scan', folder, '--report', out)).code).toBe(0);
  const page = readFileSync(out, 'utf8');
  expect(page).toContain('Scan of Tom &amp; Ann');
  expect(page).toMatch(/<td>track<\/td><td>[1-9]\d*</);
  const pictures = [...page.matchAll(/base64,([^"]+)/g)].map(([, text]) => decode(Buffer.from(text, 'base64')));
  expect(pictures.map(({ height }) => height > 150)).toEqual(Array(8).fill(true));
  for (const [, medianMm] of page.matchAll(/median residual ([\d.]+)/g)) expect(Number(medianMm)).toBeLessThan(4);
});
