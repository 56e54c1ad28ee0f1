// Someone seated fits as a short, odd person. Their shins give them away, by being well ahead of their chest.
import { Vector2 } from 'three';
import { CLOUD_STRIDE, type View } from '../view.ts';

/** As shares of the height of the head. */
const [SHINS, CHEST] = [
  [0.08, 0.3],
  [0.6, 0.8],
];
const AHEAD_M = 0.22;
/** Seen from behind, a rucksack is as far from the shins. */
const FROM_BEHIND = -0.7;

export function isSeated({ cloud }: View, topM: number): boolean {
  const [shinsM, chestM] = [SHINS, CHEST].map(([low, high]) => {
    const [sumM, pointM] = [new Vector2(), new Vector2()];
    let count = 0;
    for (let at = 0; at < cloud.length; at += CLOUD_STRIDE) {
      if (cloud[at + 1] < low * topM || cloud[at + 1] > high * topM) continue;
      sumM.add(pointM.set(cloud[at], cloud[at + 2]));
      count++;
    }
    return sumM.divideScalar(count);
  });
  const apartM = shinsM.sub(chestM);
  return apartM.length() > AHEAD_M && apartM.y / apartM.length() > FROM_BEHIND;
}
