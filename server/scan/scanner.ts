// One scan, from the first frame to the fitted surface: what to ask of the shopper, and when to give up or start again.
import type { Vector3 } from 'three';
import type { Answers } from '../../models/body/answers.ts';
import { type Prompt, ScanRefused } from './advice.ts';
import { Attempt, type Fit } from './attempt.ts';
import type { FitModel } from './fit/fit-model.ts';
import type { Network } from './guess/impression.ts';
import { acrossFloorM } from './segment.ts';
import type { Turn } from './turn.ts';
import type { Sighting } from './watcher.ts';

/** A coat or a bag spoils every frame so far. The turn begins again after this long. */
const OBJECTION_S = 2;
/** One odd frame is more likely a slip of the tracker than a bag. */
const BAG_FRAMES = 3;
/** After this long out of sight, whoever is seen next may be someone else. */
const UNSEEN_S = 1;
/** Unless they are found this soon and this near to where the shopper stood: then the sensor had only lost them. */
const FOUND_AGAIN = { withinS: 5, withinM: 0.25 };
const FAULTS: Prompt[] = ['step-back', 'step-closer', 'one-person', 'stand-up', 'put-down', 'arms-forward'];
const TRACKED: Prompt[] = ['turn', 'hold-still', 'arms-out'];

export class Scanner {
  private attempt: Attempt;
  /** Of the turns that were walked away from, the one that came furthest. */
  private abandoned?: Attempt;
  private seenS = -Infinity;
  /** Where the last frame that was tracked showed them. */
  private stoodM?: Vector3;
  private objection?: { prompt: Prompt; untilS: number };
  /** How often each prompt was given, to name the cause if the scan fails. */
  private readonly counts = new Map<Prompt, number>();
  private run = { prompt: 'step-in' as Prompt, length: 0 };
  private isLeaving = false;

  constructor(
    private readonly model: FitModel,
    private readonly answers: Answers,
    private readonly isStills: boolean,
    private readonly network?: Network,
  ) {
    this.attempt = this.newAttempt();
  }

  get turn(): Turn {
    return this.attempt.turn;
  }

  private get furthest(): Attempt {
    const { abandoned, attempt } = this;
    return abandoned && abandoned.turn.progress > attempt.turn.progress ? abandoned : attempt;
  }

  /** Later frames would change nothing. */
  private get isComplete(): boolean {
    return !this.isStills && this.turn.progress >= 1;
  }

  /** Returns what the shopper should do next. */
  add(sighting: Sighting | undefined, timeS: number): Prompt {
    if (this.isComplete) return 'done';
    if (sighting && !this.isStills) this.watchForNewcomer(sighting, timeS);
    if (this.objection && timeS < this.objection.untilS) return this.objection.prompt;
    const prompt = this.attempt.advance(sighting, timeS);
    if (TRACKED.includes(prompt)) this.stoodM = sighting?.centreM;
    this.counts.set(prompt, this.countOf(prompt) + 1);
    this.run = { prompt, length: prompt === this.run.prompt ? this.run.length + 1 : 1 };
    this.isLeaving = prompt === 'walked-off' || (this.isLeaving && !TRACKED.includes(prompt));
    if (prompt === 'coat-off' || (prompt === 'put-down' && this.run.length >= BAG_FRAMES)) {
      this.objection = { prompt, untilS: timeS + OBJECTION_S };
      this.attempt = this.newAttempt();
    }
    return this.isComplete ? 'done' : prompt;
  }

  finish(): Fit {
    const fit = this.furthest.finish();
    // A part turn after an objection shows only the sides from which the bag or coat went unnoticed.
    if (!fit || (this.objection && fit.coverage < 1)) throw new ScanRefused(this.likeliestCause());
    return fit;
  }

  private newAttempt(): Attempt {
    return new Attempt(this.model, this.answers, this.isStills, this.network);
  }

  /** Frames of two people would be fitted as one body, which is neither's. */
  private watchForNewcomer({ centreM }: Sighting, timeS: number): void {
    const { stoodM } = this;
    const unseenS = timeS - this.seenS;
    this.seenS = timeS;
    if (!stoodM || unseenS <= UNSEEN_S) return;
    if (unseenS < FOUND_AGAIN.withinS && acrossFloorM(centreM, stoodM) < FOUND_AGAIN.withinM) return;
    this.stoodM = undefined;
    this.abandoned = this.furthest;
    this.attempt = this.newAttempt();
  }

  private countOf(...prompts: Prompt[]): number {
    return prompts.reduce((sum, prompt) => sum + (this.counts.get(prompt) ?? 0), 0);
  }

  private likeliestCause(): Prompt {
    if (this.objection) return this.objection.prompt;
    const [fault] = FAULTS.toSorted((a, b) => this.countOf(b) - this.countOf(a));
    const trackedCount = this.countOf(...TRACKED);
    if (this.countOf(fault) > trackedCount / 4) return fault;
    if (trackedCount === 0) return this.countOf('stand-still') > 0 ? 'stand-still' : 'step-in';
    if (this.answers.frontOnly) return 'hold-still';
    return this.isLeaving ? 'walked-off' : 'turn';
  }
}
