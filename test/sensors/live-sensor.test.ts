import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { calibrate } from '../../calibration/calibration.ts';
import { seededRandom } from '../../models/math/random.ts';
import { LiveSensor } from '../../server/sensors/live/live-sensor.ts';
import { Station } from '../../server/sensors/station.ts';
import { scatteredSkeleton } from '../support/kinect2-bodies.ts';
import { meanOf, room, UNIT_LENS } from '../support/rooms.ts';
import { VirtualKinect } from '../support/virtual-kinect.ts';

const PATIENT = { timeout: 60_000 };
const someone = [scatteredSkeleton(seededRandom(1))];

function start(source = 'kinect') {
  const sensor = new LiveSensor(source);
  onTestFinished(() => sensor.close());
  return sensor;
}

test("a Kinect's depth and skeletons arrive whole, and its lens is learnt from them", async () => {
  const depthMm = room()();
  new VirtualKinect().play([{ depthMm, skeletons: someone }]);
  const station = new Station(start());
  expect(station.pause).toBe('no-sensor');
  const [frame] = await once(station, 'frame');
  expect(station.pause).toBeUndefined();
  expect(frame.depthMm.subarray(1).join()).toBe(depthMm.subarray(1).join());
  expect(frame.skeletons).toEqual(someone);
  await vi.waitUntil(() => station.identity.isOwnLens, PATIENT);
  for (const key of ['fx', 'cx', 'cy', 'k1', 'k2', 'k3'])
    expect(station.setup.lens[key]).toBeCloseTo(UNIT_LENS[key], 3);
});

test('another unit does not inherit the calibration', async () => {
  new VirtualKinect().showRoom({}, someone);
  const station = new Station(start());
  const lens = { ...UNIT_LENS, cx: UNIT_LENS.cx + 3 };
  station.keeper.use(calibrate({ lens, isOwnLens: true, emptyRoomMm: meanOf(room({ lens }), 2) }));
  await vi.waitUntil(() => station.pause === 'uncalibrated', PATIENT);
  expect(station.setup.mount).toBeUndefined();
});

test('a missing driver is named', async () => {
  new VirtualKinect().fail('no-driver');
  expect((await once(start(), 'down'))[0]).toMatch(/install the Kinect for Windows SDK 2\.0/);
});

test.each([
  ['silence', /No frames come/],
  ['repeat', /repeats one frame/],
])('%s is noticed within two seconds, and capture starts again', async (fault, message) => {
  const kinect = new VirtualKinect();
  // The watchdog's clock is ours, so that a busy machine cannot stretch the two seconds.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const sensor = start();
  await once(sensor, 'frame');
  kinect.fail(fault);
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const down = once(sensor, 'down');
  vi.advanceTimersByTime(1900);
  expect((await down)[0]).toMatch(message);
  kinect.fail(undefined);
  await once(sensor, 'frame');
});

test('a sensor that keeps dropping out is retried ever more slowly, and the operator is told', async () => {
  const kinect = new VirtualKinect();
  const station = new Station(start());
  const notices = [];
  station.on('notice', (text) => notices.push(text));
  for (let count = 0; count < 3; count++) {
    await vi.waitUntil(() => station.pause === undefined, PATIENT);
    kinect.fail('crash');
    await once(station, 'pause');
    kinect.fail(undefined);
  }
  expect(notices.flatMap((text) => text.match(/crashed\. Trying again in (.*) s/)?.[1] ?? [])).toEqual([
    '0.5',
    '1',
    '2',
  ]);
});

test('a bridge that does not exist is named', async () => {
  expect((await once(start('bridge:no-such-bridge --fast'), 'down'))[0]).toMatch(/no-such-bridge could not be started/);
});
