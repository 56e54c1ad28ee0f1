// What someone stands in, when they have not said. Toes are lower than any shoe, and heels steepen the instep.
import type { Answers } from '../../../models/body/answers.ts';
import { jointAt } from '../../../models/body/body.ts';
import { posedJoints } from '../../../models/body/pose.ts';
import { SIDES } from '../../../models/body/skeleton.ts';
import { quantile } from '../../../models/math/scalar.ts';
import type { Bundle, Keyframe } from '../fit/bundle.ts';
import { CLOUD_STRIDE } from '../view.ts';

/** `along` runs from the ankle (0) to the ball (1). `highest` is for a bare foot, as a share of the skull base's height. */
const [INSTEP, BALL, TOES] = [
  { along: 0.5, highest: 0.061 },
  { along: 1, highest: 0.0262 },
  { along: 1.25, highest: 0.0195 },
];
/** Under a steep instep, a ball this low has no thick sole beneath it. */
const FLAT_BALL = 0.028;
/** Someone dressed for measuring is likely barefoot, and a foot seen only from the front is hard to place. */
const CAUTION = 1.4;
const WITHIN_M = 0.03;
const BELOW_M = 0.2;

function footHeight(bundle: Bundle, keyframes: Keyframe[], along: number): number {
  const { body } = bundle.rest;
  const heightsM: number[] = [];
  for (const keyframe of keyframes) {
    const posed = { ...body, jointsM: posedJoints(body.jointsM, bundle.place(keyframe).transforms) };
    const { cloud } = keyframe.view;
    for (const side of SIDES) {
      const { x, z } = jointAt(posed, `${side}_ankle`).lerp(jointAt(posed, `${side}_metatarsal`), along);
      for (let at = 0; at < cloud.length; at += CLOUD_STRIDE)
        if (cloud[at + 1] < BELOW_M && Math.hypot(cloud[at] - x, cloud[at + 2] - z) < WITHIN_M)
          heightsM.push(cloud[at + 1]);
    }
  }
  // Bare toes may be lost in the floor altogether.
  return heightsM.length < keyframes.length / 2 ? 0 : quantile(heightsM, 0.5) / jointAt(body, 'skullbase').y;
}

export function shoesSeen(
  bundle: Bundle,
  keyframes: Keyframe[],
  { clothing, frontOnly }: Answers,
): NonNullable<Answers['shoes']> {
  const caution = clothing === 'fitted' || frontOnly ? CAUTION : 1;
  const [instep, ball, toes] = [INSTEP, BALL, TOES].map(({ along }) => footHeight(bundle, keyframes, along) / caution);
  if (instep > INSTEP.highest && ball < FLAT_BALL) return 'heels';
  return ball > BALL.highest || toes > TOES.highest ? 'flat' : 'none';
}
