// Puts what the sensor saw during a calibration together, and judges it.
import { Camera, type Mount } from './camera.ts';
import { fitBall, withoutOffset } from './depth-offset.ts';
import { findFloor } from './floor.ts';
import type { Lens } from './lens.ts';
import { findZone, isZoneClear, tallestSeenM, USUAL_ZONE, type Zone } from './zone.ts';

export type Grade = 'good' | 'fair' | 'poor';

export interface Check {
  name: 'Floor' | 'Empty room' | 'Scan zone' | 'Head to toe' | 'Lens' | 'Depth bias';
  grade: Grade;
  /** What was found and, unless it is good, what to do about it. */
  finding: string;
}

export interface Calibration {
  lens: Lens;
  /** False while the lens is only typical of its model. */
  isOwnLens: boolean;
  mount: Mount;
  zone?: Zone;
  /** Absent until it has been measured. */
  depthOffsetMm?: number;
  /** Raw, as the sensor read it. */
  emptyRoomMm: Uint16Array;
  checks: Check[];
}

/** Pictures are raw means of several frames. Without a picture for it, the zone or the offset stays as given. */
export interface Survey extends Pick<Calibration, 'lens' | 'isOwnLens' | 'zone' | 'depthOffsetMm'> {
  emptyRoomMm: ArrayLike<number>;
  onMarkMm?: ArrayLike<number>;
  ball?: { depthMm: ArrayLike<number>; girthMm: number };
}

export const verdictOf = (checks: Check[]): Grade =>
  (['poor', 'fair'] as const).find((grade) => checks.some((check) => check.grade === grade)) ?? 'good';

const check = (name: Check['name'], isGood: boolean, isFair: boolean, found: string, advice: string): Check => ({
  name,
  grade: isGood ? 'good' : isFair ? 'fair' : 'poor',
  finding: isGood ? found : `${found} ${advice}`,
});

export function calibrate(survey: Survey): Calibration {
  const { lens, isOwnLens, ball, onMarkMm } = survey;
  const depthOffsetMm = ball
    ? fitBall(lens, survey.emptyRoomMm, ball.depthMm, ball.girthMm).depthOffsetMm
    : survey.depthOffsetMm;
  const roomMm = withoutOffset(survey.emptyRoomMm, depthOffsetMm);
  const { roughnessMm, shareOfView, ...mount } = findFloor(lens, roomMm);
  const camera = new Camera(lens, mount);
  const zone = onMarkMm ? findZone(camera, roomMm, withoutOffset(onMarkMm, depthOffsetMm)) : survey.zone;
  const mark = zone ?? USUAL_ZONE;
  const distanceM = Math.hypot(mark.xM, mark.zM);
  const tallestM = tallestSeenM(camera, mark);
  const isClear = isZoneClear(camera, roomMm, mark);
  const checks = [
    check(
      'Floor',
      roughnessMm < 5 && shareOfView > 0.06,
      roughnessMm < 11,
      `It fills ${Math.round(100 * shareOfView)}% of the picture and is flat to ${roughnessMm.toFixed(1)} mm.`,
      'Show the sensor more floor, and cover a shiny one with a matt mat.',
    ),
    check(
      'Empty room',
      isClear,
      false,
      isClear ? 'Nothing stands in the way.' : 'Something stands in the scan zone or in front of it.',
      'Clear it and start again.',
    ),
    check(
      'Scan zone',
      distanceM > 1.8 && distanceM < 2.9,
      distanceM > 1.4 && distanceM < 3.4,
      `The mark is ${distanceM.toFixed(2)} m from the sensor.`,
      'About 2.3 m is best.',
    ),
    check(
      'Head to toe',
      tallestM >= 2,
      tallestM >= 1.7,
      tallestM > 0
        ? `People up to ${tallestM.toFixed(2)} m fit in the picture.`
        : 'Feet on the mark are out of the picture.',
      `Tilt the sensor ${tallestM > 0 ? 'up' : 'down'}, or move the mark back.`,
    ),
    check(
      'Lens',
      isOwnLens,
      true,
      isOwnLens ? "This sensor's own values are known." : 'Typical values are in use.',
      "The sensor's own are learnt when it first tracks a whole person.",
    ),
    check(
      'Depth bias',
      depthOffsetMm !== undefined,
      true,
      depthOffsetMm === undefined
        ? 'Not measured.'
        : `The sensor reads ${Math.abs(depthOffsetMm).toFixed(1)} mm too ${depthOffsetMm < 0 ? 'near' : 'far'}, which is corrected.`,
      'A bias of 20 mm puts widths out by about 1%.',
    ),
  ];
  return {
    lens,
    isOwnLens,
    mount,
    zone,
    depthOffsetMm,
    emptyRoomMm: Uint16Array.from(survey.emptyRoomMm, Math.round),
    checks,
  };
}
