import { expect, test } from 'vitest';
import { resizeLens } from '../../calibration/lens.ts';
import { keptRoom } from '../support/kept-room.ts';
import { MOUNT, pillar, UNIT_LENS } from '../support/rooms.ts';

const lens = resizeLens(UNIT_LENS, 0.5);
const shopper = [pillar(0, -2.3)];

test.each(['pitchDownDeg', 'rollDeg'])(
  'a knock of 0.5° in %s pauses within 5 s, and is corrected once the zone is clear',
  (axis) => {
    const { keeper, watch } = keptRoom({ lens });
    const mount = { ...MOUNT, [axis]: MOUNT[axis] + 0.5 };
    expect(watch({ mount, things: shopper }, 5, () => keeper.hasMoved)).toBeLessThan(5);
    expect(watch({ mount, things: shopper }, 8, () => !keeper.hasMoved)).toBe(Infinity);
    expect(watch({ mount }, 8, () => !keeper.hasMoved)).toBeLessThan(8);
    expect(Math.abs(keeper.calibration.mount[axis] - mount[axis])).toBeLessThan(0.05);
  },
);

test.each([6, 20, -8])('after a blow of %d° scanning stays paused, until the sensor is put back', (blowDeg) => {
  const { keeper, watch } = keptRoom({ lens });
  watch({ mount: { ...MOUNT, pitchDownDeg: MOUNT.pitchDownDeg + blowDeg } }, 10);
  expect(keeper.hasMoved).toBe(true);
  expect(watch({}, 5, () => !keeper.hasMoved)).toBeLessThan(5);
});

test('a crowd, or someone at the screen, is no knock and no drift', () => {
  const { keeper, watch } = keptRoom({ lens });
  const crowd = [-1.2, -0.6, 0, 0.7, 1.3].map((xM, index) => pillar(xM, -2.3 - 0.4 * (index % 2)));
  for (const things of [crowd, [pillar(0, -0.8)], [pillar(0.1, -1.6, 1.9, 0.3)], [pillar(0, -0.4)]])
    expect(watch({ things }, 4, () => keeper.hasMoved || keeper.driftMm !== 0)).toBe(Infinity);
});

test.each([3.8, 6])('depth that drifts while the sensor warms up is corrected against a room %d m deep', (wallM) => {
  const { keeper, watch } = keptRoom({ lens, wallM });
  for (const offsetMm of [3, 6, 11, 20]) {
    expect(watch({ offsetMm, things: offsetMm === 20 ? shopper : [] }, 4, () => keeper.hasMoved)).toBe(Infinity);
    expect(Math.abs(keeper.depthOffsetMm - offsetMm)).toBeLessThanOrEqual(2);
  }
});
