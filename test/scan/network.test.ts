import { expect, test } from 'vitest';
import { quantile, wrapAngle } from '../../models/math/scalar.ts';
import { loadNetwork, useBackend } from '../../server/scan/guess/load-network.ts';
import { Watcher } from '../../server/scan/watcher.ts';
import { simulate } from '../../server/sensors/simulator/simulator.ts';

test.each([
  [41, 10],
  [42, 40],
])('the network tells heading and arms from one frame (seed %i, arms at %i°)', async (seed, armSpreadDeg) => {
  const network = await loadNetwork();
  const { setup, truth, frames } = simulate({ seed, stills: 12, armSpreadDeg, clothing: 'street' });
  const watcher = new Watcher(setup);
  const [missesRad, spreadsRad] = [[], []];
  for await (const frame of frames()) {
    const { headings, armSpreadRad } = network(watcher.look(frame));
    missesRad.push(Math.abs(wrapAngle(headings[0].headingRad - truth.headingRadAt(frame.timeS))));
    spreadsRad.push(armSpreadRad);
  }
  expect(quantile(missesRad, 0.9)).toBeLessThan(0.3);
  expect(Math.abs((quantile(spreadsRad, 0.5) * 180) / Math.PI - armSpreadDeg)).toBeLessThan(8);
});

test('an unknown backend is refused by name', async () => {
  await expect(useBackend('gpu')).rejects.toThrow(/"gpu", but must be wasm, node or off/);
});
