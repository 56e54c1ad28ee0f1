// One scan, from the first frame to the fitted surface. The fit advances while the shopper turns.
import type { Answers } from '../../models/body/answers.ts';
import { SIDES } from '../../models/body/skeleton.ts';
import { ARM_SPREAD_RAD } from '../../models/body/standard-pose.ts';
import { clamp, mean, quantile, RADIANS_PER_DEGREE, wrapAngle } from '../../models/math/scalar.ts';
import { type Prompt, ScanRefused } from './advice.ts';
import { HEADING, type PoseValues, slotOf } from './fit/articulation.ts';
import { Bundle, type Keyframe, type Worn } from './fit/bundle.ts';
import type { FitModel } from './fit/fit-model.ts';
import { plainShape } from './fit/surface.ts';
import { type Tracked, Tracker } from './fit/tracker.ts';
import { poseGuesses, shapeGuess } from './guess/first-guess.ts';
import type { Network } from './guess/network.ts';
import { shoesSeen } from './shoes.ts';
import { Turn } from './turn.ts';
import type { Sighting } from './watcher.ts';
import { wornOf } from './worn.ts';

/** The outer surface, clothes and hair included, with the frames that it was fitted to. */
export interface Fit {
  bundle: Bundle;
  keyframes: Keyframe[];
  /** What the shopper said, and what was seen of the rest. */
  answers: Answers;
  /** The share of the circle that was seen. */
  coverage: number;
  /** Mean angle of the arms from the vertical. */
  armSpreadRad: number;
}

const STANDING_M_PER_S = 0.25;
const WALKING_M_PER_S = 0.7;
export const ARMS_CLEAR_RAD = 17 * RADIANS_PER_DEGREE;
/** Tracking costs: above the first the pose is searched for afresh, and above the second the frame shows no person. */
const [LOST_COST, STRANGE_COST] = [1, 1.6];
/** In a film, people start by facing the sensor. */
const BACK_FIRST_PENALTY = 0.06;
const KEYFRAMES_PER_STEP = 3;
const LEAST_COVERAGE = 0.7;
const FINE_SCALES_M = [0.02, 0.012];
const DETAIL_SCALES_M = [0.02, 0.012, 0.008];

const armSpreadOf = (pose: PoseValues): number =>
  ARM_SPREAD_RAD + mean(SIDES.map((side) => pose[slotOf(`${side}_shoulder spread`)]));

export class Scanner {
  readonly turn: Turn;
  private readonly tracker: Tracker;
  private readonly worn: Worn;
  private bundle?: Bundle;
  private last?: { pose: PoseValues; timeS: number; turnRadPerS: number };
  /** How often each prompt was given, to name the cause if the scan fails. */
  private readonly prompts = new Map<Prompt, number>();

  constructor(
    private readonly model: FitModel,
    private readonly answers: Answers,
    private readonly isStills: boolean,
    private readonly network?: Network,
  ) {
    this.turn = new Turn(answers.frontOnly ?? false);
    this.worn = wornOf(model, answers);
    this.tracker = new Tracker(model, this.worn.soles);
  }

  /** Later frames would change nothing. */
  get isComplete(): boolean {
    return !this.isStills && this.turn.progress >= 1;
  }

  /** Returns what the shopper should do next. */
  add(sighting: Sighting | undefined, timeS: number): Prompt {
    if (this.isComplete) return 'done';
    const prompt = this.advance(sighting, timeS);
    this.prompts.set(prompt, (this.prompts.get(prompt) ?? 0) + 1);
    return this.isComplete ? 'done' : prompt;
  }

  finish(): Fit {
    const { bundle, turn } = this;
    const { keyframes } = turn;
    if (
      !bundle ||
      keyframes.length === 0 ||
      (!this.answers.frontOnly && turn.progress < LEAST_COVERAGE && !this.isStills)
    )
      throw new ScanRefused(this.likeliestCause());
    if (this.isStills) this.reconsiderHeadings(bundle, keyframes);
    if (!this.answers.frontOnly && turn.progress < (this.isStills ? 0.35 : LEAST_COVERAGE))
      throw new ScanRefused(this.likeliestCause());
    const shoes = this.answers.shoes ?? this.noticeShoes(bundle, keyframes);
    for (const scaleM of FINE_SCALES_M) {
      bundle.stepFinely(keyframes, scaleM);
    }
    for (const scaleM of DETAIL_SCALES_M) {
      bundle.stepDetail(keyframes, scaleM);
      bundle.stepFinely(keyframes, scaleM);
    }
    bundle.stepDetail(keyframes, Math.min(...DETAIL_SCALES_M));
    return {
      bundle,
      keyframes,
      answers: { ...this.answers, shoes },
      coverage: turn.progress,
      armSpreadRad: quantile(
        keyframes.map(({ pose }) => armSpreadOf(pose)),
        0.5,
      ),
    };
  }

