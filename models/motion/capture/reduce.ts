// From a pose every frame to as few keys as keep every joint within a stated distance.
import type { Body } from '../../body/body.ts';
import { forwardKinematics, type Pose, posedJoints, restPose } from '../../body/pose.ts';
import { isCarriedBy, JOINTS } from '../../body/skeleton.ts';
import { best, pointAt } from '../../math/mesh.ts';
import { Curve } from '../keyframes.ts';
import { keepToOneSide } from './clean.ts';

export interface KeyedClip {
  /** The root's shift, then each joint's rotation, against the frame number. */
  curves: Curve[];
  /** `frame` may be a fraction. */
  poseAt(frame: number): Pose;
}

/** Skin lies at least this far from a joint, so even a last joint's turn shows. */
const LEAST_REACH_M = 0.12;
/** A clip is first cut into stretches no longer than this, so that the work grows only as fast as the clip. */
const LONGEST_STRETCH = 1024;

/** The root's shift or one joint's rotation, through a clip. */
class Track {
  curve: Curve;
  /** For each frame, how far the curve is from the clip. */
  readonly strays: Float64Array;
  private readonly rows: Float64Array[];

  constructor(values: Float64Array, width: number, allowance: number) {
    const count = values.length / width;
    this.strays = new Float64Array(count);
    const isStill = values.every((value, at) => Math.abs(value - values[at % width]) < 1e-9);
    this.rows = Array.from({ length: isStill ? 1 : count }, (_, at) => values.subarray(width * at, width * (at + 1)));
    this.curve = new Curve([0], this.rows);
    if (isStill) return;
    const stretches = Math.ceil((count - 1) / LONGEST_STRETCH);
    let added = Array.from({ length: stretches }, (_, at) => Math.round(((at + 1) * (count - 1)) / stretches));
    while (added.length > 0) {
      this.addKeys(added);
      const { knots } = this.curve;
      added = knots.slice(1).flatMap((end, stretch) => {
        let worst = knots[stretch];
        for (let frame = worst + 1; frame < end; frame++) if (this.strays[frame] > this.strays[worst]) worst = frame;
        return this.strays[worst] > allowance ? [worst] : [];
      });
    }
  }

  /** Marks the frames that move in `changed`. */
  addKeys(frames: number[], changed?: Uint8Array): void {
    const added = new Set(frames);
    const knots = [...new Set([...this.curve.knots, ...frames])].sort((a, b) => a - b);
    this.curve = new Curve(
      knots,
      knots.map((frame) => this.rows[frame]),
    );
    const keyed = new Float64Array(this.rows[0].length);
    for (let key = 0; key + 1 < knots.length; key++) {
      // A key bends the curve for two stretches either way.
      if (![-1, 0, 1, 2].some((step) => added.has(knots[key + step]))) continue;
      changed?.fill(1, knots[key], knots[key + 1]);
      for (let frame = knots[key]; frame < knots[key + 1]; frame++) {
        this.curve.at(frame, keyed);
        let sum = 0;
        for (let part = 0; part < keyed.length; part++) sum += (keyed[part] - this.rows[frame][part]) ** 2;
        this.strays[frame] = Math.sqrt(sum);
      }
    }
  }
}

function trackOf(poses: Pose[], joint: number, allowance: number): Track {
  const width = joint < 0 ? 3 : 4;
  const values = new Float64Array(width * poses.length);
  poses.forEach(({ rootShiftM, rotations }, frame) => {
    for (let part = 0; part < width; part++)
      values[width * frame + part] = joint < 0 ? rootShiftM[part] : rotations[4 * joint + part];
  });
  return new Track(joint < 0 ? values : keepToOneSide(values), width, allowance);
}

function poseOf(curves: Curve[], frame: number, pose = restPose()): Pose {
  const { rootShiftM, rotations } = pose;
  curves[0].at(frame, rootShiftM);
  for (let at = 0; at < rotations.length; at += 4) {
    curves[1 + at / 4].at(frame, rotations, at);
    const length = Math.sqrt(
      rotations[at] ** 2 + rotations[at + 1] ** 2 + rotations[at + 2] ** 2 + rotations[at + 3] ** 2,
    );
    for (let part = at; part < at + 4; part++) rotations[part] /= length;
  }
  return pose;
}

export function reduceToKeys({ jointsM }: Pick<Body, 'jointsM'>, poses: Pose[], toleranceM = 0.01): KeyedClip {
  /** How far `end` moves for each unit that a track strays. The root's shift counts as joint -1. */
  const leverM = (joint: number, end: number): number =>
    joint < 0 ? 1 : isCarriedBy(end, joint) ? 2 * pointAt(jointsM, end).distanceTo(pointAt(jointsM, joint)) : 0;
  const leversM = [-1, ...JOINTS.keys()].map((joint) => JOINTS.map((_, end) => leverM(joint, end)));
  const tracks = leversM.map((levers, track) =>
    trackOf(poses, track - 1, toleranceM / Math.max(2 * LEAST_REACH_M, ...levers)),
  );

  const keyed = restPose();
  const transforms = forwardKinematics(jointsM, keyed);
  const jointsOf = (pose: Pose, out?: Float32Array): Float32Array =>
    posedJoints(jointsM, forwardKinematics(jointsM, pose, transforms), out);
  const [truthsM, keyedM] = [poses.map((pose) => jointsOf(pose)), jointsM.slice()];
  const [missesM, worstJoints] = [new Float64Array(poses.length), new Uint8Array(poses.length)];
  const changed = new Uint8Array(poses.length).fill(1);
  // Errors add up along a limb. Wherever the sum peaks too high, the track that adds most to it gains a key.
  for (;;) {
    const curves = tracks.map(({ curve }) => curve);
    truthsM.forEach((truthM, frame) => {
      if (!changed[frame]) return;
      jointsOf(poseOf(curves, frame, keyed), keyedM);
      let most = 0;
      for (let at = 0; at < keyedM.length; at += 3) {
        const squared =
          (keyedM[at] - truthM[at]) ** 2 +
          (keyedM[at + 1] - truthM[at + 1]) ** 2 +
          (keyedM[at + 2] - truthM[at + 2]) ** 2;
        if (squared <= most) continue;
        most = squared;
        worstJoints[frame] = at / 3;
      }
      missesM[frame] = Math.sqrt(most);
    });
    const additions = tracks.map((): number[] => []);
    missesM.forEach((missM, frame) => {
      if (missM <= toleranceM || missM < missesM[frame - 1] || missM <= missesM[frame + 1]) return;
      const shareM = (track: number): number => tracks[track].strays[frame] * leversM[track][worstJoints[frame]];
      const worst = best(tracks.keys(), shareM);
      // Far from the origin, rounding alone can pass the tolerance.
      if (shareM(worst) > 1e-6) additions[worst].push(frame);
    });
    if (additions.every(({ length }) => length === 0)) return { curves, poseAt: (frame) => poseOf(curves, frame) };
    changed.fill(0);
    for (const [track, frames] of additions.entries()) if (frames.length > 0) tracks[track].addKeys(frames, changed);
  }
}
