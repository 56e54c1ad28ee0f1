// Lays arm and hand angles over whatever else a body is doing.
import { Quaternion, type Vector3 } from 'three';
import type { Pose } from '../body/pose.ts';
import { jointIndex, SIDES, type Side } from '../body/skeleton.ts';
import { RADIANS_PER_DEGREE, smoothstep } from '../math/scalar.ts';
import type { Physique } from '../motion/physique.ts';
import { Arm, mirrorTurn } from './arm.ts';
import { constrain } from './constraints.ts';
import { Hand, type SetJoint, wristTurn } from './hand.ts';
import { type AnglesDeg, AT_EASE } from './joints.ts';

/** For the left arm and the right. An arm of weight 0 is left to the motion underneath. */
export type Arms = { angles: Partial<AnglesDeg>; weight: number }[];

const under = new Quaternion();

export class Gesturer {
  readonly arms: Record<Side, Arm>;
  private readonly hands: Record<Side, Hand>;
  private readonly extraSpreadDeg: number;

  constructor({ body, armSpreadRad }: Pick<Physique, 'body' | 'armSpreadRad'>) {
    this.arms = { l: new Arm(body, 'l'), r: new Arm(body, 'r') };
    this.hands = { l: new Hand(body, 'l'), r: new Hand(body, 'r') };
    this.extraSpreadDeg = Math.max(0, armSpreadRad / RADIANS_PER_DEGREE - AT_EASE.shoulderSpread);
  }

  /** The angles that this body takes when asked for these: a low arm is held out enough to clear a wide trunk. */
  suited(asked: Partial<AnglesDeg>): AnglesDeg {
    const angles = constrain(asked);
    const { shoulderRaise, shoulderSpread, shoulderTwist, elbowBend } = angles;
    // An elbow may stand well out while its forearm comes back to the body, as with a hand on the hip.
    const akimbo =
      smoothstep(20, 60, shoulderTwist) * smoothstep(30, 80, elbowBend) * smoothstep(90, 45, shoulderSpread);
    const low = smoothstep(90, 20, shoulderRaise) * Math.max(smoothstep(60, 9, shoulderSpread), akimbo);
    angles.shoulderSpread += low * this.extraSpreadDeg;
    return angles;
  }

  /** What to ask for, near `from`, so that this body's wrist comes to `targetM`, with its trunk in the standard pose. */
  reach(side: Side, from: AnglesDeg, targetM: Vector3): AnglesDeg {
    const reached = this.arms[side].reach(this.suited(from), targetM);
    const asked = { ...reached };
    for (let round = 0; round < 8; round++)
      asked.shoulderSpread += reached.shoulderSpread - this.suited(asked).shoulderSpread;
    return asked;
  }

  /** Changes `pose` in place. */
  apply(pose: Pose, arms: Arms): Pose {
    SIDES.forEach((side, index) => {
      const { weight } = arms[index];
      if (weight === 0) return;
      const angles = this.suited(arms[index].angles);
      const set: SetJoint = (joint, rotation) => {
        mirrorTurn(side, rotation);
        if (weight < 1) rotation.slerp(under.fromArray(pose.rotations, 4 * joint), 1 - weight);
        rotation.toArray(pose.rotations, 4 * joint);
      };
      const { shoulder, elbow, twist } = this.arms[side].rotations(angles);
      set(jointIndex(`${side}_shoulder`), shoulder);
      set(jointIndex(`${side}_elbow`), elbow);
      set(jointIndex(`${side}_wrist`), twist.multiply(wristTurn(angles)));
      this.hands[side].shape(angles, set);
    });
    return pose;
  }
}
