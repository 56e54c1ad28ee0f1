import { FINGERS } from '../body/skeleton.ts';
import type { AnglesDeg } from './joints.ts';

type FingerDeg = [base: number, middle: number, spread: number];
type ThumbDeg = [spread: number, across: number, base: number, tip: number];

function shapeOf(
  [thumbSpread, thumbAcross, thumbBase, thumbTip]: ThumbDeg,
  ...fingers: FingerDeg[]
): Partial<AnglesDeg> {
  const shape: Partial<AnglesDeg> = { thumbSpread, thumbAcross, thumbBase, thumbTip };
  FINGERS.forEach((finger, index) => {
    [shape[`${finger}Base`], shape[`${finger}Middle`], shape[`${finger}Spread`]] =
      fingers[index] ?? fingers[fingers.length - 1];
  });
  return shape;
}

const CLOSED: FingerDeg = [82, 100, 0];
const TUCKED: ThumbDeg = [42, 62, 45, 40];

/** From the index finger to the little one; the last that is given stands for the rest. */
export const HAND_SHAPES = {
  relaxed: shapeOf([35, 35, 10, 10], [15, 20, 2], [18, 24, 0], [20, 27, 2], [22, 30, 5]),
  flat: shapeOf([22, 15, 8, 0], [0, 0, 0]),
  open: shapeOf([52, 12, 0, 0], [3, 5, 10], [3, 5, 1], [3, 5, 8], [3, 5, 19]),
  cupped: shapeOf([30, 25, 10, 5], [45, 45, 0]),
  fist: shapeOf(TUCKED, CLOSED),
  point: shapeOf(TUCKED, [4, 0, 0], [70, 100, 0], CLOSED),
  'thumb up': shapeOf([68, 8, -8, -15], CLOSED),
  pinch: shapeOf([45, 55, 15, 20], [48, 50, 0], [25, 30, 0], [18, 25, 3], [12, 20, 10]),
  'two fingers': shapeOf(TUCKED, [0, 0, 14], [8, 0, -3], [65, 100, 4], [65, 100, 4]),
} satisfies Record<string, Partial<AnglesDeg>>;
