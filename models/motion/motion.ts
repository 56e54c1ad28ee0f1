import type { Body, Rig } from '../body/body.ts';
import type { Pose } from '../body/pose.ts';

/** Whoever moves. */
export interface Subject {
  body: Body;
  rig: Rig;
}

export interface Place {
  xM: number;
  zM: number;
  /** About Y; 0 faces +Z. It must not wrap. */
  headingRad: number;
}
export type Path = (timeS: number) => Place;

export const ORIGIN: Readonly<Place> = { xM: 0, zM: 0, headingRad: 0 };

export interface Stool {
  kind: 'stool';
  heightM: number;
  zM: number;
  radiusM: number;
}

/** Scenery that a motion needs, in the motion's own space. */
export type Prop =
  | Stool
  | { kind: 'stairs'; startM: number; treadM: number; riseM: number; count: number }
  | { kind: 'runway'; lengthM: number };

/** A movement made for one body. It starts at the origin, facing +Z. */
export interface Motion {
  durationS: number;
  /** A loop runs on past its duration without a seam. Any other motion holds its ends. */
  isLoop: boolean;
  /** One cycle of a gait, from the left heel's strike. Blends match such motions in phase. */
  isGait?: boolean;
  /** A new pose in the world, travel included. */
  poseAt(timeS: number): Pose;
  /** Where the figure has got to, if it travels. */
  placeAt?: Path;
  prop?: Prop;
}
