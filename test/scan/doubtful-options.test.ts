import { readFileSync } from 'node:fs';
import { scanRecording } from 'fitkiosk';
import { expect, test } from 'vitest';
import { SAMPLE_STILLS } from '../support/cli.ts';

const { mount, measurements: truth } = JSON.parse(readFileSync(`${SAMPLE_STILLS}.truth.json`, 'utf8'));

test.each([
  [{ mount: { ...mount, heightM: mount.heightM + 0.06 } }, /puts the floor (5\d|6\d) mm from/],
  [{ mount: { ...mount, pitchDownDeg: mount.pitchDownDeg + 1 } }, /puts the floor (3\d|4\d) mm from/],
  [{ shoes: 'boots' }, /shoes: /],
  [{ weightKg: Number.NaN }, /weightKg: /],
])('an option that would spoil the numbers is refused: %j', (options, message) =>
  expect(scanRecording(SAMPLE_STILLS, options)).rejects.toThrow(message),
);

test('a weight in pounds is left out, and one in kilograms is not', async () => {
  const scan = (weightKg) => scanRecording(SAMPLE_STILLS, { clothing: 'fitted', weightKg });
  const aboutWeight = expect.stringMatching(/weight does not agree/);
  expect((await scan(73)).warnings).not.toContainEqual(aboutWeight);
  const { warnings, measurements } = await scan(161);
  expect(warnings).toContainEqual(aboutWeight);
  expect(Math.abs(measurements.stature.valueMm - truth.stature.valueMm)).toBeLessThan(8);
});
