// One skeleton on the stage, and the meshes that it moves.
import { Bone, BufferAttribute, BufferGeometry, Group, type Material, Matrix4, Skeleton, SkinnedMesh } from 'three';
import { type Body, INFLUENCES } from '../../models/body/body.ts';
import type { Pose } from '../../models/body/pose.ts';
import { JOINTS } from '../../models/body/skeleton.ts';
import type { RiggedMesh } from '../../models/looks/base-layer.ts';
import { pointAt } from '../../models/math/mesh.ts';

export class Figure {
  readonly group = new Group();
  private readonly skeleton: Skeleton;
  private readonly parts = new Map<string, SkinnedMesh<BufferGeometry, Material>>();

  constructor(private readonly body: Pick<Body, 'jointsM'>) {
    const bones = JOINTS.map(({ name }) => Object.assign(new Bone(), { name }));
    JOINTS.forEach(({ parent }, joint) => {
      bones[joint].position.copy(pointAt(body.jointsM, joint));
      if (parent >= 0) bones[joint].position.sub(pointAt(body.jointsM, parent));
      (parent < 0 ? this.group : bones[parent]).add(bones[joint]);
    });
    this.group.updateMatrixWorld(true);
    this.skeleton = new Skeleton(bones);
  }

  /** Replaces any part of the same name. The figure owns `material`, but not its textures. */
  setPart(name: string, { positionsM, rig }: RiggedMesh, material: Material, uvs?: Float32Array): SkinnedMesh {
    this.removePart(name);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positionsM, 3))
      .setAttribute('skinIndex', new BufferAttribute(rig.skinJoints, INFLUENCES))
      .setAttribute('skinWeight', new BufferAttribute(rig.skinWeights, INFLUENCES))
      .setIndex(new BufferAttribute(rig.triangles, 1));
    if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
    geometry.computeVertexNormals();
    // Bounds are those of the standard pose, so a figure that walks away would be culled.
    const mesh = Object.assign(new SkinnedMesh(geometry, material), {
      name,
      frustumCulled: false,
      castShadow: true,
      receiveShadow: true,
    });
    mesh.bind(this.skeleton, new Matrix4());
    this.group.add(mesh);
    this.parts.set(name, mesh);
    return mesh;
  }

  removePart(name: string): void {
    const part = this.parts.get(name);
    part?.removeFromParent().geometry.dispose();
    part?.material.dispose();
    this.parts.delete(name);
  }

  pose({ rootShiftM, rotations }: Pose): void {
    const { bones } = this.skeleton;
    for (const [joint, bone] of bones.entries()) bone.quaternion.fromArray(rotations, 4 * joint);
    bones[0].position.fromArray(rootShiftM).add(pointAt(this.body.jointsM, 0));
  }

  dispose(): void {
    for (const name of [...this.parts.keys()]) this.removePart(name);
    this.skeleton.dispose();
    this.group.removeFromParent();
  }
}
