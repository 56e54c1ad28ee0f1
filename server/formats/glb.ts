import { Document, type Node, NodeIO, type Skin } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import type { Body, Rig } from '../../models/body/body.ts';
import { JOINTS } from '../../models/body/skeleton.ts';
import { pointAt, vertexNormals } from '../../models/math/mesh.ts';

export interface RiggedDocument {
  document: Document;
  /** In the order of `JOINTS`. */
  joints: Node[];
  skin: Skin;
}

type Values = Float32Array | Uint8Array | Uint16Array | Uint32Array;
const SKIN_COLOUR: [number, number, number, number] = [0.6, 0.42, 0.32, 1];

export const accessorOf = (document: Document, type: 'SCALAR' | 'VEC3' | 'VEC4' | 'MAT4', values: Values) =>
  document
    .createAccessor()
    .setType(type)
    .setArray(values as Float32Array<ArrayBuffer>)
    .setBuffer(document.getRoot().listBuffers()[0]);

export function addSkinnedMesh(
  { document, skin }: RiggedDocument,
  name: string,
  positionsM: Float32Array,
  rig: Rig,
  colour = SKIN_COLOUR,
): void {
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessorOf(document, 'VEC3', positionsM))
    .setAttribute('NORMAL', accessorOf(document, 'VEC3', vertexNormals(positionsM, rig.triangles)))
    .setAttribute('JOINTS_0', accessorOf(document, 'VEC4', rig.skinJoints))
    .setAttribute('WEIGHTS_0', accessorOf(document, 'VEC4', rig.skinWeights))
    .setIndices(
      accessorOf(document, 'SCALAR', positionsM.length / 3 < 2 ** 16 ? Uint16Array.from(rig.triangles) : rig.triangles),
    )
    .setMaterial(document.createMaterial(name).setBaseColorFactor(colour).setMetallicFactor(0).setRoughnessFactor(0.7));
  document
    .getRoot()
    .listScenes()[0]
    .addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)).setSkin(skin));
}

/** A glTF scene with the skeleton and the skin, in the standard pose. */
export function riggedDocument(body: Body, rig: Rig): RiggedDocument {
  const document = new Document();
  document.createBuffer();
  const scene = document.createScene('avatar');
  document.getRoot().setDefaultScene(scene);
  const skin = document.createSkin('skeleton');
  const joints = JOINTS.map(({ name }) => document.createNode(name));
  JOINTS.forEach(({ parent }, joint) => {
    const offsetM = pointAt(body.jointsM, joint);
    if (parent >= 0) offsetM.sub(pointAt(body.jointsM, parent));
    (parent < 0 ? scene : joints[parent]).addChild(joints[joint].setTranslation(offsetM.toArray()));
    skin.addJoint(joints[joint]);
  });
  const unbind = JOINTS.flatMap(
    (_, joint) => new Matrix4().makeTranslation(pointAt(body.jointsM, joint).negate()).elements,
  );
  skin.setSkeleton(joints[0]).setInverseBindMatrices(accessorOf(document, 'MAT4', Float32Array.from(unbind)));
  const rigged = { document, joints, skin };
  addSkinnedMesh(rigged, 'body', body.positionsM, rig);
  return rigged;
}

export const formatGlb = ({ document }: RiggedDocument): Promise<Uint8Array> => new NodeIO().writeBinary(document);
