// Rigged glTF files as other tools write them, for the template reader.
import { Document, NodeIO } from '@gltf-transform/core';
import { Box3, BufferAttribute, CapsuleGeometry, Matrix4, Quaternion, SphereGeometry, Vector3 } from 'three';
import { influencesAt, jointAt } from '../../models/body/body.ts';
import { about, poseBody, restPose, setRotation } from '../../models/body/pose.ts';
import { JOINTS, jointIndex, SIDE_SIGN, SIDES } from '../../models/body/skeleton.ts';
import { pointAt } from '../../models/math/mesh.ts';
import { mean } from '../../models/math/scalar.ts';
import { PointTree } from '../../server/measure/point-tree.ts';

const paired = (names, named) =>
  Object.fromEntries(
    SIDES.flatMap((side) => Object.entries(names).map(([ours, theirs]) => [`${side}_${ours}`, named(side, theirs)])),
  );
const digits = (name) =>
  Object.fromEntries(
    ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].flatMap((digit) =>
      [1, 2, 3].map((knuckle) => [digit.toLowerCase() + knuckle, name(digit, knuckle)]),
    ),
  );

// biome-ignore format: tables
export const BONE_NAMES = {
  mixamo: {
    HumanoidRoot: 'mixamorig:Hips', vl3: 'mixamorig:Spine', vt10: 'mixamorig:Spine1', vt6: 'mixamorig:Spine2', vc7: 'mixamorig:Neck', skullbase: 'mixamorig:Head',
    ...paired(
      { sternoclavicular: 'Shoulder', shoulder: 'Arm', elbow: 'ForeArm', wrist: 'Hand', hip: 'UpLeg', knee: 'Leg', ankle: 'Foot', metatarsal: 'ToeBase', ...digits((digit, knuckle) => `Hand${digit}${knuckle}`) },
      (side, name) => `mixamorig:${side === 'l' ? 'Left' : 'Right'}${name}`),
  },
  vrm: {
    HumanoidRoot: 'J_Bip_C_Hips', vl3: 'J_Bip_C_Spine', vt10: 'J_Bip_C_Chest', vc7: 'J_Bip_C_Neck', skullbase: 'J_Bip_C_Head',
    ...paired(
      { shoulder: 'UpperArm', elbow: 'LowerArm', wrist: 'Hand', hip: 'UpperLeg', knee: 'LowerLeg', ankle: 'Foot' },
      (side, name) => `J_Bip_${side.toUpperCase()}_${name}`),
  },
};

/** `pieces` are `{ positions, triangles, influences(vertex) }`; `placing` takes our space to the file's. */
function writeRig(names, placeOf, pieces, placing = new Matrix4()) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const top = document.createNode('Armature').setMatrix(placing.toArray());
  const scene = document.createScene().addChild(top);
  const kept = JOINTS.map(({ name }) => name).filter((name) => names[name]);
  const keptFor = (joint) =>
    names[JOINTS[joint].name] ? kept.indexOf(JOINTS[joint].name) : keptFor(JOINTS[joint].parent);
  const skin = document.createSkin();
  for (const name of kept) {
    const parent = name === 'HumanoidRoot' ? -1 : keptFor(JOINTS[jointIndex(name)].parent);
    const offset = placeOf(name).sub(parent < 0 ? new Vector3() : placeOf(kept[parent]));
    const bone = document.createNode(names[name]).setTranslation(offset.toArray());
    (skin.listJoints()[parent] ?? top).addChild(bone);
    skin.addJoint(bone);
  }
  skin.setInverseBindMatrices(
    accessor(
      'MAT4',
      Float32Array.from(kept.flatMap((name) => new Matrix4().makeTranslation(placeOf(name).negate()).elements)),
    ),
  );
  for (const { positions, triangles, influences } of pieces) {
    const slots = Array.from({ length: positions.length / 3 }, (_, vertex) => influences(vertex)).flat();
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', positions))
      .setAttribute(
        'TEXCOORD_0',
        accessor(
          'VEC2',
          positions.filter((_, at) => at % 3 < 2),
        ),
      )
      .setAttribute(
        'JOINTS_0',
        accessor(
          'VEC4',
          Uint8Array.from(slots, ([joint]) => keptFor(joint)),
        ),
      )
      .setAttribute(
        'WEIGHTS_0',
        accessor(
          'VEC4',
          Float32Array.from(slots, ([, weight]) => weight),
        ),
      )
      .setIndices(accessor('SCALAR', Uint32Array.from(triangles)))
      .setMaterial(document.createMaterial('lacquer').setBaseColorFactor([0.1, 0.2, 0.3, 1]));
    scene.addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)).setSkin(skin));
  }
  return new NodeIO().writeBinary(document);
}

/** With the arms raised by `armsRad` from the standard pose, and each leg out by `legsRad`. */
export function spread({ body, rig }, armsRad, legsRad = 0) {
  const pose = restPose();
  for (const side of SIDES) {
    const outward = new Vector3(0, 0, SIDE_SIGN[side]);
    for (const [joint, angleRad] of Object.entries({ shoulder: armsRad, hip: legsRad, ankle: -legsRad }))
      setRotation(pose, jointIndex(`${side}_${joint}`), about(outward, angleRad));
  }
  return poseBody(body, rig, pose);
}

