import type { Pose } from '../body/pose.ts';
import type { Motion } from './motion.ts';

/** A motion cut into frames, for a file. */
export interface Take {
  name: string;
  durationS: number;
  frameCount: number;
  frameS: number;
  /** Made one at a time, since a long clip's would fill hundreds of megabytes. */
  poses(): Iterable<Pose>;
}

/** The last frame falls on the very end, so a loop closes. */
export function takeOf(name: string, motion: Motion, framesPerS = 120, laps = 1): Take {
  const durationS = motion.durationS * (motion.isLoop ? laps : 1);
  const frameCount = 1 + Math.max(1, Math.round(durationS * framesPerS));
  const frameS = durationS / (frameCount - 1);
  return {
    name,
    durationS,
    frameCount,
    frameS,
    *poses() {
      for (let frame = 0; frame < frameCount; frame++) yield motion.poseAt(frame * frameS);
    },
  };
}
