import { Backdrop } from '../../calibration/backdrop.ts';
import { type Floor, findFloor } from '../../calibration/floor.ts';
import type { FrameSource } from '../sensors/frame-source.ts';

const MOST_FRAMES = 30;

/** From the empty room if the source has it. Otherwise frames are pooled, which sees round anyone who moves. */
export async function surveyFloor({ setup, frames, durationS = 1 }: FrameSource): Promise<Floor> {
  if (setup.emptyRoomMm) return findFloor(setup.lens, setup.emptyRoomMm);
  const backdrop = new Backdrop(setup.lens.width * setup.lens.height);
  let count = 0;
  for await (const frame of frames((timeS) => timeS >= (count * durationS) / MOST_FRAMES)) {
    backdrop.add(frame.depthMm);
    if (++count === MOST_FRAMES) break;
  }
  return findFloor(setup.lens, backdrop.depthMm);
}
