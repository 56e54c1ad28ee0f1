// Dual quaternions swing the armpit of an arm that is raised sideways out into a ball. Linear blending lets it
// stretch instead, but pinches an arm that is raised forward, so each is used where it is right.
import { type Quaternion, Vector3 } from 'three';
import { INFLUENCES, type Skin } from '../body/body.ts';
import type { Pose } from '../body/pose.ts';
import { JOINTS, jointIndex, SIDE_SIGN, SIDES } from '../body/skeleton.ts';
import { lerp, smoothstep } from '../math/scalar.ts';

const IS_ARM = JOINTS.map(({ segment }) => /upperarm|scapula/.test(segment));
const IS_TRUNK = JOINTS.map(({ segment }) => /chest|abdomen|neck|clavicle|scapula/.test(segment));
const LINEAR_SHARE = { usual: 0.25, sideways: 0.85 };
const pointM = new Vector3();

export class Armpits {
  private readonly sites: { vertex: number; side: number; share: number; linearM: Vector3 }[] = [];

  constructor(
    restM: Float32Array,
    private readonly skin: Skin,
  ) {
    for (let vertex = 0; vertex < restM.length / 3; vertex++) {
      let onArm = 0;
      let onTrunk = 0;
      for (let slot = INFLUENCES * vertex; slot < INFLUENCES * (vertex + 1); slot++) {
        if (IS_ARM[skin.skinJoints[slot]]) onArm += skin.skinWeights[slot];
        if (IS_TRUNK[skin.skinJoints[slot]]) onTrunk += skin.skinWeights[slot];
      }
      if (onArm === 0 || onTrunk === 0) continue;
      const side = restM[3 * vertex] > 0 ? 0 : 1;
      this.sites.push({ vertex, side, share: smoothstep(0, 0.12, onTrunk), linearM: new Vector3() });
    }
  }

  /** Notes where each joint's turn and shift, blended linearly, would take the unposed skin. */
  skinLinearly(unposedM: Float32Array, turns: Quaternion[], shiftsM: Vector3[]): void {
    const { skinJoints, skinWeights } = this.skin;
    for (const { vertex, linearM } of this.sites) {
      linearM.set(0, 0, 0);
      for (let slot = INFLUENCES * vertex; slot < INFLUENCES * (vertex + 1); slot++) {
        pointM
          .fromArray(unposedM, 3 * vertex)
          .applyQuaternion(turns[skinJoints[slot]])
          .add(shiftsM[skinJoints[slot]]);
        linearM.addScaledVector(pointM, skinWeights[slot]);
      }
    }
  }

  blendInto(posedM: Float32Array, { rotations }: Pose): void {
    const shares = SIDES.map((side) => {
      const at = 4 * jointIndex(`${side}_shoulder`);
      const sideways = smoothstep(0, 0.3, SIDE_SIGN[side] * rotations[at + 2] * rotations[at + 3]);
      return lerp(LINEAR_SHARE.usual, LINEAR_SHARE.sideways, sideways);
    });
    for (const { vertex, side, share, linearM } of this.sites) {
      pointM
        .fromArray(posedM, 3 * vertex)
        .lerp(linearM, share * shares[side])
        .toArray(posedM, 3 * vertex);
    }
  }
}
