import { calibrate } from '../../calibration/calibration.ts';
import { RoomKeeper } from '../../server/sensors/room-keeper.ts';
import { meanOf, room, UNIT_LENS } from './rooms.ts';

/** A calibrated `RoomKeeper` on a simulated clock. */
export function keptRoom(base = {}) {
  const identity = { name: '', lens: base.lens ?? UNIT_LENS, isOwnLens: true };
  const keeper = new RoomKeeper();
  keeper.use(calibrate({ ...identity, depthOffsetMm: 0, emptyRoomMm: meanOf(room(base)) }));
  let timeS = 0;
  /** Shows the room with `change` until `isOver`, and returns how long that took, or Infinity after `mostS`. */
  function watch(change, mostS, isOver = () => false) {
    const nextFrame = room({ ...base, seed: 2 + timeS, ...change });
    for (let passedS = 0.5; passedS <= mostS; passedS += 0.5) {
      timeS += 0.5;
      keeper.add({ timeS, depthMm: nextFrame(), skeletons: [] }, identity, true);
      if (isOver()) return passedS;
    }
    return Infinity;
  }
  return { keeper, watch };
}
