// The room and its furniture. The window is the line z = 0, the room lies behind it, and +X is the screen's right.
import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import type { Place } from '../motion/motion.ts';

export interface Point {
  xM: number;
  zM: number;
}

/** It stands on the floor. Its length runs from side to side, and its front faces `headingRad`. */
export interface Box extends Place {
  lengthM: number;
  depthM: number;
  heightM: number;
}

export const FURNITURE = {
  rail: { lengthM: 2, depthM: 0.56, heightM: 2 },
  mirror: { lengthM: 0.9, depthM: 0.12, heightM: 2.15 },
  bench: { lengthM: 1.7, depthM: 0.42, heightM: 0.44 },
  step: { lengthM: 1.5, depthM: 1.5, heightM: 0.14 },
  plant: { lengthM: 0.5, depthM: 0.5, heightM: 0.5 },
};
export type Kind = keyof typeof FURNITURE;
export const KINDS = Object.keys(FURNITURE) as Kind[];

export interface Piece extends Box {
  kind: Kind;
  /** How messages refer to it. */
  label: string;
}

/** Where a figure stands to use a piece. */
export interface Spot extends Place {
  piece: Piece;
}

/** Every figure keeps a circle of this radius to itself. */
export const BODY_RADIUS_M = 0.3;
/** Where the figure that welcomes a shopper stands. */
export const WELCOME: Readonly<Place> = { xM: 0, zM: -0.8, headingRad: 0 };
const SPOT_PITCH_M = 0.8;
const STANDING_OFF_M = { rail: 0.54, mirror: 0.9, bench: 0.54 };

const pieceSchema = z.strictObject({
  kind: z.string().trim().toLowerCase().pipe(z.enum(KINDS)),
  name: z.string().max(60).optional(),
  xM: z.number(),
  zM: z.number(),
  headingDeg: z.number().min(-360).max(360).optional(),
  lengthM: z.number().min(0.5).max(20).optional(),
});
export const layoutSchema = z.strictObject({
  widthM: z.number().min(3).max(20),
  depthM: z.number().min(3).max(20),
  furniture: z.array(z.unknown()).max(100).pipe(z.array(pieceSchema)),
});
export type Layout = z.output<typeof layoutSchema>;

export const DEFAULT_LAYOUT: Layout = {
  widthM: 9.6,
  depthM: 7.8,
  furniture: [
    { kind: 'rail', xM: -2.5, zM: -7.5, lengthM: 2.4 },
    { kind: 'rail', xM: 2.5, zM: -7.5, lengthM: 2.4 },
    { kind: 'rail', xM: -4.5, zM: -5, headingDeg: 90 },
    { kind: 'rail', name: 'new in', xM: 3.7, zM: -5, headingDeg: -15, lengthM: 2 },
    { kind: 'mirror', xM: 0, zM: -7.72, lengthM: 1.2 },
    { kind: 'mirror', xM: -2.55, zM: -2.4, headingDeg: 55 },
    { kind: 'bench', xM: 2, zM: -2.7, headingDeg: -25 },
    { kind: 'step', xM: -0.9, zM: -4.5 },
    { kind: 'plant', xM: -4.2, zM: -7.45 },
    { kind: 'plant', xM: 4.2, zM: -7.45 },
  ],
};

export const distanceM = (a: Point, b: Point): number => Math.sqrt((a.xM - b.xM) ** 2 + (a.zM - b.zM) ** 2);
export const bearingRad = (from: Point, to: Point): number => Math.atan2(to.xM - from.xM, to.zM - from.zM);

/** The point `acrossM` to the left of a place and `aheadM` in front of it. */
export function beside({ xM, zM, headingRad }: Place, acrossM: number, aheadM: number): Point {
  const [sine, cosine] = [Math.sin(headingRad), Math.cos(headingRad)];
  return { xM: xM + acrossM * cosine + aheadM * sine, zM: zM - acrossM * sine + aheadM * cosine };
}

/** Anticlockwise from above. */
export const cornersOf = (box: Box): Point[] =>
  [-1, 1, 1, -1].map((across, at) => beside(box, (across * box.lengthM) / 2, ((at < 2 ? 1 : -1) * box.depthM) / 2));

/** From a box's outline. Zero inside it. */
export function gapM(box: Box, { xM, zM }: Point): number {
  const [sine, cosine] = [Math.sin(box.headingRad), Math.cos(box.headingRad)];
  const acrossM = Math.abs((xM - box.xM) * cosine - (zM - box.zM) * sine) - box.lengthM / 2;
  const aheadM = Math.abs((xM - box.xM) * sine + (zM - box.zM) * cosine) - box.depthM / 2;
  return Math.hypot(Math.max(0, acrossM), Math.max(0, aheadM));
}

export const piecesOf = ({ widthM, depthM, furniture }: Layout): Piece[] =>
  furniture.map(({ kind, name, xM, zM, headingDeg = 0, lengthM = FURNITURE[kind].lengthM }, at) => {
    const label = name ? `the ${kind} “${name}”` : `the ${kind} at ${xM}, ${zM} (piece ${at + 1})`;
    const piece = { ...FURNITURE[kind], kind, label, xM, zM, headingRad: RADIANS_PER_DEGREE * headingDeg, lengthM };
    const isOutside = (corner: Point): boolean =>
      Math.max(Math.abs(corner.xM) - widthM / 2, corner.zM, -corner.zM - depthM) > 1e-6;
    if (cornersOf(piece).some(isOutside))
      throw new InputError(
        `The layout puts ${label} outside the room, where xM is ${-widthM / 2} to ${widthM / 2} and zM is ${-depthM} to 0.`,
      );
    return piece;
  });

export function spotsAt(piece: Piece): Spot[] {
  const { kind, lengthM, depthM, headingRad } = piece;
  if (kind === 'plant') return [];
  if (kind === 'step') return [{ ...beside(piece, 0, 0), headingRad, piece }];
  const count = kind === 'mirror' ? 1 : Math.max(1, Math.floor(lengthM / SPOT_PITCH_M + 0.01));
  return Array.from({ length: count }, (_, at) => ({
    ...beside(piece, (at - (count - 1) / 2) * SPOT_PITCH_M, depthM / 2 + STANDING_OFF_M[kind]),
    headingRad: kind === 'bench' ? headingRad : headingRad + Math.PI,
    piece,
  }));
}
