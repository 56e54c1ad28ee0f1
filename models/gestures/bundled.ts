// Everyday gestures. None of them is sign language, and no signer has checked them.
import type { Gesture } from './gesture.ts';
import { HAND_SHAPES } from './hand-shapes.ts';
import type { AnglesDeg } from './joints.ts';

type ArmDeg = [
  raise: number,
  spread: number,
  twist: number,
  elbow: number,
  forearm: number,
  wristBend?: number,
  wristTilt?: number,
];

const arm = (
  [shoulderRaise, shoulderSpread, shoulderTwist, elbowBend, elbowTwist, wristBend = 0, wristTilt = 0]: ArmDeg,
  shape: keyof typeof HAND_SHAPES,
): Partial<AnglesDeg> => ({
  ...{ shoulderRaise, shoulderSpread, shoulderTwist, elbowBend, elbowTwist, wristBend, wristTilt },
  ...HAND_SHAPES[shape],
});

const rightHanded = (name: string, stepS: number, keys: Partial<AnglesDeg>[]): Gesture => ({
  name,
  keys: keys.map((right, at) => ({ timeS: Number((at * stepS).toFixed(2)), right })),
});

const waving = [arm([42, 26, -28, 120, 76, -8, -14], 'open'), arm([42, 26, 2, 122, 66, -8, 10], 'open')];
const beckoning = [arm([26, 12, 4, 78, -80, -12], 'flat'), arm([28, 12, 14, 114, -80, 35], 'cupped')];
const circling = Array.from({ length: 13 }, (_, sixth) => {
  const [across, ahead] = [Math.sin((sixth * Math.PI) / 3), Math.cos((sixth * Math.PI) / 3)];
  const angles = [44 + 4 * ahead, 20, -8 + 13 * across, 112 - 13 * ahead, 55, 10 * ahead, 10 * across];
  return arm(angles.map((angle) => Math.round(angle) || 0) as ArmDeg, 'point');
});
const thumbUp = arm([34, 16, 14, 84, -8, -12, -24], 'thumb up');
const out = arm([0, 38, 0, 4, 0], 'relaxed');
const onHip = arm([-14, 41, 68, 90, -55, -44, 8], 'flat');

export const BUNDLED_GESTURES: readonly Gesture[] = [
  rightHanded('wave', 0.28, [...waving, ...waving, ...waving]),
  rightHanded('beckon', 0.4, [...beckoning, ...beckoning]),
  rightHanded('point', 0.45, [
    arm([52, 24, 0, 48, 40], 'point'),
    ...Array(2).fill(arm([78, 30, 0, 18, 45, -8, -4], 'point')),
  ]),
  rightHanded('thumbs-up', 0.35, [arm([24, 16, 14, 104, -8, -12, -14], 'thumb up'), thumbUp, thumbUp, thumbUp]),
  { name: 'arms out', keys: [0, 1.2].map((timeS) => ({ timeS, left: out, right: out })) },
  rightHanded('turn round', 0.15, circling),
  // What the showroom's figures do at a rail and a mirror.
  rightHanded('browse', 0.9, [
    arm([48, 4, 22, 62, 20], 'relaxed'),
    arm([52, 20, 0, 48, 20, -15], 'pinch'),
    arm([48, 2, 20, 60, 10, 10], 'relaxed'),
    arm([44, 22, -6, 62, -20, -15], 'pinch'),
  ]),
  { name: 'hand on hip', keys: [0, 2.5].map((timeS) => ({ timeS, left: onHip })) },
];
