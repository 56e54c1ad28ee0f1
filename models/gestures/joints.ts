// The joints of one arm and its hand, as the editor's sliders and the gesture files name them.

/** In degrees: the least, the most, and the value at ease. The same numbers give mirror images on the two sides. */
type Range = readonly [least: number, most: number, atEase: number];

export const JOINT_RANGES_DEG = {
  shoulderRaise: [-50, 170, 0],
  shoulderSpread: [-30, 90, 9],
  shoulderTwist: [-90, 90, 0],
  elbowBend: [0, 145, 13],
  elbowTwist: [-90, 90, 0],
  wristBend: [-70, 70, 0],
  wristTilt: [-35, 20, 0],
  thumbSpread: [10, 75, 35],
  thumbAcross: [0, 80, 35],
  thumbBase: [-10, 60, 10],
  thumbTip: [-20, 80, 10],
  indexBase: [0, 90, 15],
  indexMiddle: [0, 105, 20],
  indexSpread: [0, 20, 2],
  middleBase: [0, 90, 18],
  middleMiddle: [0, 105, 24],
  middleSpread: [-12, 12, 0],
  ringBase: [0, 90, 20],
  ringMiddle: [0, 105, 27],
  ringSpread: [0, 15, 2],
  pinkyBase: [0, 90, 22],
  pinkyMiddle: [0, 105, 30],
  pinkySpread: [0, 30, 5],
} as const satisfies Record<string, Range>;

export type JointName = keyof typeof JOINT_RANGES_DEG;
export const JOINT_NAMES = Object.keys(JOINT_RANGES_DEG) as JointName[];
export type AnglesDeg = Record<JointName, number>;

export const anglesFrom = (angleOf: (name: JointName, index: number) => number): AnglesDeg => {
  const angles = {} as AnglesDeg;
  JOINT_NAMES.forEach((name, index) => {
    angles[name] = angleOf(name, index);
  });
  return angles;
};

export const AT_EASE: Readonly<AnglesDeg> = anglesFrom((name) => JOINT_RANGES_DEG[name][2]);
