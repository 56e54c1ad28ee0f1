// The scan zone: the patch of floor where shoppers stand.
import { Vector3 } from 'three';
import { InputError } from '../models/input-error.ts';
import { quantile } from '../models/math/scalar.ts';
import type { Camera } from './camera.ts';

export interface Zone {
  xM: number;
  zM: number;
  radiusM: number;
}

export const USUAL_ZONE: Zone = { xM: 0, zM: -2.3, radiusM: 0.8 };

const BODY_HEIGHTS_M = [0.2, 2] as const;
const STRIDE = 5;
/** Less than a small child shows, and more than stray pixels do. */
const LEAST_AREA_M2 = 0.03;
const NEARER_THAN_ROOM_MM = 100;
/** The sensor sees a person's front, which is this far ahead of where they stand. */
const HALF_DEPTH_M = 0.1;

/** The points at body height that `isWanted` takes, or none if they are too few to be anything. */
function standing(camera: Camera, depthMm: ArrayLike<number>, isWanted: (point: Vector3, pixel: number) => boolean) {
  const points: Vector3[] = [];
  const point = new Vector3();
  let areaM2 = 0;
  for (let pixel = 0; pixel < depthMm.length; pixel += STRIDE) {
    camera.pointAt(pixel, depthMm[pixel], point);
    if (!(depthMm[pixel] > 0 && point.y > BODY_HEIGHTS_M[0] && point.y < BODY_HEIGHTS_M[1] && isWanted(point, pixel)))
      continue;
    points.push(point.clone());
    areaM2 += (STRIDE * (depthMm[pixel] / 1000) ** 2) / (camera.lens.fx * camera.lens.fy);
  }
  return areaM2 < LEAST_AREA_M2 ? [] : points;
}

/** True when nothing stands in the zone, or between it and the sensor. */
export const isZoneClear = (camera: Camera, depthMm: ArrayLike<number>, { xM, zM, radiusM }: Zone): boolean =>
  standing(
    camera,
    depthMm,
    ({ x, z }) => z > zM - radiusM / 2 && Math.abs(x - (xM * z) / zM) < (0.75 * radiusM * z) / zM,
  ).length === 0;

/** The zone round the one person who has stepped into the empty room. */
export function findZone(camera: Camera, emptyRoomMm: ArrayLike<number>, depthMm: ArrayLike<number>): Zone {
  const points = standing(
    camera,
    depthMm,
    (_, pixel) => emptyRoomMm[pixel] === 0 || depthMm[pixel] < emptyRoomMm[pixel] - NEARER_THAN_ROOM_MM,
  );
  if (points.length === 0) throw new InputError('Nobody was seen. Stand on the mark until the countdown has ended.');
  const middleOf = (axis: 'x' | 'z'): number =>
    quantile(
      points.map((point) => point[axis]),
      0.5,
    );
  const zone = { ...USUAL_ZONE, xM: middleOf('x'), zM: middleOf('z') - HALF_DEPTH_M };
  if (points.filter(({ x, z }) => Math.hypot(x - zone.xM, z - zone.zM) < zone.radiusM).length < 0.7 * points.length)
    throw new InputError('More than one person was seen. Only one may stand in view for this step.');
  return zone;
}

/** The tallest person on the mark who is wholly in the picture, or 0 when nobody's feet are. */
export function tallestSeenM(camera: Camera, { xM, zM }: Zone): number {
  const isSeen = (yM: number, forwardM: number): boolean => {
    camera.project(xM, yM, zM + forwardM);
    return (
      camera.row >= 0 && camera.row < camera.lens.height && camera.column >= 0 && camera.column < camera.lens.width
    );
  };
  let tallestCm = 0;
  if (isSeen(0, 2 * HALF_DEPTH_M)) while (tallestCm < 230 && isSeen((tallestCm + 1) / 100, HALF_DEPTH_M)) tallestCm++;
  return tallestCm / 100;
}
