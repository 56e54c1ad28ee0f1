import { jointAt } from '../body/body.ts';
import type { Motion, Subject } from './motion.ts';
import { steppingPose } from './stepping.ts';

export const MOTION_NAMES = ['walk'] as const;
export type MotionName = (typeof MOTION_NAMES)[number];

export function motionNamed({ body }: Subject, _name: MotionName): Motion {
  const placeAt = (timeS: number) => ({ xM: 0, zM: 1.2 * jointAt(body, 'l_hip').y * timeS, headingRad: 0 });
  const style = { cycleS: 1.15, armSpreadRad: 0.25, stance: 0.8 };
  return { durationS: 1.15, isLoop: true, placeAt, poseAt: (timeS) => steppingPose(body, placeAt, timeS, style) };
}
