// Walks or runs wherever it is led. Each foot rolls on the print where it landed, and the legs are solved to reach it.
import { Vector3 } from 'three';
import type { Pose } from '../../body/pose.ts';
import { SIDE_SIGN, SIDES } from '../../body/skeleton.ts';
import { LEFT, UP } from '../../math/axes.ts';
import { clamp, lerp, smoothstep } from '../../math/scalar.ts';
import type { Place, Subject } from '../motion.ts';
import { type Physique, physiqueOf } from '../physique.ts';
import { footprintOf, legSpanM, plantFeet, riseToSpan } from '../posture.ts';
import type { Foot } from '../sole.ts';
import { carriageOf, type Stride } from './carriage.ts';
import { curveAt, type Gait, speedOf, walkOf } from './gait-model.ts';
import { between, type Ground, levelPrint, type Print, riseAt } from './prints.ts';

export interface WalkStyle {
  gait?: Gait;
  /** From 0, upright, to 1, bent low. */
  stoop?: number;
  /** The height of ground that has single steps in it. */
  groundAt?: Ground;
  /** On stairs: where along Z, and how high, a foot must land, given the other foot's print. */
  foothold?: (other: Place) => { zM: number; yM: number };
}

const LAGS = [0, 0.5];
const RESPONSE_S = 0.08;
/** Stride grows as this power of speed, so cadence takes up the rest. */
const STRIDE_POWER = 0.55;
const SLOWEST_CADENCE = 0.85;
const CLEARANCE = 0.016;
const MOST_TURN_RAD = 0.55;
/** The share of its stance at which a foot is under the hip. */
const LANDING = 0.4;
/** Heel and toes leave this share of a stiff-legged vault. */
const VAULT = 0.42;
/** In cycles: the pelvis is lowest once the leading knee has given under the weight. */
const DIP_PHASE = 0.07;
/** A walker's foot leaves faster than it lands, a runner's heel kicks up behind, and a climber's rises first. */
const SWING_POWERS = { walk: 0.85, run: 1.1, climb: 1.05 };
const STOOP_DROP = 0.09;

export class Walker {
  /** In cycles, from the left heel's strike. */
  phase: number;
  private readonly physique: Physique;
  private readonly gait: Gait;
  private readonly legs: { planted: Print; next: Print; isSwinging: boolean }[];
  private readonly velocity = { xM: 0, zM: 0, headingRad: 0 };
  /** 0 standing, 1 at the gait's own speed. */
  private vigour = 0;
  private readonly place: Place;

  constructor(
    subject: Subject,
    start: Place,
    private readonly style: WalkStyle = {},
  ) {
    this.physique = physiqueOf(subject);
    this.gait = style.gait ?? walkOf();
    this.place = { ...start };
    this.phase = Math.max(0, this.gait.stance - 0.52);
    this.legs = SIDES.map((_, index) => {
      const print = this.printAt(index, start, 0);
      return { planted: print, next: print, isSwinging: false };
    });
  }

  /** The pose on arriving at `place`, `elapsedS` after the last. */
  advance(elapsedS: number, place: Place): Pose {
    const { gait, physique, velocity } = this;
    const response = 1 - Math.exp(-elapsedS / RESPONSE_S);
    for (const key of ['xM', 'zM', 'headingRad'] as const) {
      if (elapsedS > 0) velocity[key] = lerp(velocity[key], (place[key] - this.place[key]) / elapsedS, response);
    }
    Object.assign(this.place, place);
    const ownSpeed = speedOf(gait, physique.legM);
    const haste = Math.hypot(velocity.xM, velocity.zM) / ownSpeed;
    const cadence = (ownSpeed / (gait.stride * physique.legM)) * Math.max(SLOWEST_CADENCE, haste ** (1 - STRIDE_POWER));
    const ahead = (velocity.xM * Math.sin(place.headingRad) + velocity.zM * Math.cos(place.headingRad)) / ownSpeed;
    this.vigour = lerp(this.vigour, clamp(ahead, 0, 1.15), response / 2);
    if (haste > 0.02 || Math.abs(velocity.headingRad) > 0.1 || !this.isAtRest()) {
      this.phase += elapsedS * cadence * this.hurry(cadence);
    }
    const feet = SIDES.map((_, index) => this.footAt(index, cadence, response));
    const stride: Stride = { gait, phase: this.phase, vigour: this.vigour, stoop: this.style.stoop ?? 0 };
    const pose = carriageOf(physique, stride, place);
    pose.rootShiftM[1] += this.pelvisRise(pose, feet);
    const hinges = feet.map(({ rotation }) =>
      LEFT.clone().applyQuaternion(rotation).add(LEFT.clone().applyAxisAngle(UP, place.headingRad)),
    );
    return plantFeet(physique.body, pose, feet, hinges);
  }

