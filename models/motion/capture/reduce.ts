// From a pose every frame to as few keys as keep every joint within a stated distance.
import { Quaternion } from 'three';
import type { Body } from '../../body/body.ts';
import { forwardKinematics, type Pose, posedJoints, restPose, rotationOf, setRotation } from '../../body/pose.ts';
import { isCarriedBy, JOINTS } from '../../body/skeleton.ts';
import { pointAt } from '../../math/mesh.ts';
import { Curve } from '../keyframes.ts';
import { continuousRows } from './clean.ts';

export interface KeyedClip {
  /** The root's shift, then each joint's rotation, against the frame number. */
  curves: Curve[];
  /** `frame` may be a fraction. */
  poseAt(frame: number): Pose;
}

/** Skin lies at least this far from a joint, so even a last joint's turn shows. */
const LEAST_REACH_M = 0.12;

/** Adds a key at the worst frame of every stretch that strays, until none does. */
function fitCurve(rows: ArrayLike<number>[], tolerance: number): Curve {
  const strayOf = (values: ArrayLike<number>, frame: number): number => {
    let sum = 0;
    for (let part = 0; part < values.length; part++) sum += (values[part] - rows[frame][part]) ** 2;
    return Math.sqrt(sum);
  };
  if (rows.every((_, frame) => strayOf(rows[0], frame) < 1e-9)) return new Curve([0], [rows[0]]);
  for (let knots = [0, rows.length - 1]; ; ) {
    const curve = new Curve(
      knots,
      knots.map((frame) => rows[frame]),
    );
    const added = knots.slice(1).flatMap((end, stretch) => {
      let [worst, most] = [-1, tolerance];
      for (let frame = curve.knots[stretch] + 1; frame < end; frame++) {
        const stray = strayOf(curve.at(frame), frame);
        if (stray > most) [worst, most] = [frame, stray];
      }
      return worst < 0 ? [] : [worst];
    });
    if (added.length === 0) return curve;
    knots = [...knots, ...added].sort((a, b) => a - b);
  }
}

function poseOf([root, ...joints]: Curve[], frame: number): Pose {
  const pose = restPose();
  const rotation = new Quaternion();
  pose.rootShiftM.set(root.at(frame));
  for (const [joint, curve] of joints.entries())
    setRotation(pose, joint, rotation.fromArray(curve.at(frame)).normalize());
  return pose;
}

export function reduceToKeys({ jointsM }: Pick<Body, 'jointsM'>, poses: Pose[], toleranceM = 0.01): KeyedClip {
  const jointsOf = (pose: Pose): Float32Array => posedJoints(jointsM, forwardKinematics(jointsM, pose));
  const truthsM = poses.map(jointsOf);
  const tracks = [
    { joint: 0, rows: poses.map(({ rootShiftM }) => rootShiftM), metresPerUnit: 1 },
    ...JOINTS.map((_, joint) => {
      const reachesM = JOINTS.map((_, end) =>
        isCarriedBy(end, joint) ? pointAt(jointsM, end).distanceTo(pointAt(jointsM, joint)) : 0,
      );
      const rows = continuousRows(poses.map((pose) => rotationOf(pose, joint)));
      return { joint, rows, metresPerUnit: 2 * Math.max(LEAST_REACH_M, ...reachesM) };
    }),
  ];
  // Errors add up along a limb, but seldom all at once: start loose, and tighten the limbs that stray.
  const allowancesM = tracks.map(() => 0.5 * toleranceM);
  const curveOf = (track: number): Curve =>
    fitCurve(tracks[track].rows, allowancesM[track] / tracks[track].metresPerUnit);
  const curves = tracks.map((_, track) => curveOf(track));
  for (;;) {
    const strays = new Set<number>();
    truthsM.forEach((truthM, frame) => {
      const keyedM = jointsOf(poseOf(curves, frame));
      for (let at = 0; at < keyedM.length; at += 3) {
        const squared =
          (keyedM[at] - truthM[at]) ** 2 +
          (keyedM[at + 1] - truthM[at + 1]) ** 2 +
          (keyedM[at + 2] - truthM[at + 2]) ** 2;
        if (squared > toleranceM ** 2) strays.add(at / 3);
      }
    });
    if (strays.size === 0) return { curves, poseAt: (frame) => poseOf(curves, frame) };
    tracks.forEach(({ joint }, track) => {
      if (![...strays].some((stray) => isCarriedBy(stray, joint))) return;
      allowancesM[track] *= 0.75;
      curves[track] = curveOf(track);
    });
  }
}
