import type { Pose } from '../body/pose.ts';
import { clamp, lerp } from '../math/scalar.ts';
import { blendPoses } from './blend.ts';
import type { Motion, Place } from './motion.ts';

export interface Sample {
  pose: Pose;
  place: Place;
}

/** Close enough that a foot between two samples strays by under a millimetre. */
export const SAMPLES_PER_S = 120;

/**
 * Runs something that moves step by step once, and plays it back at any time.
 * A loop must end as it began, but for travel along Z.
 */
export function record(
  durationS: number,
  advance: (timeS: number, elapsedS: number) => Sample,
  isLoop = false,
): Motion & Required<Pick<Motion, 'placeAt'>> {
  // A loop is short and may be a run, so it is sampled twice as finely.
  const last = Math.max(1, Math.round(durationS * SAMPLES_PER_S * (isLoop ? 2 : 1)));
  const samples = Array.from({ length: last + 1 }, (_, at) => advance((at * durationS) / last, durationS / last));
  const lapM = samples[last].place.zM - samples[0].place.zM;
  const locate = (timeS: number) => {
    const laps = isLoop ? Math.floor(timeS / durationS) : 0;
    const at = clamp(timeS / durationS - laps, 0, 1) * last;
    const before = Math.min(Math.floor(at), last - 1);
    return { from: samples[before], to: samples[before + 1], share: at - before, travelM: laps * lapM };
  };
  return {
    durationS,
    isLoop,
    poseAt(timeS) {
      const { from, to, share, travelM } = locate(timeS);
      const pose = blendPoses(from.pose, to.pose, share);
      pose.rootShiftM[2] += travelM;
      return pose;
    },
    placeAt(timeS) {
      const { from, to, share, travelM } = locate(timeS);
      const between = (key: keyof Place): number => lerp(from.place[key], to.place[key], share);
      return { xM: between('xM'), zM: between('zM') + travelM, headingRad: between('headingRad') };
    },
  };
}