  private phaseOf(index: number): number {
    return (this.phase + LAGS[index]) % 1;
  }

  private printAt(index: number, place: Place, vigour: number): Print {
    const print = footprintOf(
      SIDES[index],
      place,
      lerp(this.physique.stanceM, this.physique.trackM, Math.min(1, vigour)),
    );
    return levelPrint(print, this.physique.soles[index], this.style.groundAt);
  }

  private isAtRest(): boolean {
    return this.legs.every(({ planted, isSwinging }, index) => {
      const home = this.printAt(index, this.place, 0);
      const isHome = Math.hypot(home.xM - planted.xM, home.zM - planted.zM) < 0.03 * this.physique.legM;
      return isHome && !isSwinging && Math.abs(home.headingRad - planted.headingRad) < 0.1;
    });
  }

  /** Above 1 when a sudden start or turn would leave the planted foot too far behind. */
  private hurry(cadence: number): number {
    const { gait, place, velocity } = this;
    const hurries = this.legs.map(({ planted, isSwinging }, index) => {
      const leftS = Math.max(0, Math.min(gait.stance, 0.5) - this.phaseOf(index)) / cadence;
      if (isSwinging || leftS === 0) return 1;
      const home = this.printAt(index, place, this.vigour);
      const lagM = Math.hypot(home.xM + leftS * velocity.xM - planted.xM, home.zM + leftS * velocity.zM - planted.zM);
      const lagRad = Math.abs(home.headingRad + leftS * velocity.headingRad - planted.headingRad);
      return Math.max(lagM / (0.3 * gait.stride * this.physique.legM), lagRad / (1.4 * MOST_TURN_RAD)) ** 2;
    });
    return clamp(Math.max(...hurries), 1, 1.8);
  }

  private aim(index: number, cadence: number): Print {
    const { gait, place, velocity } = this;

    const aheadS = (1 - this.phaseOf(index) + LANDING * gait.stance) / cadence;
    const turnRad = clamp(velocity.headingRad * aheadS, -2 * MOST_TURN_RAD, 2 * MOST_TURN_RAD);
    const course = new Vector3(velocity.xM, 0, velocity.zM).multiplyScalar(aheadS).applyAxisAngle(UP, turnRad / 3);
    const print = this.printAt(
      index,
      { xM: place.xM + course.x, zM: place.zM + course.z, headingRad: place.headingRad + turnRad / 2 },
      this.vigour,
    );
    // In a turn or a side step, the foot must not land across the other.
    const other = this.legs[1 - index].planted;
    const out = new Vector3(SIDE_SIGN[SIDES[index]], 0, 0).applyAxisAngle(
      UP,
      (other.headingRad + print.headingRad) / 2,
    );
    const shortM = Math.max(
      0,
      1.6 * this.physique.trackM - out.x * (print.xM - other.xM) - out.z * (print.zM - other.zM),
    );
    const clear = { ...print, xM: print.xM + shortM * out.x, zM: print.zM + shortM * out.z };
    return { ...levelPrint(clear, this.physique.soles[index], this.style.groundAt), ...this.style.foothold?.(other) };
  }

