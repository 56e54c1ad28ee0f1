import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrate, verdictOf } from '../../calibration/calibration.ts';
import { fitBall } from '../../calibration/depth-offset.ts';
import { recoverLens } from '../../calibration/recover-lens.ts';
import { seededRandom } from '../../models/math/random.ts';
import { kinect2Body, scatteredSkeleton } from '../support/kinect2-bodies.ts';
import { BASKETBALL_GIRTH_MM, ballOnStool, MOUNT, meanOf, pillar, room, UNIT_LENS } from '../support/rooms.ts';

const lens = UNIT_LENS;
const emptyRoomMm = meanOf(room());
const gradeOf = (calibration, name) => calibration.checks.find((check) => check.name === name).grade;

test('a whole calibration finds the mount, the mark and a depth offset of 20 mm', () => {
  const seen = (things) => meanOf(room({ offsetMm: 20, things }));
  const { mount, zone, depthOffsetMm, checks } = calibrate({
    lens,
    isOwnLens: true,
    emptyRoomMm: seen([]),
    onMarkMm: seen([pillar(0.3, -2.4, 1.75, 0.12)]),
    ball: { depthMm: seen(ballOnStool()), girthMm: BASKETBALL_GIRTH_MM },
  });
  expect(Math.abs(depthOffsetMm - 20)).toBeLessThan(2);
  expect(Math.abs(mount.heightM - MOUNT.heightM)).toBeLessThan(0.003);
  expect(Math.abs(mount.pitchDownDeg - MOUNT.pitchDownDeg)).toBeLessThan(0.15);
  expect(Math.hypot(zone.xM - 0.3, zone.zM + 2.4)).toBeLessThan(0.05);
  expect(verdictOf(checks)).toBe('good');
});

test('a room with something in the zone, or a sensor that cuts off heads, is judged poor', () => {
  const survey = (options) => calibrate({ lens, isOwnLens: true, emptyRoomMm: room(options)() });
  expect(gradeOf(survey({ things: [pillar(0.1, -2, 0.6)] }), 'Empty room')).toBe('poor');
  expect(gradeOf(survey({ things: [pillar(1.3, -2.6)] }), 'Empty room')).toBe('good');
  expect(gradeOf(survey({ mount: { ...MOUNT, pitchDownDeg: 24 } }), 'Head to toe')).toBe('poor');
});

test.each([
  ['nobody', [], /Nobody was seen/],
  ['two people', [pillar(-0.8, -2.3), pillar(0.8, -2.3)], /More than one/],
])('%s on the mark is refused', (_, things, message) => {
  expect(() => calibrate({ lens, isOwnLens: true, emptyRoomMm, onMarkMm: room({ things })() })).toThrow(message);
});

test.each([
  ['no ball', [], 750],
  ['a pillar', [pillar(0, -1.2, 1.5, 0.12)], 750],
  ['a ball of another size', ballOnStool(), 900],
])('%s gives no depth offset', (_, things, girthMm) => {
  expect(() => fitBall(lens, emptyRoomMm, meanOf(room({ things }), 3), girthMm)).toThrow(/No ball/);
});

test('any lens is recovered from its joints, though some cannot be mapped', () => {
  const near = (middle, reach) => fc.double({ min: middle - reach, max: middle + reach, noNaN: true });
  const lenses = fc.record({
    fx: near(365, 5),
    cx: near(255, 12),
    cy: near(206, 5),
    k1: near(0.09, 0.02),
    k2: near(-0.27, 0.04),
    k3: near(0.1, 0.03),
  });
  const random = seededRandom(1);
  fc.assert(
    fc.property(lenses, (truth) => {
      const joints = [1, 2, 3].flatMap(() => kinect2Body(scatteredSkeleton(random), truth).joints);
      const found = recoverLens([...joints, { ...joints[0], depthX: -Infinity, depthY: -Infinity }]);
      for (const key in truth) expect(found[key]).toBeCloseTo(truth[key], 3);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('joints that follow no lens, or lie in one place, give none', () => {
  const random = seededRandom(2);
  const { joints } = kinect2Body(scatteredSkeleton(random));
  expect(
    recoverLens(joints.map((joint) => ({ ...joint, depthX: joint.depthX + random.normal() / 512 }))),
  ).toBeUndefined();
  for (const joint of joints) expect(recoverLens(Array(50).fill(joint))).toBeUndefined();
});
