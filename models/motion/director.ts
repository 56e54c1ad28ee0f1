// What one avatar does in the fitting room: the runway until asked otherwise, and standing at ease after each move.
import type { LivePose } from './flesh.ts';
import type { TrackedSkeleton } from './kinect-skeleton.ts';
import { type MotionName, motionNamed } from './library.ts';
import { Mirror } from './mirror.ts';
import { type Motion, ORIGIN, type Place, type Prop, type Subject } from './motion.ts';
import { Performer } from './performer.ts';
import type { Tilt } from './skeleton-filter.ts';

export type Act = MotionName | 'mirror';

/** The mirror ends once the shopper has been out of sight this long, or has not come into sight in the longer time. */
const UNSEEN_S = { afterward: 3, atFirst: 20 };

export class Director {
  act: Act = 'runway';
  /** What stands on the floor, and where. It changes only once a blend is over, so a stool outlasts the rising from it. */
  scene: { prop?: Prop; origin: Place } = { origin: ORIGIN };
  private readonly motions = new Map<MotionName, Motion>();
  private readonly performer: Performer;
  private patienceS = 0;

  constructor(
    private readonly subject: Subject,
    private readonly onAct: () => void = () => {},
  ) {
    this.performer = new Performer(subject, this.motionOf(this.act));
  }

  /** The way that the present motion began, which is where a camera should stand. */
  get frontRad(): number {
    return this.performer.origin.headingRad;
  }

  play(act: Act): void {
    if (act === this.act && !this.performer.isOver) return;
    this.act = act;
    this.patienceS = UNSEEN_S.atFirst;
    this.performer.play(this.motionOf(act));
    this.onAct();
  }

  see(skeleton: TrackedSkeleton, tilt?: Tilt): void {
    const { motion } = this.performer;
    if (!(motion instanceof Mirror)) return;
    motion.see(skeleton, tilt);
    this.patienceS = UNSEEN_S.afterward;
  }

  /** In metres a second, in the world. */
  nudge(push: { x: number; z: number }): void {
    this.performer.nudge(push);
  }

  advance(elapsedS: number): LivePose {
    const { performer } = this;
    this.patienceS -= elapsedS;
    if (performer.isOver) this.play(this.act === 'runway' ? 'runway' : 'idle');
    else if (this.act === 'mirror' && this.patienceS < 0) this.play('idle');
    const pose = performer.advance(elapsedS);
    if (!performer.isBlending) this.scene = { prop: performer.motion.prop, origin: performer.origin };
    return pose;
  }

  private motionOf(act: Act): Motion {
    if (act === 'mirror') return new Mirror(this.subject);
    const motion = this.motions.get(act) ?? motionNamed(this.subject, act);
    this.motions.set(act, motion);
    return motion;
  }
}
