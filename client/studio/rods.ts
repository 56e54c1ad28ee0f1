// Thick lines, for tapes and bones. WebGL's own are one pixel wide.
import { CylinderGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Quaternion, Vector3 } from 'three';
import type { Body } from '../../models/body/body.ts';
import { tapesOf } from '../../models/body/packed-avatar.ts';
import { JOINTS } from '../../models/body/skeleton.ts';
import type { Reading } from '../../models/body/tape.ts';
import { UP } from '../../models/math/axes.ts';
import { pointAt } from '../../models/math/mesh.ts';

export type Rod = [from: Vector3, to: Vector3];

const MOST_RODS = 4000;

export class Rods {
  readonly mesh: InstancedMesh;

  /** With `isOnTop` they show through the body. */
  constructor(color: number, radiusM: number, isOnTop: boolean) {
    const material = new MeshBasicMaterial({ color, depthTest: !isOnTop, transparent: isOnTop });
    const geometry = new CylinderGeometry(radiusM, radiusM, 1, 5, 1, true).translate(0, 0.5, 0);
    this.mesh = Object.assign(new InstancedMesh(geometry, material, MOST_RODS), { frustumCulled: false, count: 0 });
  }

  show(rods: Rod[]): void {
    const [matrix, turn] = [new Matrix4(), new Quaternion()];
    this.mesh.count = Math.min(rods.length, MOST_RODS);
    rods.slice(0, MOST_RODS).forEach(([from, to], index) => {
      const along = to.clone().sub(from);
      const size = new Vector3(1, along.length(), 1);
      this.mesh.setMatrixAt(index, matrix.compose(from, turn.setFromUnitVectors(UP, along.normalize()), size));
    });
    this.mesh.instanceMatrix.needsUpdate = true;
  }
}

export const bonesOf = ({ jointsM }: Body): Rod[] =>
  JOINTS.slice(1).map(({ parent }, index) => [pointAt(jointsM, parent), pointAt(jointsM, index + 1)]);

export const rodsOf = (reading: Reading): Rod[] =>
  tapesOf(reading).flatMap(({ pointsM, isLoop }) => {
    const count = pointsM.length / 3;
    return Array.from(
      { length: isLoop ? count : 1 },
      (_, index): Rod => [pointAt(pointsM, index), pointAt(pointsM, (index + 1) % count)],
    );
  });