  private advance(sighting: Sighting | undefined, timeS: number): Prompt {
    const { last } = this;
    this.last = undefined;
    if (!sighting) return 'step-in';
    if (sighting.fault) return sighting.fault;
    if (sighting.speedMPerS > (last ? WALKING_M_PER_S : STANDING_M_PER_S)) return 'stand-still';

    const bundle = this.bundle ?? this.firstFit(sighting, timeS);
    const { pose, cost } = this.track(bundle, sighting, timeS, this.isStills ? undefined : last);
    if (cost > STRANGE_COST) return 'stand-up';
    this.bundle = bundle;
    const turnRadPerS = last ? wrapAngle(pose[HEADING] - last.pose[HEADING]) / (timeS - last.timeS) : 0;
    this.last = { pose, timeS, turnRadPerS: last ? (turnRadPerS + last.turnRadPerS) / 2 : 0 };

    const armSpreadRad = armSpreadOf(pose);
    const merit = clamp(armSpreadRad, 0, 2 * ARMS_CLEAR_RAD) - cost - 0.3 * sighting.speedMPerS;
    const isNew = this.turn.offer({ timeS, view: sighting.view, pose: pose.slice() }, merit);
    const { keyframes } = this.turn;
    if (isNew && (this.isStills || keyframes.length % KEYFRAMES_PER_STEP === 0)) {
      if (this.isStills || keyframes.length <= 3 * KEYFRAMES_PER_STEP) bundle.stepCoarsely(keyframes);
      else {
        bundle.stepFinely(keyframes, FINE_SCALES_M[0]);
      }
    }
    return armSpreadRad < ARMS_CLEAR_RAD ? 'arms-out' : this.answers.frontOnly ? 'hold-still' : 'turn';
  }

  /** Shape from one frame, so that the frames after it are tracked with a body of the right build. */
  private firstFit(sighting: Sighting, timeS: number): Bundle {
    const { model, answers, worn } = this;
    const shape = plainShape(
      model,
      shapeGuess(model.bodyModel, sighting.topM - worn.soles.heelM, answers, this.network?.(sighting)),
    );
    const bundle = new Bundle(model, shape, worn);
    const keyframe = { timeS, view: sighting.view, pose: this.track(bundle, sighting, timeS).pose };
    for (let step = 0; step < 4; step++) bundle.stepCoarsely([keyframe]);
    return bundle;
  }

  private track({ rest }: Bundle, sighting: Sighting, timeS: number, last?: Scanner['last']): Tracked {
    const { view } = sighting;
    const expectedRad = last ? last.pose[HEADING] + last.turnRadPerS * (timeS - last.timeS) : 0;
    const followed = last && this.tracker.follow(rest, view, last.pose.with(HEADING, expectedRad));
    if (followed && followed.cost < LOST_COST) return followed;
    const isUnknown = !last && this.turn.keyframes.length > 0;
    const penaltyOf = (headingRad: number): number =>
      isUnknown ? 0 : (last ? 4 : 1) * BACK_FIRST_PENALTY * Math.sin((headingRad - expectedRad) / 2) ** 2;
    const found = this.tracker.search(rest, view, poseGuesses(sighting, this.network?.(sighting)), penaltyOf);
    return followed && followed.cost < found.cost + penaltyOf(found.pose[HEADING]) ? followed : found;
  }

  /** The first stills were placed with a rough shape. With all of them known, a back may turn out to be a front. */
  private reconsiderHeadings(bundle: Bundle, keyframes: Keyframe[]): void {
    for (const keyframe of keyframes) {
      const headingRad = keyframe.pose[HEADING];
      const armSpreadRad =
        quantile(
          keyframes.map(({ pose }) => armSpreadOf(pose)),
          0.5,
        ) - ARM_SPREAD_RAD;
      const guesses = [headingRad, headingRad + Math.PI, -headingRad, Math.PI - headingRad].map((guess) => ({
        headingRad: guess,
        armSpreadRad,
      }));
      keyframe.pose = this.tracker.search(bundle.rest, keyframe.view, guesses).pose;
    }
    for (let step = 0; step < 3; step++) bundle.stepCoarsely(keyframes);
  }

  private noticeShoes(bundle: Bundle, keyframes: Keyframe[]): Answers['shoes'] {
    const shoes = shoesSeen(bundle, keyframes, this.answers);
    if (shoes === 'none') return shoes;
    bundle.worn = wornOf(this.model, { ...this.answers, shoes });
    for (let step = 0; step < 2; step++) bundle.stepCoarsely(keyframes);
    return shoes;
  }

  private likeliestCause(): Prompt {
    const faults: Prompt[] = ['step-back', 'step-closer', 'one-person', 'stand-up'];
    const countOf = (prompt: Prompt): number => this.prompts.get(prompt) ?? 0;
    const [fault] = faults.toSorted((a, b) => countOf(b) - countOf(a));
    const trackedCount = countOf('turn') + countOf('arms-out') + countOf('hold-still');
    if (countOf(fault) > trackedCount / 4) return fault;
    if (trackedCount > 0) return this.answers.frontOnly ? 'hold-still' : 'turn';
    return countOf('stand-still') > 0 ? 'stand-still' : 'step-in';
  }
}
