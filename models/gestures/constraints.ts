// What a hand can do. Planar fingers need no rule: hand.ts bends all three knuckles about one axis.
import { FINGERS } from '../body/skeleton.ts';
import { clamp } from '../math/scalar.ts';
import { type AnglesDeg, AT_EASE, anglesFrom, JOINT_RANGES_DEG } from './joints.ts';

/** The last knuckle bends this share of the middle one's angle. */
export const TIP_SHARE = 2 / 3;
/** How much further a base knuckle can bend than its neighbour: index and middle, middle and ring, ring and little. */
const NEIGHBOUR_GAPS_DEG = [70, 60, 55];

const BASES = FINGERS.map((finger) => `${finger}Base` as const);
const SPREADS = FINGERS.map((finger) => `${finger}Spread` as const);

/** The nearest angles that a hand can take. Joints that are not given are at ease. */
export function constrain(asked: Partial<AnglesDeg>): AnglesDeg {
  const angles = anglesFrom((name) => {
    const range = JOINT_RANGES_DEG[name];
    return clamp(asked[name] ?? AT_EASE[name], range[0], range[1]);
  });
  const holdBack = (finger: number, neighbour: number): void => {
    const gapDeg = NEIGHBOUR_GAPS_DEG[Math.min(finger, neighbour)];
    angles[BASES[finger]] = Math.min(angles[BASES[finger]], angles[BASES[neighbour]] + gapDeg);
  };
  for (let finger = 1; finger < 4; finger++) holdBack(finger, finger - 1);
  for (let finger = 2; finger >= 0; finger--) holdBack(finger, finger + 1);

  SPREADS.forEach((name, finger) => {
    const widestDeg = JOINT_RANGES_DEG[name][1] * (1 - angles[BASES[finger]] / JOINT_RANGES_DEG[BASES[finger]][1]);
    angles[name] = clamp(angles[name], -widestDeg, widestDeg);
  });
  // No finger swings across the next.
  angles.ringSpread = Math.min(angles.ringSpread, angles.pinkySpread);
  angles.middleSpread = clamp(angles.middleSpread, -angles.ringSpread, angles.indexSpread);
  return angles;
}
