// Takes out of a capture what the performer never did: a leading calibration pose, spikes and jitter.
import { Quaternion } from 'three';
import { clamp } from '../../math/scalar.ts';
import type { Capture } from './bvh.ts';

const LEAD_IN_S = 0.1;
/** No limb keeps this up in life. */
const JUMP_RAD_PER_S = 10;
const JUMP_RAD = 0.9;
const JITTER_S = 0.014;
/** Faster captures are thinned to about this. */
const SHORTEST_FRAME_S = 1 / 120;
/** A long clip is thinned further, to bound memory: at the longest allowed, this is 30 frames a second. */
const MOST_FRAMES = 18_000;

/** A Gaussian blur over `sigma` frames. The ends are continued straight, so a steady speed stays steady. */
export function smoothSeries(values: ArrayLike<number>, sigma: number): Float64Array {
  const last = values.length - 1;
  const reach = Math.min(last, Math.ceil(2.5 * sigma));
  const weights = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-0.5 * ((at - reach) / sigma) ** 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  const padded = new Float64Array(values.length + 2 * reach).map((_, at) => {
    const edge = clamp(at - reach, 0, last);
    return 2 * values[edge] - values[2 * edge - at + reach];
  });
  return new Float64Array(values.length).map((_, frame) => {
    let sum = 0;
    for (let at = 0; at < weights.length; at++) sum += weights[at] * padded[frame + at];
    return sum / total;
  });
}

/** A median of three against spikes, then a blur; every `stride`th frame is kept. */
function filter(packed: Float32Array, width: number, sigma: number, stride: number): Float32Array {
  const count = packed.length / width;
  const kept = new Float32Array(width * Math.ceil(count / stride));
  for (let part = 0; part < width; part++) {
    const values = new Float64Array(count).map((_, frame) => packed[width * frame + part]);
    const median = (value: number, at: number): number =>
      at === 0 || at === count - 1
        ? value
        : clamp(value, Math.min(values[at - 1], values[at + 1]), Math.max(values[at - 1], values[at + 1]));
    const smooth = values.every((value) => value === values[0]) ? values : smoothSeries(values.map(median), sigma);
    for (let frame = 0; frame < count; frame += stride) kept[(width * frame) / stride + part] = smooth[frame];
  }
  return kept;
}

/** Puts each of some packed quaternions, in place, on the side of the sphere of the one before. */
export function keepToOneSide<Packed extends Float32Array | Float64Array>(packed: Packed): Packed {
  for (let at = 4; at < packed.length; at += 4) {
    let likeness = 0;
    for (let part = at; part < at + 4; part++) likeness += packed[part] * packed[part - 4];
    if (likeness < 0) for (let part = at; part < at + 4; part++) packed[part] *= -1;
  }
  return packed;
}

/** A clip that opens with a T-pose leaves it at once, or within a few frames, at an impossible speed. */
function leadInFrames({ joints, frameS, frameCount }: Capture, watched: number[]): number {
  const rotationAt = (joint: number, frame: number) => new Quaternion().fromArray(joints[joint].rotations, 4 * frame);
  let count = 0;
  for (let frame = 1; frame <= Math.min(Math.ceil(LEAD_IN_S / frameS), frameCount - 2); frame++) {
    const turnsRad = watched.map((joint) => rotationAt(joint, frame).angleTo(rotationAt(joint, frame - 1)));
    if (Math.max(...turnsRad) > Math.min(JUMP_RAD, JUMP_RAD_PER_S * frameS)) count = frame;
  }
  return count;
}

/** The rotations come back a little short of unit length. */
export function cleanCapture(capture: Capture, shoulders: number[]): Capture {
  const first = leadInFrames(capture, shoulders);
  const sigma = JITTER_S / capture.frameS;
  const stride = Math.max(Math.ceil(capture.frameCount / MOST_FRAMES), Math.round(SHORTEST_FRAME_S / capture.frameS));
  const joints = capture.joints.map(({ offsets, rotations, ...joint }) => ({
    ...joint,
    offsets: filter(offsets.subarray(3 * first), 3, sigma, stride),
    rotations: filter(keepToOneSide(rotations.slice(4 * first)), 4, sigma, stride),
  }));
  return { joints, frameS: stride * capture.frameS, frameCount: joints[0].offsets.length / 3 };
}
