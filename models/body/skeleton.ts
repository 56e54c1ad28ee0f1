export type Side = 'l' | 'r';
export const SIDES: readonly Side[] = ['l', 'r'];
/** The figure's left is +X. */
export const SIDE_SIGN: Record<Side, number> = { l: 1, r: -1 };
export const FINGERS = ['index', 'middle', 'ring', 'pinky'] as const;

export interface Joint {
  /** H-Anim's name; H-Anim has none for the four twist joints of each side. */
  name: string;
  /** -1 for the root. A parent always comes before its children. */
  parent: number;
  /** The segment of skin that the joint carries. */
  segment: string;
}

type Link = readonly [joint: string, segment: string];

function buildJoints(): Joint[] {
  const joints: Joint[] = [];
  const chain = (parentName: string, links: Link[], prefix = ''): void => {
    let parent = joints.findIndex((joint) => joint.name === parentName);
    for (const [name, segment] of links) {
      parent = joints.push({ name: prefix + name, parent, segment: prefix + segment }) - 1;
    }
  };
  const digit = (name: string): Link[] => [1, 2, 3].map((knuckle) => [name + knuckle, name]);
  chain('', [
    ['HumanoidRoot', 'pelvis'],
    ['vl5', 'pelvis'],
    ['vl3', 'abdomen'],
    ['vl1', 'abdomen'],
    ['vt10', 'chest'],
    ['vt6', 'chest'],
  ]);
  chain('vt6', [
    ['vc7', 'neck'],
    ['vc4', 'neck'],
    ['vc2', 'neck'],
    ['skullbase', 'head'],
    ['temporomandibular', 'head'],
  ]);
  for (const side of SIDES) {
    const prefix = `${side}_`;
    joints.push({
      name: `${prefix}eyeball_joint`,
      parent: joints.findIndex(({ name }) => name === 'skullbase'),
      segment: 'head',
    });
    chain(
      'vt6',
      [
        ['sternoclavicular', 'clavicle'],
        ['acromioclavicular', 'scapula'],
        ['shoulder', 'upperarm'],
        ['upperarm_twist', 'upperarm'],
      ],
      prefix,
    );
    chain(
      `${prefix}upperarm_twist`,
      [
        ['elbow', 'forearm'],
        ['forearm_twist', 'forearm'],
        ['wrist', 'hand'],
      ],
      prefix,
    );
    chain(`${prefix}wrist`, digit('thumb'), prefix);
    for (const finger of FINGERS) chain(`${prefix}wrist`, [[`${finger}0`, 'hand'], ...digit(finger)], prefix);
    chain(
      'HumanoidRoot',
      [
        ['hip', 'thigh'],
        ['thigh_twist', 'thigh'],
        ['knee', 'calf'],
        ['calf_twist', 'calf'],
        ['ankle', 'foot'],
        ['metatarsal', 'toes'],
      ],
      prefix,
    );
  }
  return joints;
}

/** The 77 joints. In the standard pose every joint's frame is the world's, so a rest pose has no rotations. */
export const JOINTS: readonly Joint[] = buildJoints();
export const JOINT_COUNT = JOINTS.length;
export const SEGMENTS: readonly string[] = [...new Set(JOINTS.map((joint) => joint.segment))];

const INDEX_BY_NAME = new Map(JOINTS.map((joint, index) => [joint.name, index]));

export function jointIndex(name: string): number {
  const index = INDEX_BY_NAME.get(name);
  if (index === undefined) throw new RangeError(`The skeleton has no joint called "${name}"`);
  return index;
}

/** True for `ancestor` itself and for everything that it carries. */
export function isCarriedBy(joint: number, ancestor: number): boolean {
  let at = joint;
  while (at > ancestor) at = JOINTS[at].parent;
  return at === ancestor;
}
