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
}

export class Chain {
  private readonly links: Link[] = [];
  private readonly turn = new Quaternion();

  constructor(jointsM: Float32Array, ends: number[]) {
    for (const hinge of HINGES.filter(({ joint }) => ends.some((end) => isCarriedBy(end, joint)))) {
      const parent = this.linkCarrying(hinge.joint);
      const offsetM = pointAt(jointsM, hinge.joint);
      if (parent) offsetM.sub(pointAt(jointsM, parent.joint));
      const { freedom, joint, axis, share, offsetRad } = hinge;
      const [pivotM, worldAxis, rotation] = [new Vector3(), new Vector3(), new Quaternion()];
      this.links.push({ freedom, joint, axis, share, offsetRad, parent, offsetM, pivotM, worldAxis, rotation });
    }
  }

  linkCarrying(joint: number): Link | undefined {
    return this.links.findLast((link) => isCarriedBy(joint, link.joint));
  }

  pose(angles: Angles): void {
    for (const link of this.links) {
      const { parent, pivotM, worldAxis, rotation } = link;
      this.turn.setFromAxisAngle(link.axis, link.share * angles[link.freedom] + link.offsetRad);
      if (!parent) {
        pivotM.fromArray(angles).add(link.offsetM);
        worldAxis.copy(link.axis);
        rotation.copy(this.turn);
        continue;
      }
      if (parent.joint === link.joint) pivotM.copy(parent.pivotM);
      else pivotM.copy(link.offsetM).applyQuaternion(parent.rotation).add(parent.pivotM);
      worldAxis.copy(link.axis).applyQuaternion(parent.rotation);
      rotation.multiplyQuaternions(parent.rotation, this.turn);
    }
  }
}
