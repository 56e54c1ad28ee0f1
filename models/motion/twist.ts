// A limb twists along its whole length, not at one joint.
import type { Vector3 } from 'three';
import { about, type Pose, rotationOf, setRotation } from '../body/pose.ts';
import { JOINTS, jointIndex, SIDES } from '../body/skeleton.ts';
import { pointAt } from '../math/mesh.ts';
import { smoothstep } from '../math/scalar.ts';
import { twistOf } from './rotation.ts';

/** The skin on `joint` takes `share` more of the twist that `source` makes about the bone. */
const TWISTS = SIDES.flatMap((side) =>
  (
    [
      ['shoulder', 'shoulder', -0.8, 'shoulder', 'elbow'],
      ['upperarm_twist', 'shoulder', -0.25, 'shoulder', 'elbow'],
      ['forearm_twist', 'wrist', 0.5, 'elbow', 'wrist'],
      ['hip', 'hip', -0.7, 'hip', 'knee'],
      ['thigh_twist', 'hip', -0.2, 'hip', 'knee'],
      ['calf_twist', 'ankle', 0.5, 'knee', 'ankle'],
    ] as const
  ).map(([name, source, share, from, to]) => {
    const joint = jointIndex(`${side}_${name}`);
    const child = JOINTS.findIndex(({ parent }) => parent === joint);
    return {
      joint,
      child,
      source: jointIndex(`${side}_${source}`),
      share,
      bone: [from, to].map((end) => jointIndex(`${side}_${end}`)),
    };
  }),
);

export class TwistSpreader {
  /** A twist joint lies a little off the bone, so each turns about the line to its own child. */
  private readonly axes: { bone: Vector3; own: Vector3 }[];

  constructor(jointsM: Float32Array) {
    const along = (from: number, to: number): Vector3 => pointAt(jointsM, to).sub(pointAt(jointsM, from)).normalize();
    this.axes = TWISTS.map(({ joint, child, bone }) => ({ bone: along(bone[0], bone[1]), own: along(joint, child) }));
  }

  /** The same pose, with each twist shared out among the twist joints. No joint moves. */
  spread(pose: Pose, rotations: Float64Array = new Float64Array(pose.rotations.length)): Pose {
    rotations.set(pose.rotations);
    const spread = { rootShiftM: pose.rootShiftM, rotations };
    TWISTS.forEach(({ joint, child, source, share }, index) => {
      const { bone, own } = this.axes[index];
      const twistRad = twistOf(rotationOf(pose, source), bone);
      // The share fades toward a half turn, where the twist changes sign.
      const turn = about(own, share * twistRad * smoothstep(Math.PI, Math.PI / 2, Math.abs(twistRad)));
      setRotation(spread, joint, rotationOf(spread, joint).multiply(turn));
      setRotation(spread, child, rotationOf(spread, child).premultiply(turn.invert()));
    });
    return spread;
  }
}
