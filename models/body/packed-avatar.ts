// An avatar as it travels to a page: CBOR, with positions in tenths of a millimetre and weights in bytes.
import { decode, encode } from 'cbor-x';
import type { Avatar } from './avatar.ts';
import { INFLUENCES } from './body.ts';
import { byMeasurement, type MeasurementKey } from './measurements.ts';
import type { Reading } from './tape.ts';

export interface ShownAvatar extends Omit<Avatar, 'readings'> {
  tapes: Record<MeasurementKey, Tape[]>;
}

export interface Tape {
  /** Packed xyz, in the standard pose. */
  pointsM: Float32Array;
  isLoop: boolean;
}

interface Packed extends Omit<ShownAvatar, 'body' | 'rig'> {
  positions: Int16Array;
  jointsM: Float32Array;
  triangles: Uint16Array;
  skinJoints: Uint8Array;
  skinWeights: Uint8Array;
}

const STEPS_PER_METRE = 10_000;

export const tapesOf = ({ sections = [], spans = [] }: Reading): Tape[] => [
  ...sections.map((section) => ({ pointsM: section.outlineM(), isLoop: true })),
  ...spans.map((ends) => ({ pointsM: Float32Array.from(ends.flatMap((end) => end.toArray())), isLoop: false })),
];

export const toShown = ({ readings, ...avatar }: Avatar): ShownAvatar => ({
  ...avatar,
  tapes: byMeasurement((key) => tapesOf(readings[key])),
});

/** For bodies of our own mesh, whose vertices can be numbered in 16 bits. */
export function packAvatar({ body, rig, ...rest }: ShownAvatar): Uint8Array {
  return encode({
    ...rest,
    positions: Int16Array.from(body.positionsM, (partM) => Math.round(partM * STEPS_PER_METRE)),
    jointsM: body.jointsM,
    triangles: Uint16Array.from(rig.triangles),
    skinJoints: rig.skinJoints,
    skinWeights: Uint8Array.from(rig.skinWeights, (weight) => Math.round(255 * weight)),
  } satisfies Packed);
}

export function unpackAvatar(bytes: Uint8Array | ArrayBuffer): ShownAvatar {
  const { positions, jointsM, triangles, skinJoints, skinWeights, ...rest } = decode(new Uint8Array(bytes)) as Packed;
  const totalAt = (at: number): number =>
    skinWeights
      .subarray(at - (at % INFLUENCES), at - (at % INFLUENCES) + INFLUENCES)
      .reduce((sum, weight) => sum + weight);
  return {
    ...rest,
    body: { positionsM: Float32Array.from(positions, (steps) => steps / STEPS_PER_METRE), jointsM },
    rig: {
      triangles: Uint32Array.from(triangles),
      skinJoints,
      skinWeights: Float32Array.from(skinWeights, (weight, at) => weight / totalAt(at)),
    },
  };
}
