import { Camera, METRES_PER_MM } from '../../calibration/camera.ts';
import { withoutOffset } from '../../calibration/depth-offset.ts';
import { findFloor } from '../../calibration/floor.ts';
import type { Zone } from '../../calibration/zone.ts';
import { clamp } from '../../models/math/scalar.ts';
import type { Setup } from '../sensors/frame-source.ts';

export interface Room {
  camera: Camera;
  /** Anything lower is floor. */
  floorClearanceM: number;
  emptyMm?: Float32Array;
  /** Without one, anyone in the middle of the picture will do. */
  zone?: Zone;
}

const CLEARANCE_RANGE_M = [0.01, 0.035] as const;
const CLEARANCE_ROUGHNESSES = 4;

/** With neither a mount nor an empty room, the floor is found in `depthMm`, which has had its offset taken off. */
export function roomOf({ lens, mount, emptyRoomMm, depthOffsetMm, zone }: Setup, depthMm: Float32Array): Room {
  const emptyMm = emptyRoomMm && withoutOffset(emptyRoomMm, depthOffsetMm);
  if (mount)
    return { camera: new Camera(lens, mount), floorClearanceM: CLEARANCE_RANGE_M[emptyMm ? 0 : 1], emptyMm, zone };
  const floor = findFloor(lens, emptyMm ?? depthMm);
  const floorClearanceM = clamp(CLEARANCE_ROUGHNESSES * floor.roughnessMm * METRES_PER_MM, ...CLEARANCE_RANGE_M);
  return { camera: new Camera(lens, floor), floorClearanceM, emptyMm, zone };
}
