// Finds the one person in the scan zone, with or without a picture of the empty room.
import { Box3, Vector3 } from 'three';
import { type Camera, METRES_PER_MM } from '../../calibration/camera.ts';
import type { Room } from './room.ts';

/** A connected patch of surface that stands out from the room. */
export interface Blob {
  label: number;
  areaM2: number;
  centreM: Vector3;
  boundsM: Box3;
  /** Its bounds in the picture, inclusive. */
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Figure {
  trunk: Blob;
  /** The trunk, and limbs that the picture shows apart from it. */
  parts: Blob[];
  /** Someone else is within arm's reach. */
  isCrowded: boolean;
}

const SEARCHED = { halfWidthM: 1.7, nearM: 0.6, farM: 4.2, heightM: 2.5 };
const SAME_SURFACE_MM = 55;
/** Toes are closer to the floor behind them than a body is to a wall. */
const AHEAD_OF_ROOM_MM = { body: 45, toes: 18 };
export const TOES_M = 0.05;
const LEAST_BLOB = { areaM2: 0.0006, pixels: 6 };
/** The label of a pixel that stands out from the room, until its blob is known. */
const UNSORTED = -1;
const PERSON = {
  leastAreaM2: 0.1,
  mostAreaM2: 1.5,
  leastTopM: 0.85,
  mostTopM: 2.35,
  mostSpanM: 2,
};
const MOST_OFF_CENTRE_M = 1.1;
const SAME_BODY_M = 0.35;
const REACH_M = 0.85;

export const acrossFloorM = (a: Vector3, b: Vector3): number => Math.hypot(a.x - b.x, a.z - b.z);

function isPersonSized({ areaM2, boundsM }: Blob): boolean {
  const sizeM = boundsM.getSize(new Vector3());
  return (
    areaM2 > PERSON.leastAreaM2 &&
    areaM2 < PERSON.mostAreaM2 &&
    boundsM.max.y > PERSON.leastTopM &&
    boundsM.max.y < PERSON.mostTopM &&
    sizeM.y > 0.4 * boundsM.max.y &&
    Math.hypot(sizeM.x, sizeM.z) < PERSON.mostSpanM
  );
}

export class Segmenter {
  /** For the last frame: 0 for the room, otherwise each pixel's blob. */
  readonly labels: Int32Array;
  private readonly queue: Int32Array;

  constructor(pixelCount: number) {
    this.labels = new Int32Array(pixelCount);
    this.queue = new Int32Array(pixelCount);
  }

  /** Of several people, takes the one nearest to `expectedM`. */
  findFigure(room: Room, depthMm: Float32Array, expectedM: Vector3): Figure | undefined {
    const blobs = this.findBlobs(room, depthMm);
    const people = blobs
      .filter(isPersonSized)
      .sort((a, b) => acrossFloorM(a.centreM, expectedM) - acrossFloorM(b.centreM, expectedM));
    const { zone } = room;
    const trunk = people.find(({ centreM }) =>
      zone
        ? Math.hypot(centreM.x - zone.xM, centreM.z - zone.zM) < zone.radiusM
        : Math.abs(centreM.x) < MOST_OFF_CENTRE_M,
    );
    if (!trunk) return undefined;
    const near = blobs.filter((blob) => blob !== trunk && acrossFloorM(blob.centreM, trunk.centreM) < REACH_M);
    // An arm in front can cut a body into two halves that are each the size of a person.
    const isSomeone = (blob: Blob): boolean =>
      people.includes(blob) && acrossFloorM(blob.centreM, trunk.centreM) > SAME_BODY_M;
    const isLimb = (blob: Blob): boolean =>
      people.includes(blob)
        ? !isSomeone(blob)
        : blob.areaM2 < 0.5 * trunk.areaM2 && blob.boundsM.max.y < trunk.boundsM.max.y + 0.3;
    return { trunk, parts: [trunk, ...near.filter(isLimb)], isCrowded: near.some(isSomeone) };
  }

  private findBlobs(room: Room, depthMm: Float32Array): Blob[] {
    const { labels } = this;
    const { camera, emptyMm, floorClearanceM } = room;
    const { rays, mount } = camera;
    for (let pixel = 0; pixel < labels.length; pixel++) {
      const depthM = depthMm[pixel] * METRES_PER_MM;
      const heightM = mount.heightM + depthM * rays[3 * pixel + 1];
      const isInZone =
        depthM > SEARCHED.nearM &&
        depthM < SEARCHED.farM &&
        heightM > floorClearanceM &&
        heightM < SEARCHED.heightM &&
        Math.abs(depthM * rays[3 * pixel]) < SEARCHED.halfWidthM;
      const isRoom =
        emptyMm !== undefined &&
        emptyMm[pixel] > 0 &&
        emptyMm[pixel] - depthMm[pixel] < (heightM < TOES_M ? AHEAD_OF_ROOM_MM.toes : AHEAD_OF_ROOM_MM.body);
      labels[pixel] = isInZone && !isRoom ? UNSORTED : 0;
    }
    const blobs: Blob[] = [];
    for (let pixel = 0, label = 0; pixel < labels.length; pixel++) {
      if (labels[pixel] !== UNSORTED) continue;
      const blob = this.describe(camera, depthMm, ++label, this.flood(camera.lens.width, depthMm, pixel, label));
      if (blob) blobs.push(blob);
    }
    return blobs;
  }

  /** Labels all that joins `seed`, and leaves those pixels at the start of the queue. Returns how many. */
  private flood(width: number, depthMm: Float32Array, seed: number, label: number): number {
    const { labels, queue } = this;
    let count = 0;
    queue[count++] = seed;
    labels[seed] = label;
    for (let next = 0; next < count; next++) {
      const pixel = queue[next];
      for (let way = 0; way < 4; way++) {
        const other = way === 0 ? pixel + 1 : way === 1 ? pixel - 1 : way === 2 ? pixel + width : pixel - width;
        if (
          other < 0 ||
          other >= labels.length ||
          labels[other] !== UNSORTED ||
          Math.abs(depthMm[other] - depthMm[pixel]) > SAME_SURFACE_MM
        )
          continue;
        labels[other] = label;
        queue[count++] = other;
      }
    }
    return count;
  }

  private describe(camera: Camera, depthMm: Float32Array, label: number, count: number): Blob | undefined {
    const { width, fx, fy } = camera.lens;
    const areaM2 = (count * (depthMm[this.queue[count >> 1]] * METRES_PER_MM) ** 2) / (fx * fy);
    if (areaM2 < LEAST_BLOB.areaM2 || count < LEAST_BLOB.pixels) return undefined;
    const blob = {
      label,
      areaM2,
      centreM: new Vector3(),
      boundsM: new Box3(),
      left: width,
      right: 0,
      top: Infinity,
      bottom: 0,
    };
    const point = new Vector3();
    for (let index = 0; index < count; index++) {
      const pixel = this.queue[index];
      blob.centreM.add(camera.pointAt(pixel, depthMm[pixel], point));
      blob.boundsM.expandByPoint(point);
      blob.left = Math.min(blob.left, pixel % width);
      blob.right = Math.max(blob.right, pixel % width);
      blob.top = Math.min(blob.top, Math.floor(pixel / width));
      blob.bottom = Math.max(blob.bottom, Math.floor(pixel / width));
    }
    blob.centreM.divideScalar(count);
    return blob;
  }
}
