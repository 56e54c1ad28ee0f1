// Takes out of a capture what the performer never did: a leading calibration pose, spikes and jitter.
import { Quaternion, Vector3 } from 'three';
import { clamp } from '../../math/scalar.ts';
import type { Capture } from './bvh.ts';

const LEAD_IN_S = 0.1;
/** No limb keeps this up in life. */
const JUMP_RAD_PER_S = 10;
const JUMP_RAD = 0.9;
const JITTER_S = 0.014;

/** A Gaussian blur over `sigma` frames. The ends are continued straight, so a steady speed stays steady. */
export function smoothSeries(values: ArrayLike<number>, sigma: number): number[] {
  const last = values.length - 1;
  const reach = Math.min(last, Math.ceil(2.5 * sigma));
  const weights = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-0.5 * ((at - reach) / sigma) ** 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  return Array.from(values, (_, frame) => {
    let sum = 0;
    for (let at = frame - reach; at <= frame + reach; at++) {
      const edge = clamp(at, 0, last);
      sum += weights[at - frame + reach] * (2 * values[edge] - values[2 * edge - at]);
    }
    return sum / total;
  });
}

function filter(frames: number[][], sigma: number): number[][] {
  const columns = frames[0].map((_, part) => {
    const values = frames.map((frame) => frame[part]);
    if (values.every((value) => value === values[0])) return values;
    const medians = values.map((value, at) => {
      const [before = value, after = value] = [values[at - 1], values[at + 1]];
      return clamp(value, Math.min(before, after), Math.max(before, after));
    });
    return smoothSeries(medians, sigma);
  });
  return frames.map((_, frame) => columns.map((column) => column[frame]));
}

/** Quaternions as rows of numbers, each on the side of the sphere of the one before. */
export function continuousRows(rotations: Quaternion[]): number[][] {
  let sign = 1;
  return rotations.map((rotation, frame) => {
    if (frame > 0 && rotation.dot(rotations[frame - 1]) < 0) sign = -sign;
    return rotation.toArray().map((part) => sign * part);
  });
}

/** A clip that opens with a T-pose leaves it at once, or within a few frames, at an impossible speed. */
function leadInFrames({ joints, frameS }: Capture, watched: number[]): number {
  const most = Math.min(Math.ceil(LEAD_IN_S / frameS), joints[0].rotations.length - 2);
  let count = 0;
  for (let frame = 1; frame <= most; frame++) {
    const turnsRad = watched.map((joint) => joints[joint].rotations[frame].angleTo(joints[joint].rotations[frame - 1]));
    if (Math.max(...turnsRad) > Math.min(JUMP_RAD, JUMP_RAD_PER_S * frameS)) count = frame;
  }
  return count;
}

export function cleanCapture(capture: Capture, shoulders: number[]): Capture {
  const first = leadInFrames(capture, shoulders);
  const sigma = JITTER_S / capture.frameS;
  const joints = capture.joints.map(({ offsets, rotations, ...joint }) => ({
    ...joint,
    offsets: filter(
      offsets.slice(first).map((offset) => offset.toArray()),
      sigma,
    ).map((row) => new Vector3().fromArray(row)),
    rotations: filter(continuousRows(rotations.slice(first)), sigma).map((row) =>
      new Quaternion().fromArray(row).normalize(),
    ),
  }));
  return { ...capture, joints };
}
