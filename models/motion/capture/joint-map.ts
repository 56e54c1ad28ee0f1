// Finds the limbs of a skeleton by name. One word means different joints in different rigs ("shoulder", "leg"),
// so each limb is read from its end toward the trunk, and each list is in order of preference.
import { InputError } from '../../input-error.ts';
import type { CapturedJoint } from './bvh.ts';

const WORDS = {
  wrist: 'wrist hand',
  elbow: 'elbow forearm lowerarm lowarm armlower radius forearmbend',
  shoulder: 'upperarm uparm armupper humerus shldr shldrbend arm shoulder',
  ankle: 'ankle foot',
  knee: 'knee shin calf tibia lowerleg lowleg leglower leg',
  hip: 'upleg upperleg legupper thigh thighbend femur leg hip',
};
type Part = keyof typeof WORDS;

export interface JointMap {
  pelvis: number;
  chest: number;
  head?: number;
  /** Left, then right; each from the trunk outward. */
  arms: number[][];
  legs: number[][];
}

/** Lower-case letters alone, without the namespace. */
const plainName = ({ name }: CapturedJoint): string =>
  name
    .replace(/^.*[:|]/, '')
    .toLowerCase()
    .replace(/[^a-z]/g, '')
    .replace(/(joint|jnt)$/, '');

const spellingsOf = (side: string, part: Part): string[] =>
  WORDS[part].split(' ').flatMap((word) => [side, side[0]].flatMap((mark) => [mark + word, word + mark]));

/** What may stand before every limb's name, such as "Bip01". Helper bones often have a prefix of their own. */
function prefixesOf(names: string[]): string[] {
  const endings = [...spellingsOf('left', 'wrist'), ...spellingsOf('right', 'ankle')];
  const prefixes = names.flatMap((name) =>
    endings.filter((ending) => name.endsWith(ending)).map((ending) => name.slice(0, -ending.length)),
  );
  return [...new Set(['', ...prefixes])];
}

export function mapJoints(joints: CapturedJoint[]): JointMap {
  const names = joints.map(plainName);
  const ancestorsOf = (joint: number): number[] =>
    joints[joint].parent < 0 ? [] : [...ancestorsOf(joints[joint].parent), joints[joint].parent];
  const limbsUnder = (prefix: string) => {
    const missing: string[] = [];
    const limbOf = (side: string, parts: Part[]): number[] => {
      let candidates = [...joints.keys()];
      const found = parts.map((part) => {
        const [joint] = spellingsOf(side, part)
          .map((spelling) => prefix + spelling)
          .flatMap((name) => candidates.filter((candidate) => names[candidate] === name));
        if (joint === undefined) missing.push(`${side} ${part}`);
        else candidates = ancestorsOf(joint);
        return joint;
      });
      return found.reverse();
    };
    const arms = ['left', 'right'].map((side) => limbOf(side, ['wrist', 'elbow', 'shoulder']));
    const legs = ['left', 'right'].map((side) => limbOf(side, ['ankle', 'knee', 'hip']));
    return { arms, legs, missing };
  };
  const [{ arms, legs, missing }] = prefixesOf(names)
    .map(limbsUnder)
    .sort((a, b) => a.missing.length - b.missing.length);
  if (missing.length > 0) {
    const all = joints.map(({ name }) => name.slice(0, 40)).filter(Boolean);
    throw new InputError(`The clip has no joint for the ${missing.join(', ')}. Its joints are: ${all.join(', ')}.`);
  }
  const forkOf = ([[left], [right]]: number[][]): number =>
    ancestorsOf(left).findLast((joint) => ancestorsOf(right).includes(joint)) ?? 0;
  const head = names.findIndex((name) => /(head|skullbase)$/.test(name));
  return { pelvis: forkOf(legs), chest: forkOf(arms), head: head < 0 ? undefined : head, arms, legs };
}
