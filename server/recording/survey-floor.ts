import { Backdrop } from '../../calibration/backdrop.ts';
import { withoutOffset } from '../../calibration/depth-offset.ts';
import { type Floor, findFloor } from '../../calibration/floor.ts';
import type { FrameSource } from '../sensors/frame-source.ts';

const MOST_FRAMES = 30;

/** From the empty room if the source has it. Otherwise frames are pooled, which sees round anyone who moves. */
export async function surveyFloor({ setup, frames, durationS = 1 }: FrameSource): Promise<Floor> {
  const floorIn = (depthMm: ArrayLike<number>): Floor =>
    findFloor(setup.lens, withoutOffset(depthMm, setup.depthOffsetMm ?? 0));
  if (setup.emptyRoomMm) return floorIn(setup.emptyRoomMm);
  const backdrop = new Backdrop(setup.lens.width * setup.lens.height);
  let count = 0;
  for await (const frame of frames((timeS) => timeS >= (count * durationS) / MOST_FRAMES)) {
    backdrop.add(frame.depthMm);
    if (++count === MOST_FRAMES) break;
  }
  return floorIn(backdrop.depthMm);
}
