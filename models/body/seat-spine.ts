// The spine runs close under the back, so a very thin trunk can leave it outside.
import { clamp, lerp } from '../math/scalar.ts';
import type { Body, Rig } from './body.ts';
import { jointIndex } from './skeleton.ts';

const SPINE = ['vl5', 'vl3', 'vl1', 'vt10', 'vt6'].map(jointIndex);
/** As a share of the trunk's depth. */
const LEAST_COVER = 0.1;

/** Where the skin crosses the midplane: a y and a z for each end of each piece of the line. */
function profileOf(positionsM: Float32Array, { triangles }: Rig): number[] {
  const ends: number[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const isLeft = positionsM[3 * triangles[at]] > 0;
    if (isLeft === positionsM[3 * triangles[at + 1]] > 0 && isLeft === positionsM[3 * triangles[at + 2]] > 0) continue;
    for (let corner = 0; corner < 3; corner++) {
      const [from, to] = [3 * triangles[at + corner], 3 * triangles[at + ((corner + 1) % 3)]];
      if (positionsM[from] > 0 === positionsM[to] > 0) continue;
      const share = positionsM[from] / (positionsM[from] - positionsM[to]);
      ends.push(
        lerp(positionsM[from + 1], positionsM[to + 1], share),
        lerp(positionsM[from + 2], positionsM[to + 2], share),
      );
    }
  }
  return ends;
}

/** Moves the spine's joints in place. No measurement depends on them. */
export function seatSpine({ positionsM, jointsM }: Body, rig: Rig): void {
  const ends = profileOf(positionsM, rig);
  for (const joint of SPINE) {
    const heightM = jointsM[3 * joint + 1];
    let [backM, frontM] = [Infinity, -Infinity];
    for (let at = 0; at < ends.length; at += 4) {
      const share = (heightM - ends[at]) / (ends[at + 2] - ends[at]);
      if (!(share >= 0 && share <= 1)) continue;
      const depthM = lerp(ends[at + 1], ends[at + 3], share);
      [backM, frontM] = [Math.min(backM, depthM), Math.max(frontM, depthM)];
    }
    if (frontM > backM)
      jointsM[3 * joint + 2] = clamp(jointsM[3 * joint + 2], lerp(backM, frontM, LEAST_COVER), frontM);
  }
}
