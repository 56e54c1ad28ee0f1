import { type Pose, restPose } from '../body/pose.ts';
import { JOINT_COUNT } from '../body/skeleton.ts';
import { clamp, lerp } from '../math/scalar.ts';
import { blendPoses } from './blend.ts';
import type { Motion, Place } from './motion.ts';

export interface Sample {
  pose: Pose;
  place: Place;
}

/** Close enough that a foot between two samples strays by under a millimetre. */
export const SAMPLES_PER_S = 120;
const ROTATION_SIZE = 4 * JOINT_COUNT;
/** The root's shift, then the place's x, z and heading. */
const TRAVEL_SIZE = 6;
const PLACE_Z = 4;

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
  // Packed, since a ten-minute clip has 72,000 samples. Only travel grows large enough to need doubles.
  const rotations = new Float32Array(ROTATION_SIZE * (last + 1));
  const travels = new Float64Array(TRAVEL_SIZE * (last + 1));
  for (let at = 0; at <= last; at++) {
    const { pose, place } = advance((at * durationS) / last, durationS / last);
    rotations.set(pose.rotations, ROTATION_SIZE * at);
    travels.set([...pose.rootShiftM, place.xM, place.zM, place.headingRad], TRAVEL_SIZE * at);
  }
  const lapM = travels[TRAVEL_SIZE * last + PLACE_Z] - travels[PLACE_Z];
  const locate = (timeS: number) => {
    const laps = isLoop ? Math.floor(timeS / durationS) : 0;
    const at = clamp(timeS / durationS - laps, 0, 1) * last;
    const before = Math.min(Math.floor(at), last - 1);
    const share = at - before;
    const [x, y, z, xM, zM, headingRad] = Array.from({ length: TRAVEL_SIZE }, (_, part) =>
      lerp(travels[TRAVEL_SIZE * before + part], travels[TRAVEL_SIZE * (before + 1) + part], share),
    );
    return { before, share, rootShiftM: [x, y, z + laps * lapM], place: { xM, zM: zM + laps * lapM, headingRad } };
  };
  const [from, to] = [restPose(), restPose()];
  return {
    durationS,
    isLoop,
    poseAt(timeS) {
      const { before, share, rootShiftM } = locate(timeS);
      from.rotations.set(rotations.subarray(ROTATION_SIZE * before, ROTATION_SIZE * (before + 1)));
      to.rotations.set(rotations.subarray(ROTATION_SIZE * (before + 1), ROTATION_SIZE * (before + 2)));
      const pose = blendPoses(from, to, share);
      pose.rootShiftM.set(rootShiftM);
      return pose;
    },
    placeAt: (timeS) => locate(timeS).place,
  };
}
