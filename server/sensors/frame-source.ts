import { setTimeout as sleep } from 'node:timers/promises';
import type { Mount } from '../../calibration/camera.ts';
import type { Lens } from '../../calibration/lens.ts';
import type { Zone } from '../../calibration/zone.ts';
import type { Answers } from '../../models/body/answers.ts';
import type { TrackedSkeleton } from '../../models/motion/kinect-skeleton.ts';

export interface Frame {
  /** Since the source began. Stills count one second each. */
  timeS: number;
  /** Row by row, along the sensor's axis; 0 is no reading. */
  depthMm: Uint16Array;
  /** Empty when the sensor has no tracker, or it sees nobody. */
  skeletons: TrackedSkeleton[];
}

/** What is known before the first frame. */
export interface Setup {
  lens: Lens;
  /** True when any time and any turn may lie between two frames. */
  isStills: boolean;
  mount?: Mount;
  /** Where shoppers stand, in room space. Anyone further than `radiusM` from it is ignored. */
  zone?: Zone;
  /** How much too far the sensor reads. Frames and the empty room are raw; the scan subtracts it. */
  depthOffsetMm?: number;
  emptyRoomMm?: Uint16Array;
  answers?: Answers;
}

/** What a calibration file holds. */
export type Placement = Pick<Setup, 'mount' | 'zone' | 'depthOffsetMm'>;

/** A live sensor, a recording or the simulator. */
export interface FrameSource {
  setup: Setup;
  /** Absent when live. */
  durationS?: number;
  /** As fast as they can be had. Frames that `isWanted` refuses are skipped, if possible before they are decoded. */
  frames(isWanted?: (timeS: number) => boolean): AsyncIterable<Frame>;
  close(): Promise<void>;
}

const LONGEST_WAIT_MS = 1000;

/** Holds each frame back until its time has come, but cuts a long gap short. */
export async function* inRealTime(frames: AsyncIterable<Frame>): AsyncIterable<Frame> {
  let startMs = Infinity;
  for await (const frame of frames) {
    const latestMs = performance.now() + (startMs === Infinity ? 0 : LONGEST_WAIT_MS);
    startMs = Math.min(startMs, latestMs - 1000 * frame.timeS);
    await sleep(Math.max(0, startMs + 1000 * frame.timeS - performance.now()));
    yield frame;
  }
}
