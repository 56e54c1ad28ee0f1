// What one frame says about the person: their depth, their outline, and where they are not.
import { Vector3 } from 'three';
import { type Camera, METRES_PER_MM } from '../../calibration/camera.ts';
import { mean } from '../../models/math/scalar.ts';
import type { Room } from './room.ts';
import { type Figure, TOES_M } from './segment.ts';

export const CLOUD_STRIDE = 6;
const MARGIN_PX = 10;
const POINT_SPACING_M = 0.033;
const MIXED_STEP_MM = 50;
/** Four pixels that differ by more straddle an edge. */
const LARGEST_SPREAD_M = 0.04;
const OCCLUDER_AHEAD_MM = 100;

export class View {
  readonly camera: Camera;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** The person's depth; 0 elsewhere, and on their rim, where readings mix with the background. */
  readonly depthM: Float32Array;
  /** 1 on the person, 0 on what lies behind, a half where mixed, and NaN where the sensor cannot tell. */
  readonly cover: Float32Array;
  /** A thin, even cloud of the person, in the room: x, y, z and then the normal, for each point. */
  cloud: Float32Array;

  /** `backdropMm` tells a surface that swallows the light from a background that was always out of range. */
  constructor(
    room: Room,
    frameMm: Float32Array,
    labels: Int32Array,
    { parts, trunk }: Figure,
    backdropMm: ArrayLike<number>,
  ) {
    this.camera = room.camera;
    const { lens } = room.camera;
    this.left = Math.max(0, Math.min(...parts.map((part) => part.left)) - MARGIN_PX);
    this.top = Math.max(0, Math.min(...parts.map((part) => part.top)) - MARGIN_PX);
    this.width = Math.min(lens.width, Math.max(...parts.map((part) => part.right)) + MARGIN_PX + 1) - this.left;
    this.height = Math.min(lens.height, Math.max(...parts.map((part) => part.bottom)) + MARGIN_PX + 1) - this.top;
    const own = parts.map((part) => part.label);
    const isPerson = new Uint8Array(this.width * this.height);
    for (let at = 0; at < isPerson.length; at++) {
      const label = labels[this.pixelOf(at)];
      if (label > 0 && own.includes(label)) isPerson[at] = 1;
    }
    this.depthM = new Float32Array(isPerson.length);
    this.cover = Float32Array.from(isPerson);
    this.classify(frameMm, isPerson, backdropMm, -trunk.centreM.z / METRES_PER_MM - OCCLUDER_AHEAD_MM);
    this.cloud = this.sampleCloud(
      frameMm,
      isPerson,
      Math.max(1, Math.round((POINT_SPACING_M * lens.fx) / -trunk.centreM.z)),
    );
  }

  /** From now on the frame says nothing about what is lower than `heightM`. */
  hideBelow(heightM: number): void {
    const { cloud, camera } = this;
    const zM = mean(cloud.filter((_, at) => at % CLOUD_STRIDE === 2));
    this.cloud = cloud.filter((_, at) => cloud[at - (at % CLOUD_STRIDE) + 1] >= heightM);
    for (let at = 0; at < this.cover.length; at++) {
      const ray = 3 * this.pixelOf(at);
      const depthM = this.depthM[at] || zM / camera.rays[ray + 2];
      if (camera.mount.heightM + depthM * camera.rays[ray + 1] >= heightM) continue;
      this.depthM[at] = 0;
      this.cover[at] = Number.NaN;
    }
  }

  /** Between pixels; 0 unless all four show one surface. */
  depthAt(column: number, row: number): number {
    const at = this.cornerOf(column, row);
    if (at < 0) return 0;
    const { depthM, width } = this;
    const nearestM = Math.min(depthM[at], depthM[at + 1], depthM[at + width], depthM[at + width + 1]);
    const furthestM = Math.max(depthM[at], depthM[at + 1], depthM[at + width], depthM[at + width + 1]);
    return furthestM - nearestM > LARGEST_SPREAD_M ? 0 : this.blend(depthM, at, column, row);
  }

  coverAt(column: number, row: number): number {
    const at = this.cornerOf(column, row);
    if (at >= 0) return this.blend(this.cover, at, column, row);
    const { width, height } = this.camera.lens;
    return column > 0 && row > 0 && column < width - 1 && row < height - 1 ? 0 : Number.NaN;
  }

