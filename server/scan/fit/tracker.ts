// Finds the pose in one frame, for a shape that is held still.
import { Vector3 } from 'three';
import { SIDES } from '../../../models/body/skeleton.ts';
import { factorise, solve } from '../../../models/math/cholesky.ts';
import { mean } from '../../../models/math/scalar.ts';
import { leadingBlock } from '../../numeric/gram.ts';
import { CLOUD_STRIDE, type View } from '../view.ts';
import { HEADING, POSE_SIZE, type PoseValues, slotOf, usualPose } from './articulation.ts';
import { Equations } from './equations.ts';
import type { FitModel } from './fit-model.ts';
import { PosedSurface, type RestSurface } from './surface.ts';
import { pullToFloor, type Soles } from './terms/floor-contact.ts';
import { pullOutOfFreeSpace, pullToCloud } from './terms/nearest-points.ts';
import { addPosePrior, oddnessOf } from './terms/pose-prior.ts';

export interface Tracked {
  pose: PoseValues;
  /** How badly the body explains the frame. */
  cost: number;
}

/** A place to start looking. `armSpreadRad` is relative to the standard pose. */
export interface Guess {
  headingRad: number;
  armSpreadRad: number;
}

const ODDNESS_COST = 0.003;
const SKIN_TO_AXIS_M = 0.09;
const FINALISTS = 4;

interface Schedule {
  /** One Gauss-Newton step for each, on every nth point. */
  thinnings: number[];
  /** How firmly the pose is held to where it started, as a multiple of its prior. */
  steadiness: number;
}

const SCHEDULES = {
  follow: { thinnings: [2, 2, 1], steadiness: 4 },
  rough: { thinnings: [4, 4, 4, 3, 3], steadiness: 6 },
  final: { thinnings: [2, 2, 2, 2, 1, 1], steadiness: 0 },
} satisfies Record<string, Schedule>;

export class Tracker {
  private readonly posed: PosedSurface;
  private readonly equations: Equations;

  constructor(
    model: FitModel,
    private readonly soles: Soles,
  ) {
    this.posed = new PosedSurface(model);
    this.equations = new Equations(this.posed, false);
  }

  /** From a pose close to the answer, such as the last frame's. */
  follow(rest: RestSurface, view: View, start: PoseValues): Tracked {
    return this.settle(rest, view, start, SCHEDULES.follow);
  }

  /** Tries every guess roughly, and the best few well. `penaltyOf` adds what is known of the heading. */
  search(
    rest: RestSurface,
    view: View,
    guesses: Guess[],
    penaltyOf: (headingRad: number) => number = () => 0,
  ): Tracked {
    const byCost = (a: Tracked, b: Tracked): number =>
      a.cost + penaltyOf(a.pose[HEADING]) - b.cost - penaltyOf(b.pose[HEADING]);
    const rough = guesses
      .map((guess) => this.settle(rest, view, startFrom(rest, view, guess), SCHEDULES.rough))
      .sort(byCost);
    return rough
      .slice(0, FINALISTS)
      .map(({ pose }) => this.settle(rest, view, pose, SCHEDULES.final))
      .sort(byCost)[0];
  }

  private settle(rest: RestSurface, view: View, start: PoseValues, { thinnings, steadiness }: Schedule): Tracked {
    const { posed, equations } = this;
    const pose = start.slice();
    let cost = 0;
    for (const thinning of thinnings) {
      posed.place(rest, pose, view.camera.mount.heightM);
      cost = pullToCloud(posed, view, equations, thinning) + pullOutOfFreeSpace(posed, view, equations, thinning);
      pullToFloor(posed, equations, this.soles);
      const matrix = equations.take();
      addPosePrior(matrix, equations.width, pose, start, steadiness);
      const step = solve(
        factorise(leadingBlock(matrix, equations.width, POSE_SIZE), POSE_SIZE),
        matrix.slice(-equations.width, -1),
      );
      for (let slot = 0; slot < POSE_SIZE; slot++) pose[slot] += step[slot];
    }
    return { pose, cost: cost + ODDNESS_COST * oddnessOf(pose) };
  }
}

function startFrom({ body }: RestSurface, { cloud }: View, { headingRad, armSpreadRad }: Guess): PoseValues {
  const meanOf = (axis: number): number => mean(cloud.filter((_, at) => at % CLOUD_STRIDE === axis));
  const seenM = new Vector3(meanOf(0), 0, meanOf(2));
  const pose = usualPose();
  seenM
    .setLength(seenM.length() + SKIN_TO_AXIS_M)
    .sub(new Vector3(body.jointsM[0], 0, body.jointsM[2]))
    .toArray(pose);
  pose[HEADING] = headingRad;
  for (const side of SIDES) pose[slotOf(`${side}_shoulder spread`)] = armSpreadRad;
  return pose;
}
