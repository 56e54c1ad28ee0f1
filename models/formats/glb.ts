// glTF Transform writes the file. Copying the arrays by hand took a third off a batch, too little to keep a writer for.
import { Document, type Node, type Primitive, type Skin, WebIO } from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { type Body, INFLUENCES, type Rig } from '../body/body.ts';
import { JOINTS } from '../body/skeleton.ts';
import type { Part } from '../mannequin/read-mannequin.ts';
import { pointAt, vertexNormals } from '../math/mesh.ts';

export interface RiggedDocument {
  document: Document;
  /** In the order of `JOINTS`. */
  joints: Node[];
  skin: Skin;
}

type Values = Float32Array | Uint8Array | Uint16Array | Uint32Array;
const SKIN_COLOUR: [number, number, number, number] = [0.6, 0.42, 0.32, 1];

export const accessorOf = (document: Document, type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4', values: Values) =>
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
  normals = vertexNormals(positionsM, rig.triangles),
): Primitive {
  // glTF wants unit normals, even where a vertex's triangles cancel out.
  for (let at = 0; at < normals.length; at += 3)
    if (normals[at] === 0 && normals[at + 1] === 0 && normals[at + 2] === 0) normals[at + 1] = 1;
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessorOf(document, 'VEC3', positionsM))
    .setAttribute('NORMAL', accessorOf(document, 'VEC3', normals))
    .setAttribute('JOINTS_0', accessorOf(document, 'VEC4', rig.skinJoints))
    .setAttribute('WEIGHTS_0', accessorOf(document, 'VEC4', rig.skinWeights))
    .setIndices(
      accessorOf(document, 'SCALAR', positionsM.length / 3 < 2 ** 16 ? new Uint16Array(rig.triangles) : rig.triangles),
    )
    .setMaterial(document.createMaterial(name).setBaseColorFactor(colour).setMetallicFactor(0).setRoughnessFactor(0.7));
  document
    .getRoot()
    .listScenes()[0]
    .addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)).setSkin(skin));
  return primitive;
}

function addPart(rigged: RiggedDocument, body: Body, rig: Rig, normals: Float32Array, part: Part): void {
  const { vertices, triangles, uvs, finish } = part;
  const pick = <Picked extends Values>(values: Values, picked: Picked): Picked => {
    const stride = picked.length / vertices.length;
    for (let at = 0; at < picked.length; at++)
      picked[at] = values[stride * vertices[Math.floor(at / stride)] + (at % stride)];
    return picked;
  };
  const skinJoints = pick(rig.skinJoints, new Uint8Array(INFLUENCES * vertices.length));
  const skinWeights = pick(rig.skinWeights, new Float32Array(INFLUENCES * vertices.length));
  const [positionsM, ownNormals] = [body.positionsM, normals].map((values) =>
    pick(values, new Float32Array(3 * vertices.length)),
  );
  const primitive = addSkinnedMesh(
    rigged,
    finish.name,
    positionsM,
    { triangles, skinJoints, skinWeights },
    finish.colour,
    ownNormals,
  );
  const { document } = rigged;
  if (uvs) primitive.setAttribute('TEXCOORD_0', accessorOf(document, 'VEC2', uvs));
  const material = primitive.getMaterial()?.setAlphaMode(finish.alphaMode);
  if (!finish.texture) return;
  const { image, mimeType } = finish.texture;
  const shared = document
    .getRoot()
    .listTextures()
    .find((texture) => texture.getImage() === image);
  material?.setBaseColorTexture(
    shared ??
      document
        .createTexture()
        .setImage(image as Uint8Array<ArrayBuffer>)
        .setMimeType(mimeType),
  );
}

/** A glTF scene with the skeleton and the skin, in the standard pose. */
export function riggedDocument(body: Body, rig: Rig, parts?: Part[]): RiggedDocument {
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
  const normals = vertexNormals(body.positionsM, rig.triangles);
  if (parts) for (const part of parts) addPart(rigged, body, rig, normals, part);
  else addSkinnedMesh(rigged, 'body', body.positionsM, rig, SKIN_COLOUR, normals);
  return rigged;
}

export const formatGlb = ({ document }: RiggedDocument): Promise<Uint8Array> => new WebIO().writeBinary(document);
