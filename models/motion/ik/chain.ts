// Forward kinematics over just the hinges that carry some joints, with each hinge's place and axis in the world.
import { Quaternion, Vector3 } from 'three';
import { isCarriedBy } from '../../body/skeleton.ts';
import { pointAt } from '../../math/mesh.ts';
import { type Angles, HINGES, type Hinge } from './freedoms.ts';

export interface Link extends Hinge {
  parent?: Link;
  /** From the parent's pivot, in the standard pose. */
  offsetM: Vector3;
  pivotM: Vector3;
  worldAxis: Vector3;
  rotation: Quaternion;
  /** As last posed. */
  halfRad: number;
}

const UNTURNED = new Quaternion();

// Their Taylor series, exact to 1e-7 up to `SERIES_RAD` and much quicker than the library's. Most turns are small.
const SERIES_RAD = 0.5;
const seriesSine = (x: number, xx: number): number => x * (1 - xx * (1 / 6 - xx * (1 / 120 - xx * (1 / 5040))));
const seriesCosine = (xx: number): number => 1 - xx * (1 / 2 - xx * (1 / 24 - xx * (1 / 720)));

export class Chain {
  readonly links: Link[] = [];

  constructor(jointsM: Float32Array, ends: number[]) {
    for (const hinge of HINGES.filter(({ joint }) => ends.some((end) => isCarriedBy(end, joint)))) {
      const parent = this.linkCarrying(hinge.joint);
      const offsetM = pointAt(jointsM, hinge.joint);
      if (parent) offsetM.sub(pointAt(jointsM, parent.joint));
      const { freedom, joint, axis, share, offsetRad } = hinge;
      // The hinges of one joint share its pivot.
      const pivotM = parent?.joint === joint ? parent.pivotM : new Vector3();
      const [worldAxis, rotation] = [new Vector3(), new Quaternion()];
      this.links.push({
        freedom,
        joint,
        axis,
        share,
        offsetRad,
        parent,
        offsetM,
        pivotM,
        worldAxis,
        rotation,
        halfRad: Number.NaN,
      });
    }
  }

  linkCarrying(joint: number): Link | undefined {
    return this.links.findLast((link) => isCarriedBy(joint, link.joint));
  }

  /** Leading hinges that have not changed are left as they are. */
  pose(angles: Angles): void {
    let isMoved = false;
    for (const link of this.links) {
      const halfRad = 0.5 * (link.share * angles[link.freedom] + link.offsetRad);
      const { parent, pivotM, worldAxis, axis, offsetM } = link;
      if (!parent) {
        isMoved =
          pivotM.x !== angles[0] + offsetM.x ||
          pivotM.y !== angles[1] + offsetM.y ||
          pivotM.z !== angles[2] + offsetM.z;
        pivotM.fromArray(angles).add(offsetM);
      }
      isMoved ||= halfRad !== link.halfRad;
      if (!isMoved) continue;
      link.halfRad = halfRad;
      const { x, y, z, w } = parent?.rotation ?? UNTURNED;
      if (parent && pivotM !== parent.pivotM) pivotM.copy(offsetM).applyQuaternion(parent.rotation).add(parent.pivotM);
      // The parent's rotation times the axis gives both the hinge's turn and its axis in the world.
      const ax = w * axis.x + y * axis.z - z * axis.y;
      const ay = w * axis.y + z * axis.x - x * axis.z;
      const az = w * axis.z + x * axis.y - y * axis.x;
      const aw = -x * axis.x - y * axis.y - z * axis.z;
      worldAxis.x = w * ax - aw * x - ay * z + az * y;
      worldAxis.y = w * ay - aw * y - az * x + ax * z;
      worldAxis.z = w * az - aw * z - ax * y + ay * x;
      const squared = halfRad * halfRad;
      const isSmall = squared < SERIES_RAD * SERIES_RAD;
      const sine = isSmall ? seriesSine(halfRad, squared) : Math.sin(halfRad);
      const cosine = isSmall ? seriesCosine(squared) : Math.cos(halfRad);
      link.rotation.set(cosine * x + sine * ax, cosine * y + sine * ay, cosine * z + sine * az, cosine * w + sine * aw);
    }
  }
}
