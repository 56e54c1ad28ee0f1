// One try at a turn. The fit advances while the shopper turns, so that little is left to do at the end.
import type { Answers } from '../../models/body/answers.ts';
import { clamp } from '../../models/math/scalar.ts';
import { type Prompt, ScanRefused } from './advice.ts';
import { Bundle, type Keyframe, type Worn } from './fit/bundle.ts';
import type { FitModel } from './fit/fit-model.ts';
import { plainShape } from './fit/surface.ts';
import { Follower } from './follower.ts';
import { shapeGuess } from './guess/first-guess.ts';
import type { Network } from './guess/impression.ts';
import { ARMS_CLEAR_RAD, armSpreadOf, armsPrompt, usualArmSpread } from './notice/arms.ts';
import { COAT_PADDING_MM, paddingMmOf } from './notice/coat.ts';
import { shoesSeen } from './notice/shoes.ts';
import { strayThing } from './notice/strays.ts';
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
  areArmsClose: boolean;
  areLegsHidden: boolean;
  paddingMm: number;
}

const STANDING_M_PER_S = 0.25;
const WALKING_M_PER_S = 0.7;
/** Tracking costs: above the first something is unexplained, and above the second the frame shows no person. */
const [STRAY_COST, STRANGE_COST] = [0.25, 1.6];
/** Of two frames from one direction, the stiller is kept. */
const SPEED_COST_S_PER_M = 0.3;
const KEYFRAMES_PER_STEP = 3;
const COARSE_KEYFRAMES = 9;
const LEAST_COVERAGE = { film: 0.7, stills: 0.35 };
const FINE_SCALES_M = [0.02, 0.012];
const DETAIL_SCALES_M = [0.02, 0.012, 0.008];
/** A skirt must show in this many frames, and in this share of them. */
const [SKIRT_FRAMES, SKIRT_SHARE] = [3, 0.3];
/** Under a skirt, nothing below this share of the person's height is believed. */
const SEAT_HEIGHT = 0.47;

export class Attempt {
  readonly turn: Turn;
  private readonly worn: Worn;
  private readonly follower: Follower;
  private bundle?: Bundle;
  private readonly frames = { tracked: 0, skirted: 0 };
  private hiddenBelowM?: number;

  constructor(
    private readonly model: FitModel,
    private readonly answers: Answers,
    private readonly isStills: boolean,
    private readonly network?: Network,
  ) {
    this.turn = new Turn(answers.frontOnly ?? false);
    this.worn = wornOf(model, answers);
    this.follower = new Follower(model, this.worn.soles, network);
  }

  advance(sighting: Sighting | undefined, timeS: number): Prompt {
    const { follower, turn } = this;
    const hindrance = this.hindranceOf(sighting);
    if (hindrance || this.isStills) follower.lose();
    if (hindrance || !sighting) return hindrance ?? 'step-in';

    if (this.hiddenBelowM) sighting.view.hideBelow(this.hiddenBelowM);
    const bundle = this.bundle ?? this.firstFit(sighting, timeS);
    const { pose, cost } = follower.track(bundle.rest, sighting, timeS, turn.keyframes.length === 0);
    if (cost > STRANGE_COST) {
      follower.lose();
      return 'stand-up';
    }
    this.bundle = bundle;
    const keyframe = { timeS, view: sighting.view, pose: pose.slice() };
    const arms = armsPrompt(pose);
    if (arms === 'arms-forward') return arms;
    const stray = cost > STRAY_COST && strayThing(bundle.place(keyframe), sighting);
    if (stray === 'bag') return 'put-down';

    const merit = clamp(armSpreadOf(pose), 0, 2 * ARMS_CLEAR_RAD) - cost - SPEED_COST_S_PER_M * sighting.speedMPerS;
    const isNew = turn.offer(keyframe, merit);
    this.watchForSkirt(bundle, sighting, stray === 'skirt');
    const { keyframes } = turn;
    if (isNew && (this.isStills || keyframes.length % KEYFRAMES_PER_STEP === 0)) {
      if (this.isStills || keyframes.length <= COARSE_KEYFRAMES) bundle.stepCoarsely(keyframes);
      else bundle.stepFinely(keyframes, FINE_SCALES_M[0]);
      if (!this.isStills && keyframes.length % COARSE_KEYFRAMES === 0 && paddingMmOf(bundle) > COAT_PADDING_MM)
        return 'coat-off';
    }
    return arms ?? (this.answers.frontOnly ? 'hold-still' : 'turn');
  }

