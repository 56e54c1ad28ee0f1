import { Backdrop } from '../../calibration/backdrop.ts';
import { withoutOffset } from '../../calibration/depth-offset.ts';
import { type Floor, findFloor } from '../../calibration/floor.ts';
import type { FrameSource } from '../sensors/frame-source.ts';

const MOST_FRAMES = 30;

/** The empty room if the recording has it. Otherwise frames are pooled, which sees round anyone who moves. */
export async function surveyRoom(source: FrameSource): Promise<ArrayLike<number>> {
  const { setup, durationS = 1 } = source;
  if (setup.emptyRoomMm) return setup.emptyRoomMm;
  const backdrop = new Backdrop(setup.lens.width * setup.lens.height);
  let count = 0;
  for await (const frame of source.frames((timeS) => timeS >= (count * durationS) / MOST_FRAMES)) {
    backdrop.add(frame.depthMm);
    if (++count === MOST_FRAMES) break;
  }
  return backdrop.depthMm;
}

export const surveyFloor = async (source: FrameSource): Promise<Floor> =>
  findFloor(source.setup.lens, withoutOffset(await surveyRoom(source), source.setup.depthOffsetMm));