/** One of our own bodies in a T-pose, cut in two meshes, under another rig. */
export function rerigged(avatar, names, placing) {
  const body = spread(avatar, (50 * Math.PI) / 180);
  const { triangles } = avatar.rig;
  const half = 3 * Math.floor(triangles.length / 6);
  const pieces = [triangles.subarray(0, half), triangles.subarray(half)].map((part) => ({
    positions: body.positionsM,
    triangles: part,
    influences: (vertex) => influencesAt(avatar.rig, vertex),
  }));
  return writeRig(names, (name) => jointAt(body, name), pieces, placing);
}

/** Somebody else's mesh in an A-pose, rigged by borrowing the joints and weights of a body that was fitted to it. */
export function riggedLike({ positions, triangles }, fitted) {
  const cloudOf = (points) => ({ points, normals: new Float32Array(points.length) });
  const mesh = cloudOf(positions);
  const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  const centreOf = (points) => new Box3().setFromArray(points).getCenter(new Vector3());
  const trials = [-0.1, 0, 0.1].flatMap((armsRad) =>
    [0, 0.04, 0.08].map((legsRad) => {
      const body = spread(fitted, armsRad, legsRad);
      const shiftM = centreOf(positions).sub(centreOf(body.positionsM));
      for (const points of [body.positionsM, body.jointsM])
        new BufferAttribute(points, 3).applyMatrix4(new Matrix4().setPosition(shiftM));
      const tree = new PointTree(cloudOf(body.positionsM));
      const nearest = vertices.map((vertex) => tree.nearest(mesh, vertex));
      const missM = mean(
        nearest.map((own, vertex) => pointAt(body.positionsM, own).distanceTo(pointAt(positions, vertex))),
      );
      return { body, nearest, missM };
    }),
  );
  const [{ body, nearest }] = trials.sort((a, b) => a.missM - b.missM);
  const influences = (vertex) => influencesAt(fitted.rig, nearest[vertex]);
  return writeRig(BONE_NAMES.mixamo, (name) => jointAt(body, name), [{ positions, triangles, influences }]);
}

/** A wooden artist's doll that owes nothing to our mesh: loose, rigid parts of few triangles, in a T-pose. */
export function doll() {
  // biome-ignore format: a table
  const places = {
    HumanoidRoot: [0, 0.92, 0], vl3: [0, 1.03, 0], vt10: [0, 1.2, 0], vc7: [0, 1.46, 0], skullbase: [0, 1.6, 0],
    shoulder: [0.18, 1.38, 0], elbow: [0.46, 1.38, 0], wrist: [0.72, 1.38, 0], hip: [0.09, 0.9, 0], knee: [0.09, 0.49, 0], ankle: [0.09, 0.07, 0],
  };
  const placeOf = (name) =>
    new Vector3(...places[name.replace(/^[lr]_/, '')]).multiply(new Vector3(name.startsWith('r_') ? -1 : 1, 1, 1));
  const piece = (joint, geometry) => ({
    positions: geometry.getAttribute('position').array,
    triangles: geometry.index.array,
    influences: () => [1, 0, 0, 0].map((weight) => [jointIndex(joint), weight]),
  });
  const egg = (joint, radii, offset) =>
    piece(
      joint,
      new SphereGeometry(1, 14, 10).scale(...radii).translate(...placeOf(joint).add(new Vector3(...offset))),
    );
  const rod = (joint, to, radius) => {
    const along = placeOf(to).sub(placeOf(joint));
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.clone().normalize());
    return piece(
      joint,
      new CapsuleGeometry(radius, along.length(), 3, 12)
        .applyQuaternion(turn)
        .translate(...placeOf(joint).addScaledVector(along, 0.5)),
    );
  };
  const pieces = [
    egg('HumanoidRoot', [0.175, 0.13, 0.12], [0, 0, -0.01]),
    egg('vl3', [0.145, 0.17, 0.105], [0, 0.04, 0]),
    egg('vt10', [0.165, 0.19, 0.12], [0, 0.09, 0]),
    rod('vc7', 'skullbase', 0.055),
    egg('skullbase', [0.085, 0.12, 0.105], [0, 0.03, 0.01]),
    ...SIDES.flatMap((side) => [
      rod(`${side}_shoulder`, `${side}_elbow`, 0.047),
      rod(`${side}_elbow`, `${side}_wrist`, 0.038),
      egg(`${side}_wrist`, [0.09, 0.02, 0.042], [SIDE_SIGN[side] * 0.09, 0, 0]),
      rod(`${side}_hip`, `${side}_knee`, 0.078),
      rod(`${side}_knee`, `${side}_ankle`, 0.053),
      egg(`${side}_ankle`, [0.045, 0.035, 0.125], [0, -0.035, 0.06]),
    ]),
  ];
  return writeRig(BONE_NAMES.vrm, placeOf, pieces);
}
