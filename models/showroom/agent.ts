// One figure in the showroom: where it is, what it is doing, and what it asks of its legs, head and arms.
import { type Phrase, TRANSITION_S } from '../gestures/phrase.ts';
import type { Place } from '../motion/motion.ts';
import type { Decision } from './hierarchy.ts';
import { distanceM, type Point, type Spot } from './layout.ts';
import type { Percepts } from './percepts.ts';
import type { Eye, Sight } from './senses.ts';

/** What the world needs to know of a body. */
export interface Build {
  heightM: number;
  speedMPerS: number;
  /** How far in front of a seat's middle its feet are when it sits. */
  seatReachM: number;
}

/** Runs a frame at a time, and is given each frame's length in seconds. */
export type Script<Result = void> = Generator<void, Result, number>;

/** What the host tells the shopper. The page has the words. */
export type Saying = 'hello' | 'arms-out' | 'turn' | 'your-turn';

export class Agent {
  /** The height of the ground under it. */
  groundM = 0;
  readonly velocity = { x: 0, z: 0 };
  /** The sum of the bumps that its body has not yet been shown, in metres a second. */
  readonly push = { x: 0, z: 0 };
  /** From its heading. */
  headTurnRad = 0;

  // What an act asks for. All of it lapses when the act ends.
  destination?: Point;
  /** Above 1 in a hurry. */
  haste = 1;
  facingRad?: number;
  lookingAt?: Point;
  /** If its act ends first, the arms are let down by `endS`. */
  gesture?: { phrase: Phrase; startS: number; endS: number };
  spot?: Spot;
  /** While at a bench: how far it has backed up to it, and from 0 to 1, how far it has sat down. */
  seat?: { backM: number; down: number };
  /** The acquaintance at whom it is waving. */
  greeting?: Agent;
  saying?: Saying;

  act?: { name: string; doing: Percepts['doing']; script: Script; decision: Decision; percepts: Percepts };
  friend?: Agent;
  whim: Percepts['whim'] = 'wander';
  /** From 1 down to 0. */
  energy = 1;
  /** When, by the world's clock, it last did or felt these. */
  readonly lastS = {
    greeted: -Infinity,
    answered: -Infinity,
    acknowledged: -Infinity,
    bumped: -Infinity,
    steadied: -Infinity,
    steppedAside: -Infinity,
  };
  /** How long it has been trying to go somewhere without getting far. */
  stalledS = 0;
  lastAside?: { from: Point; to: Point };

  constructor(
    readonly index: number,
    readonly build: Build,
    readonly place: Place,
  ) {}

  /** Where it last tried to step aside to, if it has not budged since. */
  get failedAside(): Point | undefined {
    const { lastAside, place } = this;
    return lastAside && distanceM(lastAside.from, place) < 0.12 ? lastAside.to : undefined;
  }

  get eye(): Eye {
    const { xM, zM, headingRad } = this.place;
    return { xM, zM, yM: this.groundM + 0.93 * this.heightM, headingRad: headingRad + this.headTurnRad };
  }

  get sight(): Sight {
    return { xM: this.place.xM, zM: this.place.zM, yM: this.groundM, heightM: this.heightM };
  }

  private get heightM(): number {
    return this.build.heightM * (1 - 0.23 * (this.seat?.down ?? 0));
  }

  endAct(nowS: number): void {
    if (this.gesture) this.gesture.endS = Math.min(this.gesture.endS, nowS + TRANSITION_S);
    this.act = this.destination = this.facingRad = this.lookingAt = this.spot = this.greeting = this.saying = undefined;
    this.haste = 1;
  }
}