  private footAt(index: number, cadence: number, response: number): Foot {
    const { curves, stance } = this.gait;
    const { legM, soles } = this.physique;
    const leg = this.legs[index];
    const phase = this.phaseOf(index);
    const swing = Math.max(0, (phase - stance) / (1 - stance));
    if (swing > 0) {
      const [before, aim] = [leg.next, this.aim(index, cadence)];
      // Late in the swing the foot is committed.
      const share = leg.isSwinging ? Math.min(1, 3 * response) * smoothstep(0.9, 0.65, swing) : 1;
      leg.next = between(leg.next, aim, share);
      // A foot cannot change its mind between two levels.
      if (leg.isSwinging && aim.yM !== before.yM) leg.next = before;
    } else if (leg.isSwinging) leg.planted = leg.next;
    leg.isSwinging = swing > 0;

    const climbM = leg.isSwinging ? leg.next.yM - leg.planted.yM : 0;
    const fittedRad = curveAt(curves.footPitch, phase);
    // The foot lies quite flat while it bears the whole weight.
    const pitchRad = this.vigour * fittedRad * smoothstep(0, 0.25, Math.abs(fittedRad));
    const power = SWING_POWERS[climbM > 0 ? 'climb' : stance < 0.5 ? 'run' : 'walk'];
    const [leaving, arriving] = [0.03 + clamp(climbM, 0, 0.12), climbM < 0 ? 0.8 : stance < 0.5 ? 0.96 : 1];
    const printAt = (at: number): Print => between(leg.planted, leg.next, smoothstep(leaving, arriving, at ** power));
    const print = printAt(swing);
    const groundM = leg.planted.yM + (climbM && climbM * riseAt(swing, printAt, soles[index], this.style.groundAt));
    const toesDown = smoothstep(0.4, 0, swing);
    const foot = soles[index].rolled(new Vector3(print.xM, groundM, print.zM), print.headingRad, pitchRad, toesDown);
    const aloft =
      smoothstep(-0.04, 0.12, swing) * smoothstep(1.04, 0.86, swing) * Math.min(1, 25 * swing, 25 * (1 - swing));
    const fittedM = groundM + soles[index].ankleHeightM + this.vigour * legM * curveAt(curves.lift, phase);
    const extraM = Math.max(0, fittedM - foot.ankleM.y) * Math.sqrt(Math.sin(Math.PI * swing));
    foot.ankleM.y += aloft * Math.hypot(CLEARANCE * legM + 0.12 * Math.abs(climbM) * Math.sin(Math.PI * swing), extraM);
    return foot;
  }

  /** A walker vaults over each leg like a pair of compasses, and a runner bounces as the captured ones did. */
  private pelvisRise(pose: Pose, feet: Foot[]): number {
    const { curves, stance, stride } = this.gait;
    const { body, legM } = this.physique;
    const spanM = legSpanM(body, 'l', 0);
    const reachM = Math.min(0.7 * spanM, LANDING * stance * stride * legM * this.vigour);
    const vaultM =
      VAULT * (Math.sqrt(spanM ** 2 - reachM ** 2) - spanM) * Math.cos(2 * Math.PI * (this.phase - DIP_PHASE)) ** 2;
    const bounceM = stance > 0.5 ? vaultM : this.vigour * legM * curveAt(curves.bob, this.phase);
    const groundsM = this.legs.map(({ planted, next, isSwinging }, index) =>
      lerp(
        planted.yM,
        Math.min(next.yM, this.legs[1 - index].planted.yM),
        isSwinging ? smoothstep(stance, 0.88, this.phaseOf(index)) : 0,
      ),
    );
    const riseM = Math.min(...groundsM) + bounceM - legM * (0.004 * this.vigour + STOOP_DROP * (this.style.stoop ?? 0));
    // A soft ceiling lets the pelvis sink toward a foot that reaches out, instead of being jerked down by it.
    const softM = 1e-4 + 0.002 * legM * this.vigour;
    const ceilingsM = SIDES.map((side, index) => riseToSpan(body, pose, side, feet[index], legSpanM(body, side, 0)));
    const lowestM = Math.min(riseM, ...ceilingsM);
    const crowding = [riseM, ...ceilingsM].reduce(
      (sum, heightM) => sum + Math.exp((2 * (lowestM - heightM)) / softM),
      0,
    );
    return lowestM - (softM / 2) * Math.log(crowding);
  }
}
