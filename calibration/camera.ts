// Room space: metres, Y up, the origin on the floor under the sensor, which looks along -Z.
// A shopper who faces the sensor therefore faces +Z, as every body does.
import { Euler, Matrix3, Matrix4, Vector3 } from 'three';
import { RADIANS_PER_DEGREE } from '../models/math/scalar.ts';
import { distortion, type Lens, pixelRays } from './lens.ts';

export interface Mount {
  heightM: number;
  pitchDownDeg: number;
  /** Positive when the sensor's right side, as seen from behind it, is higher. */
  rollDeg: number;
}

export const METRES_PER_MM = 0.001;

/** With this mount, room space is the sensor's own. */
export const LEVEL_AT_ORIGIN: Mount = { heightM: 0, pitchDownDeg: 0, rollDeg: 0 };

const lensRays = new WeakMap<Lens, Float32Array>();

/** A lens on its mount. */
export class Camera {
  /** From the sensor's own axes (x right, y up, looking along -z) to the room's. */
  readonly rotation: Matrix3;
  /** Packed xyz for each pixel: where it lies in the room, relative to the sensor, at a depth of one metre. */
  readonly rays: Float32Array;
  /** What `project` last found. */
  column = 0;
  row = 0;
  depthM = 0;

  constructor(
    readonly lens: Lens,
    readonly mount: Mount,
  ) {
    const tilt = new Euler(-mount.pitchDownDeg * RADIANS_PER_DEGREE, 0, mount.rollDeg * RADIANS_PER_DEGREE);
    this.rotation = new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromEuler(tilt));
    const flat = lensRays.get(lens) ?? pixelRays(lens);
    lensRays.set(lens, flat);
    const m = this.rotation.elements;
    this.rays = new Float32Array(1.5 * flat.length);
    for (let pixel = 0; pixel < flat.length / 2; pixel++) {
      for (let axis = 0; axis < 3; axis++) {
        this.rays[3 * pixel + axis] = m[axis] * flat[2 * pixel] + m[3 + axis] * flat[2 * pixel + 1] - m[6 + axis];
      }
    }
  }

  /** Sets `column`, `row` and `depthM`, so that the inner loops allocate nothing. */
  project(xM: number, yM: number, zM: number): void {
    const { lens } = this;
    const m = this.rotation.elements;
    const aboveM = yM - this.mount.heightM;
    this.depthM = -(m[6] * xM + m[7] * aboveM + m[8] * zM);
    const x = (m[0] * xM + m[1] * aboveM + m[2] * zM) / this.depthM;
    const y = (m[3] * xM + m[4] * aboveM + m[5] * zM) / this.depthM;
    const factor = distortion(lens, x * x + y * y);
    this.column = lens.cx + (lens.mirrored ? -lens.fx : lens.fx) * x * factor;
    this.row = lens.cy - lens.fy * y * factor;
  }

  pointAt(pixel: number, depthMm: number, out = new Vector3()): Vector3 {
    out.fromArray(this.rays, 3 * pixel).multiplyScalar(depthMm * METRES_PER_MM);
    return out.setY(out.y + this.mount.heightM);
  }

  /** The Kinect's camera space has X to the sensor's left, Y up and Z forward. */
  fromKinectSpace({ x, y, z }: Vector3): Vector3 {
    const point = new Vector3(-x, y, -z).applyMatrix3(this.rotation);
    return point.setY(point.y + this.mount.heightM);
  }

  toKinectSpace({ x, y, z }: Vector3): Vector3 {
    const point = new Vector3(x, y - this.mount.heightM, z).applyMatrix3(this.rotation.clone().transpose());
    return point.set(-point.x, point.y, -point.z);
  }
}
