// Ways of standing that a scan must notice.

import type { Vector3 } from 'three';
import { type Body, jointAt } from '../../../models/body/body.ts';
import { about, type Pose, setRotation } from '../../../models/body/pose.ts';
import { jointIndex, SIDE_SIGN, SIDES } from '../../../models/body/skeleton.ts';
import { armDirection } from '../../../models/body/standard-pose.ts';
import { FORWARD, LEFT } from '../../../models/math/axes.ts';

export type Posture = 'arms-behind' | 'seated';

/** Changes `pose` in place. */
export function takePosture(body: Pick<Body, 'jointsM'>, pose: Pose, posture: Posture): void {
  for (const side of SIDES) {
    const sign = SIDE_SIGN[side];
    const set = (joint: string, axis: Vector3, angleRad: number): void =>
      setRotation(pose, jointIndex(`${side}_${joint}`), about(axis, angleRad));
    if (posture === 'arms-behind') {
      setRotation(pose, jointIndex(`${side}_shoulder`), about(LEFT, 0.55).multiply(about(FORWARD, -sign * 0.5)));
      set('upperarm_twist', armDirection(side), sign * 1.3);
      set('elbow', armDirection(side).cross(FORWARD), 1.2);
    } else {
      set('hip', LEFT, -Math.PI / 2);
      set('knee', LEFT, Math.PI / 2);
      set('ankle', LEFT, 0);
    }
  }
  if (posture === 'seated') pose.rootShiftM[1] = jointAt(body, 'l_knee').y - jointAt(body, 'l_hip').y;
}
