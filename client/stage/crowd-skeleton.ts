// three's own linear skinning, for figures too many and too far away to be worth the CPU.
import {
  Bone,
  BufferAttribute,
  type BufferGeometry,
  type Group,
  type Material,
  Matrix4,
  Skeleton,
  SkinnedMesh,
} from 'three';
import { INFLUENCES, type Skin } from '../../models/body/body.ts';
import type { Pose } from '../../models/body/pose.ts';
import { JOINTS } from '../../models/body/skeleton.ts';
import { pointAt } from '../../models/math/mesh.ts';

export class CrowdSkeleton {
  private readonly skeleton: Skeleton;

  constructor(
    private readonly jointsM: Float32Array,
    group: Group,
  ) {
    const bones = JOINTS.map(({ name }) => Object.assign(new Bone(), { name }));
    JOINTS.forEach(({ parent }, joint) => {
      bones[joint].position.copy(pointAt(jointsM, joint));
      if (parent >= 0) bones[joint].position.sub(pointAt(jointsM, parent));
      (parent < 0 ? group : bones[parent]).add(bones[joint]);
    });
    group.updateMatrixWorld(true);
    this.skeleton = new Skeleton(bones);
  }

  bind(geometry: BufferGeometry, skin: Skin, material: Material): SkinnedMesh<BufferGeometry, Material> {
    geometry
      .setAttribute('skinIndex', new BufferAttribute(skin.skinJoints, INFLUENCES))
      .setAttribute('skinWeight', new BufferAttribute(skin.skinWeights, INFLUENCES));
    const mesh = new SkinnedMesh(geometry, material);
    mesh.bind(this.skeleton, new Matrix4());
    return mesh;
  }

  pose({ rootShiftM, rotations }: Pose): void {
    const { bones } = this.skeleton;
    for (const [joint, bone] of bones.entries()) bone.quaternion.fromArray(rotations, 4 * joint);
    bones[0].position.fromArray(rootShiftM).add(pointAt(this.jointsM, 0));
  }

  dispose(): void {
    this.skeleton.dispose();
  }
}
