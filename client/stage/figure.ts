// One person on the stage, and the meshes that move with them.
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Group, type Material, Mesh } from 'three';
import type { Body } from '../../models/body/body.ts';
import { restPose } from '../../models/body/pose.ts';
import type { RiggedMesh } from '../../models/looks/base-layer.ts';
import { vertexNormals } from '../../models/math/mesh.ts';
import type { LivePose } from '../../models/motion/flesh.ts';
import { Skinner } from '../../models/motion/skinning.ts';
import { CrowdSkeleton } from './crowd-skeleton.ts';

interface Part {
  mesh: Mesh<BufferGeometry, Material>;
  /** Brings the vertices to the figure's pose. */
  deform?: () => void;
}

function geometryOf(positionsM: Float32Array, triangles: Uint32Array, uvs?: Float32Array): BufferGeometry {
  const changing = (values: Float32Array): BufferAttribute => new BufferAttribute(values, 3).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry()
    .setAttribute('position', changing(positionsM.slice()))
    .setAttribute('normal', changing(vertexNormals(positionsM, triangles)))
    .setIndex(new BufferAttribute(triangles, 1));
  return uvs ? geometry.setAttribute('uv', new BufferAttribute(uvs, 2)) : geometry;
}

function rewrite(
  { attributes }: BufferGeometry,
  write: (positionsM: Float32Array, normals: Float32Array) => void,
): void {
  write(attributes.position.array as Float32Array, attributes.normal.array as Float32Array);
  attributes.position.needsUpdate = true;
  attributes.normal.needsUpdate = true;
}

export class Figure {
  readonly group = new Group();
  /** The pose that is drawn. */
  drawnPose: LivePose = restPose();
  /** Takes each new pose in the figure's stead, and calls `pose` once its cloth has caught up. */
  follower?: (pose: LivePose, elapsedS: number) => void;
  private readonly parts = new Map<string, Part>();
  private readonly crowdSkeleton?: CrowdSkeleton;
  private readonly cleanups: (() => void)[] = [];

  /** A `close` figure shows the very surface that cloth collides with. A `crowd` one is skinned linearly by the GPU. */
  constructor(
    private readonly body: Pick<Body, 'jointsM'>,
    distance: 'close' | 'crowd' = 'close',
  ) {
    if (distance === 'crowd') this.crowdSkeleton = new CrowdSkeleton(body.jointsM, this.group);
  }

  /** Replaces any part of the same name. The figure owns `material`, but not its textures. */
  setPart(name: string, { positionsM, rig }: RiggedMesh, material: Material, uvs?: Float32Array): Mesh {
    const geometry = geometryOf(positionsM, rig.triangles, uvs);
    if (this.crowdSkeleton) return this.add(name, { mesh: this.crowdSkeleton.bind(geometry, rig, material) });
    const skinner = new Skinner(this.body.jointsM, positionsM, rig);
    const restNormals = geometry.attributes.normal.array.slice() as Float32Array;
    const deform = (): void =>
      rewrite(geometry, (posedM, normals) => skinner.deform(this.drawnPose, posedM, restNormals, normals));
    deform();
    return this.add(name, { mesh: new Mesh(geometry, material), deform });
  }

  /** A part that the skeleton does not move, such as simulated cloth. */
  setLoosePart(
    name: string,
    { positionsM, triangles }: { positionsM: Float32Array; triangles: Uint32Array },
    material: Material,
    uvs?: Float32Array,
  ): Mesh {
    return this.add(name, { mesh: new Mesh(geometryOf(positionsM, triangles, uvs), material) });
  }

  moveLoosePart(name: string, positionsM: Float32Array): void {
    const geometry = this.parts.get(name)?.mesh.geometry;
    if (!geometry) return;
    rewrite(geometry, (posedM, normals) => {
      posedM.set(positionsM);
      vertexNormals(posedM, geometry.index?.array as Uint32Array, normals);
    });
  }

  removePart(name: string): void {
    const mesh = this.parts.get(name)?.mesh;
    mesh?.removeFromParent().geometry.dispose();
    mesh?.material.dispose();
    this.parts.delete(name);
  }

  pose(pose: LivePose): void {
    this.drawnPose = pose;
    this.crowdSkeleton?.pose(pose);
    for (const { deform } of this.parts.values()) deform?.();
  }

  onDispose(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  dispose(): void {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    for (const name of [...this.parts.keys()]) this.removePart(name);
    this.crowdSkeleton?.dispose();
    this.group.removeFromParent();
  }

  private add(name: string, part: Part): Mesh {
    this.removePart(name);
    // Bounds are those of the standard pose, so a figure that walks away would be culled.
    this.group.add(Object.assign(part.mesh, { name, frustumCulled: false, castShadow: true, receiveShadow: true }));
    this.parts.set(name, part);
    return part.mesh;
  }
}
