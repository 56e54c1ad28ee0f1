// A body as an inverted pendulum. The ankles shift the centre of pressure to catch a push; when the point that
// would catch it lies outside the feet, the stance moves there.
import { Quaternion, Vector3 } from 'three';
import { about, type Pose, rotationOf } from '../body/pose.ts';
import { SIDE_SIGN, SIDES } from '../body/skeleton.ts';
import { FORWARD, UP } from '../math/axes.ts';
import { GRAVITY_M_PER_S2 } from '../math/scalar.ts';
import type { Subject } from './motion.ts';
import { type Physique, physiqueOf } from './physique.ts';
import { bend, footOf, plantFeet, SPINE, shiftRoot } from './posture.ts';
import { turnJoint } from './rotation.ts';

const HARDEST_PUSH_M_PER_S = 1;
/** In leg lengths: how far the centre of pressure can go. */
const SUPPORT = 0.11;
/** Twice the capture point's offset brings the body back without overshoot. */
const ANKLE_GAIN = 2;
const STEP_OUT_S = 0.09;
const STEP_HOME_S = 2.5;
const TRUNK_RAD_PER_S = 7;
const STEP_S = 1 / 240;
/** Sway of less than half a millimetre, or that much a second, has died away. */
const STILL_SQ = 0.0005 ** 2;

export class Balance {
  private readonly physique: Physique;
  private readonly massM = new Vector3();
  private readonly velocity = new Vector3();
  private readonly stanceM = new Vector3();
  /** The trunk tips this way, by as many radians as it is long. */
  private readonly lean = new Vector3();
  private readonly leanVelocity = new Vector3();

  constructor(subject: Subject) {
    this.physique = physiqueOf(subject);
  }

  /** A push at the chest, as the change of velocity that it gives, in metres a second in the world. */
  nudge({ x, z }: { x: number; z: number }): void {
    const push = new Vector3(x, 0, z);
    this.velocity.add(push).clampLength(0, HARDEST_PUSH_M_PER_S);
    this.leanVelocity.addScaledVector(push, 5).clampLength(0, 5 * HARDEST_PUSH_M_PER_S);
  }

  /** Adds the sway to the next pose, in place. A `Footing` after it turns a moved stance into steps. */
  sway(pose: Pose, elapsedS: number): Pose {
    const { massM, stanceM, lean } = this;
    if (massM.lengthSq() + this.velocity.lengthSq() + this.leanVelocity.lengthSq() < STILL_SQ) return pose;
    const steps = Math.ceil(elapsedS / STEP_S);
    for (let step = 0; step < steps; step++) this.step(elapsedS / steps);
    const { body } = this.physique;
    const feet = SIDES.map((side) => footOf(body, pose, side));
    for (const { ankleM } of feet) ankleM.add(stanceM);
    shiftRoot(pose, massM.clone().setY(-0.08 * lean.length()));
    const axis = UP.clone().cross(lean).normalize().applyQuaternion(rotationOf(pose, 0).invert());
    bend(pose, SPINE, new Quaternion().setFromAxisAngle(axis, lean.length()));
    for (const side of SIDES)
      turnJoint(pose, `${side}_shoulder`, about(FORWARD, 1.5 * SIDE_SIGN[side] * lean.length()));
    return plantFeet(body, pose, feet);
  }

  private step(stepS: number): void {
    const { massM, velocity, stanceM, lean, leanVelocity } = this;
    const { legM } = this.physique;
    const fallRadPerS = Math.sqrt(GRAVITY_M_PER_S2 / legM);
    const captureM = massM
      .clone()
      .addScaledVector(velocity, 1 / fallRadPerS)
      .sub(stanceM);
    const beyondM = captureM.clone().setLength(Math.max(0, captureM.length() - 0.7 * SUPPORT * legM));
    stanceM.addScaledVector(beyondM, stepS / STEP_OUT_S).multiplyScalar(1 - stepS / STEP_HOME_S);
    const pressureM = captureM
      .multiplyScalar(ANKLE_GAIN)
      .clampLength(0, SUPPORT * legM)
      .add(stanceM);
    velocity.addScaledVector(pressureM.sub(massM), -(fallRadPerS ** 2) * stepS);
    massM.addScaledVector(velocity, stepS);
    leanVelocity
      .multiplyScalar(1 - 1.2 * TRUNK_RAD_PER_S * stepS)
      .addScaledVector(lean, -(TRUNK_RAD_PER_S ** 2) * stepS);
    lean.addScaledVector(leanVelocity, stepS);
  }
}