  pixelOf(at: number): number {
    const row = Math.floor(at / this.width);
    return (this.top + row) * this.camera.lens.width + this.left + at - row * this.width;
  }

  private cornerOf(column: number, row: number): number {
    const x = Math.floor(column) - this.left;
    const y = Math.floor(row) - this.top;
    return x >= 0 && y >= 0 && x < this.width - 1 && y < this.height - 1 ? y * this.width + x : -1;
  }

  private blend(values: Float32Array, at: number, column: number, row: number): number {
    const x = column - Math.floor(column);
    const y = row - Math.floor(row);
    const below = at + this.width;
    return (
      (1 - y) * (values[at] + x * (values[at + 1] - values[at])) +
      y * (values[below] + x * (values[below + 1] - values[below]))
    );
  }

  /** Fills `depthM` and `cover`. Whatever is nearer than `occluderMm` may hide the person. */
  private classify(
    frameMm: Float32Array,
    isPerson: Uint8Array,
    backdropMm: ArrayLike<number>,
    occluderMm: number,
  ): void {
    const { width, height, cover } = this;
    const stride = this.camera.lens.width;
    for (let y = 1; y < height - 1; y++) {
      for (let x = 1, at = y * width + 1, pixel = this.pixelOf(at); x < width - 1; x++, at++, pixel++) {
        const readingMm = frameMm[pixel];
        const beside = isPerson[at - 1] + isPerson[at + 1] + isPerson[at - width] + isPerson[at + width];
        if (isPerson[at]) {
          if (beside === 4) this.depthM[at] = readingMm * METRES_PER_MM;
        } else if (beside >= 3) {
          // A pinhole in the person.
          cover[at] = 1;
        } else if (beside > 0) {
          // Just off their rim, where a reading may be part person and part background.
          const outward = isPerson[at - 1] ? 1 : isPerson[at + 1] ? -1 : isPerson[at - width] ? stride : -stride;
          const isMixed =
            readingMm === 0
              ? backdropMm[pixel] > 0 || frameMm[pixel + outward] > 0
              : frameMm[pixel + outward] - readingMm > MIXED_STEP_MM;
          cover[at] =
            readingMm > 0 && readingMm < frameMm[pixel - outward] - OCCLUDER_AHEAD_MM ? Number.NaN : isMixed ? 0.5 : 0;
        } else if (readingMm === 0) {
          // A patch that returns nothing where the room did, as dark hair does.
          const isSwallowed =
            backdropMm[pixel] > 0 &&
            frameMm[pixel - 1] + frameMm[pixel + 1] + frameMm[pixel - stride] + frameMm[pixel + stride] === 0;
          if (isSwallowed) cover[at] = Number.NaN;
        } else if (
          readingMm < occluderMm &&
          this.camera.mount.heightM + readingMm * METRES_PER_MM * this.camera.rays[3 * pixel + 1] > TOES_M
        ) {
          cover[at] = Number.NaN;
        }
      }
    }
  }

  private sampleCloud(frameMm: Float32Array, isPerson: Uint8Array, stepPx: number): Float32Array {
    const { width, height, camera } = this;
    const cloud: number[] = [];
    const [point, across, down, other] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
    const lift = (at: number, out: Vector3): Vector3 =>
      camera.pointAt(this.pixelOf(at), frameMm[this.pixelOf(at)], out);
    for (let y = 1, line = 0; y < height - 1; y += stepPx, line++) {
      // Staggered, so that a thin upright limb cannot fall between the columns.
      for (let x = 1 + ((2 * line) % stepPx); x < width - 1; x += stepPx) {
        const at = y * width + x;
        if (this.depthM[at] === 0 || !isPerson[at]) continue;
        lift(at, point);
        const normal = lift(at + 1, across)
          .sub(lift(at - 1, other))
          .cross(lift(at + width, down).sub(lift(at - width, other)))
          .normalize();
        if (normal.z < 0) normal.negate();
        cloud.push(point.x, point.y, point.z, normal.x, normal.y, normal.z);
      }
    }
    return Float32Array.from(cloud);
  }
}