  /** Undefined if too little was seen. */
  finish(): Fit | undefined {
    const { bundle, turn, isStills, model } = this;
    const { keyframes } = turn;
    if (!bundle || keyframes.length === 0) return undefined;
    if (isStills) {
      this.follower.reconsider(bundle.rest, keyframes);
      for (let step = 0; step < 3; step++) bundle.stepCoarsely(keyframes);
    }
    if (!this.answers.frontOnly && turn.progress < LEAST_COVERAGE[isStills ? 'stills' : 'film']) return undefined;

    const areLegsHidden = this.hiddenBelowM !== undefined;
    const areArmsClose = usualArmSpread(keyframes) < ARMS_CLEAR_RAD;
    const answers = {
      ...this.answers,
      shoes: this.answers.shoes ?? (areLegsHidden ? undefined : shoesSeen(bundle, keyframes, this.answers)),
    };
    bundle.worn = wornOf(model, answers, areArmsClose);
    if (bundle.worn.soles !== this.worn.soles) for (let step = 0; step < 2; step++) bundle.stepCoarsely(keyframes);
    for (const scaleM of FINE_SCALES_M) bundle.stepFinely(keyframes, scaleM);
    for (const scaleM of DETAIL_SCALES_M) {
      bundle.stepDetail(keyframes, scaleM);
      bundle.stepFinely(keyframes, scaleM);
    }
    bundle.stepDetail(keyframes, Math.min(...DETAIL_SCALES_M));
    const paddingMm = paddingMmOf(bundle);
    if (paddingMm > COAT_PADDING_MM) throw new ScanRefused('coat-off');
    return { bundle, keyframes, answers, coverage: turn.progress, areArmsClose, areLegsHidden, paddingMm };
  }

  private hindranceOf(sighting: Sighting | undefined): Prompt | undefined {
    const hasBegun = this.turn.keyframes.length > 0 && !this.isStills;
    if (!sighting) return hasBegun ? 'walked-off' : 'step-in';
    const { fault, speedMPerS } = sighting;
    if (fault || speedMPerS <= (this.follower.isFollowing ? WALKING_M_PER_S : STANDING_M_PER_S)) return fault;
    const isWalking = Number.isFinite(speedMPerS) && speedMPerS > WALKING_M_PER_S;
    return hasBegun && isWalking ? 'walked-off' : 'stand-still';
  }

  /** Shape from one frame, so that the frames after it are tracked with a body of the right build. */
  private firstFit(sighting: Sighting, timeS: number): Bundle {
    const { model, answers, worn, follower } = this;
    const guess = shapeGuess(model.bodyModel, sighting.topM - worn.soles.heelM, answers, this.network?.(sighting));
    const bundle = new Bundle(model, plainShape(model, guess), worn);
    const keyframe = { timeS, view: sighting.view, pose: follower.track(bundle.rest, sighting, timeS, true).pose };
    follower.lose();
    for (let step = 0; step < 4; step++) bundle.stepCoarsely([keyframe]);
    return bundle;
  }

  private watchForSkirt(bundle: Bundle, { topM }: Sighting, isSkirted: boolean): void {
    const { frames } = this;
    frames.tracked++;
    if (isSkirted) frames.skirted++;
    if (this.hiddenBelowM || frames.skirted < Math.max(SKIRT_FRAMES, SKIRT_SHARE * frames.tracked)) return;
    this.hiddenBelowM = SEAT_HEIGHT * topM;
    const { keyframes } = this.turn;
    for (const { view } of keyframes) view.hideBelow(this.hiddenBelowM);
    for (let step = 0; step < 3; step++) bundle.stepCoarsely(keyframes);
  }
}
