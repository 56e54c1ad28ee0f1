// Follows the pose from frame to frame, and searches for it afresh when it is lost.
import { ARM_SPREAD_RAD } from '../../models/body/standard-pose.ts';
import { wrapAngle } from '../../models/math/scalar.ts';
import { HEADING, type PoseValues } from './fit/articulation.ts';
import type { Keyframe } from './fit/bundle.ts';
import type { FitModel } from './fit/fit-model.ts';
import type { RestSurface } from './fit/surface.ts';
import type { Soles } from './fit/terms/floor-contact.ts';
import { type Tracked, Tracker } from './fit/tracker.ts';
import { poseGuesses } from './guess/first-guess.ts';
import type { Network } from './guess/impression.ts';
import { usualArmSpread } from './notice/arms.ts';
import type { Sighting } from './watcher.ts';

const LOST_COST = 1;
/** People start by facing the sensor, and do not spin half round between two frames. */
const TURNED_ROUND_PENALTY = { first: 0.06, followed: 0.24 };

export class Follower {
  private readonly tracker: Tracker;
  private last?: { pose: PoseValues; timeS: number; turnRadPerS: number };

  constructor(
    model: FitModel,
    soles: Soles,
    private readonly network?: Network,
  ) {
    this.tracker = new Tracker(model, soles);
  }

  get isFollowing(): boolean {
    return this.last !== undefined;
  }

  lose(): void {
    this.last = undefined;
  }

  track(rest: RestSurface, sighting: Sighting, timeS: number, isFirst: boolean): Tracked {
    const { last } = this;
    const tracked = this.find(rest, sighting, timeS, isFirst);
    const { pose } = tracked;
    const turnRadPerS = last
      ? (wrapAngle(pose[HEADING] - last.pose[HEADING]) / (timeS - last.timeS) + last.turnRadPerS) / 2
      : 0;
    this.last = { pose, timeS, turnRadPerS };
    return tracked;
  }

  /** The first stills were placed with a rough shape. With all of them known, a back may turn out to be a front. */
  reconsider(rest: RestSurface, keyframes: Keyframe[]): void {
    const armSpreadRad = usualArmSpread(keyframes) - ARM_SPREAD_RAD;
    for (const keyframe of keyframes) {
      const nowRad = keyframe.pose[HEADING];
      const guesses = [nowRad, nowRad + Math.PI, -nowRad, Math.PI - nowRad].map((headingRad) => ({
        headingRad,
        armSpreadRad,
      }));
      keyframe.pose = this.tracker.search(rest, keyframe.view, guesses).pose;
    }
  }

  private find(rest: RestSurface, sighting: Sighting, timeS: number, isFirst: boolean): Tracked {
    const { last, tracker } = this;
    const expectedRad = last ? last.pose[HEADING] + last.turnRadPerS * (timeS - last.timeS) : 0;
    const followed = last && tracker.follow(rest, sighting.view, last.pose.with(HEADING, expectedRad));
    if (followed && followed.cost < LOST_COST) return followed;
    const penalty = last ? TURNED_ROUND_PENALTY.followed : isFirst ? TURNED_ROUND_PENALTY.first : 0;
    const penaltyOf = (headingRad: number): number => penalty * Math.sin((headingRad - expectedRad) / 2) ** 2;
    const found = tracker.search(rest, sighting.view, poseGuesses(sighting, this.network?.(sighting)), penaltyOf);
    return followed && followed.cost < found.cost + penaltyOf(found.pose[HEADING]) ? followed : found;
  }
}
