// Which bone of somebody else's rig is which of our joints, for motion clips and templates alike.
import { FINGERS, JOINTS, SIDES, type Side } from './skeleton.ts';

export interface Bone {
  name: string;
  /** -1 for a root. */
  parent: number;
}

export const SIDE_WORDS: Record<Side, string> = { l: 'left', r: 'right' };

/** From the trunk outward. */
export const ARM_JOINTS = ['shoulder', 'elbow', 'wrist'];
export const LEG_JOINTS = ['hip', 'knee', 'ankle'];

function digitWords(digit: string): [joint: string, words: string][] {
  const knuckles = digit === 'thumb' ? ['metacarpal', 'proximal', 'distal'] : ['proximal', 'intermediate', 'distal'];
  const names = digit === 'pinky' ? [digit, 'little'] : [digit];
  return knuckles.map((knuckle, index) => [
    digit + (index + 1),
    names.map((name) => `hand${name}${index + 1} ${name}0${index + 1} ${name}${index + 1} ${name}${knuckle}`).join(' '),
  ]);
}

/**
 * What other rigs call our joints, the surest word first. "Shoulder" and "leg" mean different joints in different rigs,
 * so limbs are matched from their ends toward the trunk, and no bone is taken twice.
 */
const WORDS: Record<string, string> = {
  HumanoidRoot: 'hips pelvis',
  vl3: 'spine',
  vt10: 'spine1 chest',
  vt6: 'spine2 upperchest',
  vc7: 'neck',
  skullbase: 'head skullbase',
  temporomandibular: 'jaw',
  eyeball_joint: 'eye',
  sternoclavicular: 'clavicle collar shoulder',
  shoulder: 'upperarm uparm armupper humerus shldr shldrbend arm shoulder',
  elbow: 'elbow forearm lowerarm lowarm armlower radius forearmbend',
  wrist: 'wrist hand radiocarpal',
  hip: 'upleg upperleg legupper thigh thighbend femur leg hip',
  knee: 'knee shin calf tibia lowerleg lowleg leglower leg',
  ankle: 'ankle foot talocrural',
  metatarsal: 'toebase toes toe ball metatarsophalangeal',
  ...Object.fromEntries(['thumb', ...FINGERS].flatMap(digitWords)),
};

const LONGEST_NAME = 100;

/** A name's lower-case letters without its namespace, and the last figures in it. */
interface Spelling {
  letters: string;
  /** Where a word of the table has none, a bone may have any. */
  figures?: string;
}

function spellingOf(name: string): Required<Spelling> {
  const own = name.slice(-LONGEST_NAME).replace(/^.*[:|]/, '');
  const letters = own.toLowerCase().replace(/[^a-z]/g, '');
  return { letters: letters.replace(/(joint|jnt)$/, ''), figures: own.match(/\d+/g)?.at(-1) ?? '' };
}

function spellingsFor(joint: string): Spelling[] {
  const side = SIDES.find((each) => joint.startsWith(`${each}_`));
  const part = side ? joint.slice(2) : joint;
  // VRoid marks the middle of the body with a C.
  const marks = side ? [SIDE_WORDS[side], side] : ['', 'c'];
  const words = (WORDS[part]?.split(' ') ?? []).map(spellingOf);
  return [
    ...words.map(({ letters, figures }) => ({ letters, figures: figures || undefined })),
    spellingOf(part),
  ].flatMap(({ letters, figures }) =>
    marks.flatMap((mark) => [mark + letters, letters + mark]).map((marked) => ({ letters: marked, figures })),
  );
}

const SPELLINGS = new Map(JOINTS.map(({ name }) => [name, spellingsFor(name)]));
const spellingsOf = (joint: string): Spelling[] => SPELLINGS.get(joint) ?? [];

/** What may stand before every limb's name, such as "Bip01". Helper bones often have a prefix of their own. */
function prefixesOf(names: string[]): string[] {
  const endings = ['l_wrist', 'r_ankle'].flatMap(spellingsOf).map(({ letters }) => letters);
  const prefixes = names.flatMap((name) =>
    endings.filter((ending) => name.endsWith(ending)).map((ending) => name.slice(0, -ending.length)),
  );
  return [...new Set(['', ...prefixes])];
}

/** From the root down. */
export function ancestorsOf(bones: Bone[], bone: number): number[] {
  const ancestors: number[] = [];
  for (let at = bones[bone].parent; at >= 0; at = bones[at].parent) ancestors.push(at);
  return ancestors.reverse();
}

/** By the name of our joint, the index of its bone. Joints that the rig lacks are left out. */
export function matchBones(bones: Bone[]): Map<string, number> {
  const spellings = bones.map(({ name }) => spellingOf(name));
  const bonesByLetters = new Map<string, number[]>(spellings.map(({ letters }) => [letters, []]));
  // Of "upperarm01" and "upperarm02", the first is the joint.
  const byFigures = [...bones.keys()].sort((a, b) => Number(spellings[a].figures) - Number(spellings[b].figures));
  for (const bone of byFigures) bonesByLetters.get(spellings[bone].letters)?.push(bone);

  const freeBonesFor = (joint: string, prefix: string, matched: Map<string, number>): number[] =>
    spellingsOf(joint).flatMap(({ letters, figures }) =>
      (bonesByLetters.get(prefix + letters) ?? []).filter(
        (bone) =>
          (figures === undefined || figures === spellings[bone].figures) && ![...matched.values()].includes(bone),
      ),
    );
  const matchLimbs = (prefix: string): Map<string, number> => {
    const matched = new Map<string, number>();
    for (const limb of SIDES.flatMap((side) => [ARM_JOINTS, LEG_JOINTS].map((parts) => ({ side, parts })))) {
      let carriers: number[] = [];
      for (const joint of limb.parts.toReversed().map((part) => `${limb.side}_${part}`)) {
        const free = freeBonesFor(joint, prefix, matched);
        if (free.length === 0) continue;
        // A knee that does not carry the foot is only a target for the animator, unless there is no other.
        const bone = free.find((each) => carriers.includes(each)) ?? free[0];
        matched.set(joint, bone);
        carriers = ancestorsOf(bones, bone);
      }
    }
    return matched;
  };

  const [{ prefix, matched }] = prefixesOf([...bonesByLetters.keys()])
    .map((each) => ({ prefix: each, matched: matchLimbs(each) }))
    .sort((a, b) => b.matched.size - a.matched.size);
  for (const { name } of JOINTS) {
    const [bone] = matched.has(name) ? [] : [prefix, ''].flatMap((each) => freeBonesFor(name, each, matched));
    if (bone !== undefined) matched.set(name, bone);
  }
  return matched;
}
