// Which of our joints each bone of an H-Anim, Mixamo or VRM-style rig is.
import { FINGERS, JOINTS } from '../body/skeleton.ts';

const MAKERS = /^.*[:|]|^(mixamorig\d*|hanim|j_bip(_c(?=_))?|bip0*1|def|cc_base)[\s_.-]*/i;
// biome-ignore format: a table
const MIDDLE: Record<string, string> = {
  HumanoidRoot: 'hips pelvis humanoidroot', vl3: 'spine', vt10: 'spine1 chest', vt6: 'spine2 upperchest', vc7: 'neck neck1',
  skullbase: 'head', temporomandibular: 'jaw',
};
// biome-ignore format: a table
const PAIRED: Record<string, string> = {
  sternoclavicular: 'clavicle collar', shoulder: 'arm upperarm', elbow: 'forearm lowerarm', wrist: 'hand radiocarpal',
  hip: 'upleg upperleg thigh', knee: 'leg lowerleg calf shin', ankle: 'foot talocrural',
  metatarsal: 'toebase toes toe ball metatarsophalangeal', eyeball_joint: 'eye',
};

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

function listSynonyms(): Map<string, string> {
  const synonyms = new Map<string, string>();
  const add = (joint: string, names: string, side = ''): void => {
    for (const name of names.split(' ')) synonyms.set(side + name, side + joint);
  };
  for (const [joint, names] of Object.entries(MIDDLE)) add(joint, names);
  for (const side of ['l_', 'r_']) {
    for (const [joint, names] of Object.entries(PAIRED)) add(joint, names, side);
    for (const digit of ['thumb', ...FINGERS]) {
      const knuckles =
        digit === 'thumb' ? ['metacarpal', 'proximal', 'distal'] : ['proximal', 'intermediate', 'distal'];
      for (const name of digit === 'pinky' ? [digit, 'little'] : [digit])
        for (const [index, knuckle] of knuckles.entries())
          add(
            digit + (index + 1),
            `${name}${index + 1} hand${name}${index + 1} ${name}0${index + 1} ${name}${knuckle}`,
            side,
          );
    }
  }
  for (const { name } of JOINTS) synonyms.set(plainName(name), name);
  return synonyms;
}

/** Such as `l_upperarm`, from `J_Bip_L_UpperArm`, `leftUpperArm` or `upper_arm.L`. */
function plainName(boneName: string): string {
  const name = boneName.slice(-100).replace(MAKERS, '');
  const mark = name.match(/^(left|right)|^([lr])[\s_.-]|[\s_.-]([lr])$|(left|right)$/i);
  if (!mark) return lettersOf(name);
  return `${mark.slice(1).find(Boolean)?.[0].toLowerCase()}_${lettersOf(name.replace(mark[0], ''))}`;
}

const SYNONYMS = listSynonyms();

/** For each bone, our joint's name if it has one. */
export function matchJoints(boneNames: string[]): (string | undefined)[] {
  const names = boneNames.map(plainName);
  // H-Anim's shoulder is the arm's own joint. A rig with an upper arm besides means the collarbone by it.
  const hasUpperArm = names.some((name) => /^l_(upper)?arm$/.test(name));
  return names.map((name) =>
    hasUpperArm && /^[lr]_shoulder$/.test(name) ? `${name[0]}_sternoclavicular` : SYNONYMS.get(name),
  );
}
