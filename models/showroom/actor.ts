// Gives a figure's body the pose that its agent calls for: walking or sitting, then a look, a gesture and a sway.
import { heightRangeM } from '../body/body.ts';
import type { Pose } from '../body/pose.ts';
import { Gesturer } from '../gestures/gesturer.ts';
import { TRANSITION_S } from '../gestures/phrase.ts';
import { seededRandom } from '../math/random.ts';
import { smoothstep } from '../math/scalar.ts';
import { Balance } from '../motion/balance.ts';
import { blendPoses } from '../motion/blend.ts';
import { sit } from '../motion/fit-checks.ts';
import { type Gait, speedOf, walkOf } from '../motion/gait/gait-model.ts';
import { Walker } from '../motion/gait/walker.ts';
import { ORIGIN, type Subject } from '../motion/motion.ts';
import { type Physique, physiqueOf } from '../motion/physique.ts';
import { bend, carry, NECK } from '../motion/posture.ts';
import { turnJoint, yawPitchRoll } from '../motion/rotation.ts';
import type { Agent, Build } from './agent.ts';
import type { Floor } from './floor.ts';
import { FURNITURE } from './layout.ts';

/** People in a shop amble. */
const AMBLE = 0.8;
const BREATH_S = 4.4;
/** The chest takes this share of a look to the side, and the neck the rest. */
const CHEST_SHARE = 0.22;
/** The share of the sitting motion that it takes to get down. */
const SEATED_AT = 0.37;

/** How one body moves. Figures of the same body can share it. */
export class Manner {
  readonly physique: Physique;
  readonly gait: Gait;
  readonly build: Build;
  readonly gesturer: Gesturer;
  readonly sitting: ReturnType<typeof sit>;

  constructor(subject: Subject, seed: number) {
    const random = seededRandom(seed);
    this.physique = physiqueOf(subject);
    this.gait = walkOf({
      speed: random.between(-0.7, -0.2),
      energy: random.between(-0.5, 0.2),
      sway: random.between(-0.3, 0.5),
    });
    this.gesturer = new Gesturer(this.physique);
    this.sitting = sit(this.physique, FURNITURE.bench.heightM);
    this.build = {
      heightM: heightRangeM(subject.body.positionsM)[1],
      speedMPerS: AMBLE * speedOf(this.gait, this.physique.legM),
      seatReachM: -this.sitting.prop.zM,
    };
  }
}

export class Actor {
  private readonly walker: Walker;
  private readonly balance: Balance;

  constructor(
    private readonly agent: Agent,
    private readonly manner: Manner,
    floor: Floor,
  ) {
    const groundAt = (xM: number, zM: number): number => floor.heightAt({ xM, zM });
    this.walker = new Walker(manner.physique, agent.place, { gait: manner.gait, groundAt });
    this.balance = new Balance(manner.physique);
  }

  advance(elapsedS: number, nowS: number): Pose {
    const { place, seat, gesture, push, headTurnRad, index } = this.agent;
    const { sitting, physique, gesturer } = this.manner;
    let pose = this.walker.advance(elapsedS, place);
    if (seat && seat.down > 0) {
      const seated = carry(physique.body, sitting.poseAt(seat.down * SEATED_AT * sitting.durationS), ORIGIN, place);
      pose = seat.down > 0.15 ? seated : blendPoses(pose, seated, smoothstep(0, 0.15, seat.down));
    }
    const breathRad = 0.012 * Math.sin((2 * Math.PI * nowS) / BREATH_S + index);
    turnJoint(pose, 'vt10', yawPitchRoll(CHEST_SHARE * headTurnRad, breathRad, 0.015 * Math.sin(0.6 * nowS + index)));
    bend(pose, NECK, yawPitchRoll((1 - CHEST_SHARE) * headTurnRad, -breathRad, 0));
    if (gesture) {
      const arms = gesture.phrase.armsAt(nowS - gesture.startS);
      for (const arm of arms) arm.weight = Math.min(arm.weight, smoothstep(0, TRANSITION_S, gesture.endS - nowS));
      gesturer.apply(pose, arms);
    }
    if (push.x !== 0 || push.z !== 0) {
      if (!seat) this.balance.nudge(push);
      push.x = push.z = 0;
    }
    return this.balance.sway(pose, elapsedS);
  }
}
