// Keeps any stream of poses on the floor: a foot that is down stays put, and steps when it is left too far behind.
import { Vector3 } from 'three';
import { about, type Pose } from '../body/pose.ts';
import { SIDES } from '../body/skeleton.ts';
import { UP } from '../math/axes.ts';
import { smoothstep } from '../math/scalar.ts';
import { keepOffFloor } from './floor-guard.ts';
import type { Subject } from './motion.ts';
import { type Physique, physiqueOf } from './physique.ts';
import { footOf, plantFeet } from './posture.ts';
import { headingOf } from './rotation.ts';
import { type Foot, lowestOf, slipOf } from './sole.ts';

/** A foot is held fast below the first height, and is free above the second. */
const GRIP_M = [0.004, 0.012];
const RELEASE_S = 0.07;
const STEP_S = 0.32;
const STEP_LIFT_M = 0.035;
/** In leg lengths: how far a foot may lag before it steps, with the other foot down and with it up. */
const SLACK = [0.09, 0.3];
const SLACK_RAD = 0.45;

/** How a foot differs from what its pose asked for. */
interface Hold {
  offsetM: Vector3;
  turnRad: number;
  /** From 0 to 1 through a step of its own. */
  step?: number;
  isUrgent?: boolean;
  last?: { pointsM: Float32Array; foot: Foot; heightM: number };
}

export const soleHeights = ({ body, soles }: Physique, pose: Pose): number[] =>
  SIDES.map((side, index) => soles[index].heightOf(footOf(body, pose, side)));

export class Footing {
  private readonly physique: Physique;
  private readonly holds: Hold[] = SIDES.map(() => ({ offsetM: new Vector3(), turnRad: 0 }));

  constructor(subject: Subject) {
    this.physique = physiqueOf(subject);
  }

  /** Corrects the next pose in place. `heightsM` says how high each sole should be, if not as high as it is. */
  settle(pose: Pose, elapsedS: number, heightsM?: number[]): Pose {
    const { body } = this.physique;
    const feet = SIDES.map((side, index) => this.hold(index, footOf(body, pose, side), elapsedS, heightsM?.[index]));
    keepOffFloor(this.physique, plantFeet(body, pose, feet), feet);
    this.stepIfBehind();
    return pose;
  }

  private hold(index: number, foot: Foot, elapsedS: number, wantedM?: number): Foot {
    const hold = this.holds[index];
    const sole = this.physique.soles[index];
    const askedM = sole.heightOf(foot);
    // A step is cut short when the other foot leaves the floor, unless there was no waiting for it.
    const isCutShort = !hold.isUrgent && (this.holds[1 - index].last?.heightM ?? 0) > GRIP_M[0];
    const stepS = isCutShort ? STEP_S / 6 : STEP_S;
    if (hold.step !== undefined) hold.step = hold.step < 1 ? Math.min(1, hold.step + elapsedS / stepS) : undefined;
    const heightM = Math.max(wantedM ?? askedM, STEP_LIFT_M * Math.sin(Math.PI * (hold.step ?? 0)));
    const grip = hold.last ? smoothstep(GRIP_M[1], GRIP_M[0], Math.min(heightM, hold.last.heightM)) : 0;
    const kept = Math.exp((-elapsedS * (1 - grip) * smoothstep(0, STEP_LIFT_M, heightM)) / RELEASE_S);
    hold.turnRad *= kept;
    hold.offsetM.multiplyScalar(kept).setY(heightM - askedM);
    foot.ankleM.add(hold.offsetM);
    foot.rotation.premultiply(about(UP, hold.turnRad));
    if (hold.last && grip > 0) {
      const undoRad = -grip * Math.asin(Math.sin(headingOf(foot.rotation) - headingOf(hold.last.foot.rotation)));
      hold.turnRad += undoRad;
      foot.rotation.premultiply(about(UP, undoRad));
      const undoM = slipOf(hold.last.pointsM, sole.pointsOf(foot)).multiplyScalar(-grip);
      hold.offsetM.add(undoM);
      foot.ankleM.add(undoM);
    }
    const pointsM = sole.pointsOf(foot);
    hold.last = { pointsM, foot, heightM: lowestOf(pointsM) };
    return foot;
  }

  private stepIfBehind(): void {
    if (this.holds.some(({ step }) => step !== undefined)) return;
    const isDown = this.holds.map(({ last }) => (last?.heightM ?? 0) < GRIP_M[0]);
    const strains = this.holds.map(({ offsetM, turnRad }, index) => {
      const lag = Math.hypot(offsetM.x, offsetM.z) / this.physique.legM;
      if (!isDown[index]) return 0;
      return isDown[1 - index] ? Math.max(lag / SLACK[0], Math.abs(turnRad) / SLACK_RAD) : lag / SLACK[1];
    });
    const worst = strains[0] > strains[1] ? 0 : 1;
    if (strains[worst] > 1) Object.assign(this.holds[worst], { step: 0, isUrgent: !isDown[1 - worst] });
  }
}
