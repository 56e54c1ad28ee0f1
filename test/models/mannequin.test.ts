import { encode } from 'fast-png';
import { Euler, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { matchBones } from '../../models/body/bone-names.ts';
import { readScene } from '../../models/formats/gltf-scene.ts';
import {
  checkedAvatar,
  exportAvatar,
  layTape,
  loadBodyModel,
  millimetresOf,
  PARAMETER_KEYS,
  randomPerson,
  readMannequin,
} from '../../server/index.ts';
import { editedGltf, glbFaults } from '../support/gltf.ts';
import { BONE_NAMES, doll, rerigged } from '../support/mannequins.ts';
import { personOf } from '../support/soundness.ts';

const model = loadBodyModel();
const original = checkedAvatar(model, personOf('female', 1700, 22));
const zUpInCentimetres = new Matrix4()
  .makeRotationFromEuler(new Euler(Math.PI / 2, 0, 0))
  .scale(new Vector3(100, 100, 100));

test.each([
  ['H-Anim names, in an A-pose', () => exportAvatar(original, 'glb')],
  ['Mixamo names, in a T-pose, Z up, in centimetres', () => rerigged(original, BONE_NAMES.mixamo, zUpInCentimetres)],
  [
    'VRM names, no fingers, facing away',
    () => rerigged(original, BONE_NAMES.vrm, new Matrix4().makeRotationY(Math.PI)),
  ],
])('a template with %s keeps its own girths, and meets another person', async (_, write) => {
  const mannequin = await readMannequin(model, await write());
  const own = millimetresOf(layTape(mannequin.template.body, mannequin.template.sites));
  for (const key of ['stature', 'waistGirth', 'hipGirth', 'thighGirth', 'calfGirth', 'kneeHeight'])
    expect(Math.abs(own[key] - original.measurements[key].valueMm), key).toBeLessThan(12);
  const person = randomPerson(model.population, 4);
  const { measurements } = checkedAvatar(mannequin, person);
  for (const key of PARAMETER_KEYS)
    expect(Math.abs(measurements[key].valueMm - person.known[key].valueMm), key).toBeLessThan(1);
});

test('a doll of loose parts is reshaped, and exported as valid glTF with its parts, colour and texture', async () => {
  const image = encode({ width: 1, height: 1, data: Uint8Array.of(9, 8, 7, 255) });
  const textured = await editedGltf(await doll(), (json) => {
    json.images = [{ uri: `data:image/png;base64,${Buffer.from(image).toString('base64')}`, mimeType: 'image/png' }];
    json.textures = [{ source: 0 }];
    for (const material of json.materials) material.pbrMetallicRoughness.baseColorTexture = { index: 0 };
  });
  const mannequin = await readMannequin(model, textured);
  const avatar = checkedAvatar(mannequin, personOf('male', 1850, 27));
  expect(avatar.readings.inseam.spans[0][1].x).toBeCloseTo(0, 1);
  const glb = await exportAvatar(avatar, 'glb', mannequin.parts);
  expect(await glbFaults(glb)).toEqual([]);
  const { meshes } = await readScene(glb, 'doll');
  expect(meshes.map(({ finish }) => finish.colour)).toEqual(Array(17).fill([0.1, 0.2, 0.3, 1]));
  expect([...new Set(meshes.map(({ finish }) => finish.texture.image))]).toEqual([image]);
  const heightsM = meshes.flatMap(({ positions }) => [...positions.filter((_, at) => at % 3 === 1)]);
  expect(Math.max(...heightsM)).toBeCloseTo(1.85, 2);
});

test("a VRM file's own list of bones counts, whatever they are called", async () => {
  const file = await editedGltf(await doll(), (json) => {
    const bones = json.nodes.flatMap(({ name = '' }, node) => {
      const [, side, bone] = name.match(/^J_Bip_(.)_(.+)/) ?? [];
      return bone ? [[{ L: 'left', R: 'right', C: '' }[side] + bone, { node }]] : [];
    });
    for (const [index, node] of json.nodes.entries()) node.name = `骨${index}`;
    json.extensions = { VRMC_vrm: { humanoid: { humanBones: Object.fromEntries(bones) } } };
    json.extensionsUsed = json.extensionsRequired = ['KHR_materials_unlit'];
  });
  expect((await readMannequin(model, file)).parts).toHaveLength(17);
});

// Each bone carries the next.
test.each([
  ['mixamorig:LeftShoulder mixamorig:LeftArm mixamorig:LeftHand', 'l_sternoclavicular l_shoulder l_wrist'],
  ['mixamorig:Spine_02 mixamorig:LeftArm_09 mixamorig:LeftHand_011', 'vl3 l_shoulder l_wrist'],
  ['hanim_l_shoulder tail hanim_r_talocrural', 'l_shoulder - r_ankle'],
  ['rightUpperArm rightLittleProximal', 'r_shoulder r_pinky1'],
  ['DEF-thigh.R DEF-thigh.R.001 DEF-shin.R DEF-foot.R', 'r_hip - r_knee r_ankle'],
  ['RHipJoint RightUpLeg RightLeg RightFoot', '- r_hip r_knee r_ankle'],
  ['RightLeg RightShin RightFoot', 'r_hip r_knee r_ankle'],
  ['lCollar lShldrBend lShldrTwist lForearmBend lHand', 'l_sternoclavicular l_shoulder - l_elbow l_wrist'],
])('the bones %s are recognised', (names, joints) => {
  const bones = names.split(' ').map((name, index) => ({ name, parent: index - 1 }));
  const jointOfBone = new Map([...matchBones(bones)].map(([joint, bone]) => [bone, joint]));
  expect(bones.map((_, bone) => jointOfBone.get(bone) ?? '-').join(' ')).toBe(joints);
});

test.each([
  [
    (json) =>
      Object.assign(
        json.nodes.find(({ name }) => name === 'J_Bip_L_Hand'),
        { name: 'x' },
      ),
    /no bone for the left hand/,
  ],
  [(json) => Object.assign(json, { extensionsRequired: ['KHR_draco_mesh_compression'] }), /without compression/],
  [(json) => Object.assign(json.buffers[0], { uri: 'doll.bin' }), /other files/],
  [(json) => Object.assign(json.accessors[1], { count: 1e9 }), /more than/],
  [(json) => Object.assign(json.nodes[0], { children: [0] }), /loop/],
])('a faulty template is refused: %#', async (edit, message) => {
  await expect(readMannequin(model, await editedGltf(await doll(), edit))).rejects.toThrow(message);
});
