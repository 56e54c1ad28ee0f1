// A body as a glTF scene: its skeleton, and meshes that are skinned to it.
import { Matrix4 } from 'three';
import { type Body, INFLUENCES, type Rig } from '../body/body.ts';
import { JOINTS } from '../body/skeleton.ts';
import type { Part } from '../mannequin/read-mannequin.ts';
import { gather, pointAt, vertexNormals } from '../math/mesh.ts';
import { GlbFile, type GlbValues } from './glb-file.ts';
import type { Finish } from './gltf-scene.ts';

export interface SkinnedMesh {
  positionsM: Float32Array;
  rig: Rig;
  finish: Finish;
  normals?: Float32Array;
  uvs?: Float32Array;
  /** Linear RGB for each vertex. */
  colours?: Float32Array;
  /** Cloth is matt, and is seen from both sides. */
  isCloth?: boolean;
}

const SKIN_FINISH: Finish = { name: 'body', colour: [0.6, 0.42, 0.32, 1], alphaMode: 'OPAQUE' };

export function addSkinnedMesh(file: GlbFile, mesh: SkinnedMesh): void {
  const { positionsM, rig, finish, uvs, colours, isCloth, normals = vertexNormals(positionsM, rig.triangles) } = mesh;
  // glTF wants unit normals, even where a vertex's triangles cancel out.
  for (let at = 0; at < normals.length; at += 3)
    if (normals[at] === 0 && normals[at + 1] === 0 && normals[at + 2] === 0) normals[at + 1] = 1;
  const attribute = (type: 'VEC2' | 'VEC3' | 'VEC4', values: GlbValues): number =>
    file.addAccessor(type, values, { use: 'vertices', isBounded: values === positionsM });
  const attributes = {
    POSITION: attribute('VEC3', positionsM),
    NORMAL: attribute('VEC3', normals),
    JOINTS_0: attribute('VEC4', rig.skinJoints),
    WEIGHTS_0: attribute('VEC4', rig.skinWeights),
    ...(uvs && { TEXCOORD_0: attribute('VEC2', uvs) }),
    ...(colours && { COLOR_0: attribute('VEC3', colours) }),
  };
  const corners = positionsM.length / 3 < 2 ** 16 ? new Uint16Array(rig.triangles) : rig.triangles;
  const indices = file.addAccessor('SCALAR', corners, { use: 'indices' });
  const { name, colour, alphaMode, texture } = finish;
  const material = file.add('materials', {
    name,
    alphaMode,
    doubleSided: isCloth,
    pbrMetallicRoughness: {
      baseColorFactor: colour,
      baseColorTexture: texture && { index: file.addTexture(texture) },
      metallicFactor: 0,
      roughnessFactor: isCloth ? 0.9 : 0.7,
    },
  });
  const drawn = file.add('meshes', { name, primitives: [{ attributes, indices, material }] });
  file.roots.push(file.add('nodes', { name, mesh: drawn, skin: 0 }));
}

/** Its nodes are the file's first, so each has the index of its joint. */
function addSkeleton(file: GlbFile, jointsM: Float32Array): void {
  const unbind = new Float32Array(16 * JOINTS.length);
  const joints = JOINTS.map(({ name, parent }, joint) => {
    unbind.set(new Matrix4().makeTranslation(pointAt(jointsM, joint).negate()).elements, 16 * joint);
    const offsetM = pointAt(jointsM, joint);
    if (parent >= 0) offsetM.sub(pointAt(jointsM, parent));
    const children = [...JOINTS.keys()].filter((other) => JOINTS[other].parent === joint);
    return file.add('nodes', {
      name,
      translation: offsetM.toArray(),
      children: children.length ? children : undefined,
    });
  });
  file.roots.push(joints[0]);
  file.add('skins', { name: 'skeleton', joints, skeleton: 0, inverseBindMatrices: file.addAccessor('MAT4', unbind) });
}

/** The skeleton and the skin, in the standard pose. With a mannequin's `parts`, the skin is cut into those again. */
export function riggedGlb({ positionsM, jointsM }: Body, rig: Rig, parts?: Part[]): GlbFile {
  const file = new GlbFile();
  addSkeleton(file, jointsM);
  const normals = vertexNormals(positionsM, rig.triangles);
  if (!parts) addSkinnedMesh(file, { positionsM, rig, normals, finish: SKIN_FINISH });
  for (const { vertices, triangles, uvs, finish } of parts ?? []) {
    addSkinnedMesh(file, {
      positionsM: gather(positionsM, 3, vertices),
      normals: gather(normals, 3, vertices),
      rig: {
        triangles,
        skinJoints: gather(rig.skinJoints, INFLUENCES, vertices),
        skinWeights: gather(rig.skinWeights, INFLUENCES, vertices),
      },
      uvs,
      finish,
    });
  }
  return file;
}
