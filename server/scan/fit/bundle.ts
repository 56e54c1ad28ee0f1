// One shape and every keyframe's pose, solved together. A Schur complement eliminates the poses frame by frame,
// so the system stays the size of the shape however many frames there are.
import { dot, factorise, solve, solveLower, solveUpper } from '../../../models/math/cholesky.ts';
import { mean } from '../../../models/math/scalar.ts';
import { leadingBlock } from '../../numeric/gram.ts';
import type { View } from '../view.ts';
import { POSE_SIZE, type PoseValues } from './articulation.ts';
import { Detail } from './detail.ts';
import { Equations, type Pulls } from './equations.ts';
import type { FitModel } from './fit-model.ts';
import { PosedSurface, type RestSurface, restSurfaceOf, type Shape } from './surface.ts';
import { type Grip, pullToDepth } from './terms/depth.ts';
import { pullToFloor, type Soles } from './terms/floor-contact.ts';
import { pullOutOfFreeSpace, pullToCloud } from './terms/nearest-points.ts';
import { pullToOutline } from './terms/outline.ts';
import { addPosePrior } from './terms/pose-prior.ts';

/** What the fit must allow for. */
export interface Worn extends Pick<Grip, 'trust' | 'reach'> {
  soles: Soles;
  /** The largest root mean square of the modes, in standard deviations, that is still taken for a body. */
  oddest: number;
}

export interface Keyframe {
  timeS: number;
  view: View;
  pose: PoseValues;
}

/** Far looser than the sensor's noise, because neighbouring readings share the model's errors. */
const READING_WEIGHT = 1 / 0.004 ** 2;
/** More keyframes repeat those errors too, so together they count as no more than this many. */
const INDEPENDENT_KEYFRAMES = 12;
const HAIR_SPREAD_M = 0.02;
/** How firmly each pose is held to the mean of all, as a multiple of its prior. */
const STEADINESS = 3;

export class Bundle {
  rest: RestSurface;
  /** How many times firmer the prior had to be made. Above 1, what is seen is not a body's own form. */
  strangeness = 1;
  /** For each sample, how many good readings the last detail step had. */
  seen: Float32Array;
  private readonly posed: PosedSurface;
  private readonly equations: Equations;

  constructor(
    readonly model: FitModel,
    readonly shape: Shape,
    public worn: Worn,
  ) {
    this.rest = restSurfaceOf(model, shape);
    this.seen = new Float32Array(model.vertices.length);
    this.posed = new PosedSurface(model);
    this.equations = new Equations(this.posed, true);
  }

  /** A step that reaches far, for when the shape is still a guess. */
  stepCoarsely(keyframes: Keyframe[]): void {
    this.step(keyframes, (view) => {
      pullToCloud(this.posed, view, this.equations);
      pullOutOfFreeSpace(this.posed, view, this.equations);
    });
  }

  /** Misses well beyond `scaleM` are ignored. */
  stepFinely(keyframes: Keyframe[], scaleM: number): void {
    this.step(keyframes, (view) =>
      this.pullFinely(view, this.equations, { weight: READING_WEIGHT, scaleM, ...this.worn }),
    );
  }

  stepDetail(keyframes: Keyframe[], scaleM: number): void {
    const detail = new Detail(this.model);
    for (const keyframe of keyframes) {
      this.place(keyframe);
      this.pullFinely(keyframe.view, detail, {
        weight: 1,
        scaleM,
        ...this.worn,
        trust: this.worn.trust.map(Math.ceil),
      });
    }
    this.shape.offsetsM = detail.solve(this.shape.offsetsM);
    this.seen = detail.weights;
    this.rest = restSurfaceOf(this.model, this.shape);
  }

  place({ view, pose }: Keyframe): PosedSurface {
    return this.posed.place(this.rest, pose, view.camera.mount.heightM);
  }

  private pullFinely(view: View, pulls: Pulls, grip: Grip): void {
    pullToDepth(this.posed, view, pulls, grip);
    pullToOutline(this.posed, view, pulls, grip);
  }

  /** Folds and hems can be explained by a monstrous body, so the prior is made as firm as keeps the body human. */
  private solveWithPrior(matrix: Float64Array, wanted: Float64Array): Float64Array {
    const { coefficients, hairM } = this.shape;
    const [now, size] = [[...coefficients, hairM], wanted.length];
    this.strangeness = 1;
    for (;;) {
      const firmnessOf = (row: number): number => (row < coefficients.length ? this.strangeness : HAIR_SPREAD_M ** -2);
      const held = matrix.slice();
      for (let row = 0; row < size; row++) held[row * size + row] += firmnessOf(row);
      const step = solve(
        factorise(held, size),
        wanted.map((part, row) => part - firmnessOf(row) * now[row]),
      );
      const excess =
        mean(coefficients.map((coefficient, mode) => (coefficient + step[mode]) ** 2)) / this.worn.oddest ** 2;
      if (!(excess > 1.02)) return step;
      this.strangeness *= excess;
    }
  }

  private step(keyframes: Keyframe[], pullAll: (view: View) => void): void {
    const { equations, shape, model } = this;
    const { width } = equations;
    const size = model.modeCount + 1;
    const share = Math.min(1, INDEPENDENT_KEYFRAMES / keyframes.length);
    const meanPose = keyframes[0].pose.map((_, slot) => mean(keyframes.map(({ pose }) => pose[slot])));
    const shared = new Float64Array(size * size);
    const wanted = new Float64Array(size);

    const eliminated = keyframes.map((keyframe) => {
      this.place(keyframe);
      equations.begin();
      pullAll(keyframe.view);
      pullToFloor(this.posed, equations, this.worn.soles);
      const matrix = equations.take();
      addPosePrior(matrix, width, keyframe.pose, meanPose, STEADINESS);
      const factor = factorise(leadingBlock(matrix, width, POSE_SIZE), POSE_SIZE);
      // Each shared unknown's link to the pose, and last the misses', whitened by the pose's own block.
      const links = Array.from({ length: size + 1 }, (_, row) =>
        solveLower(factor, matrix.subarray((POSE_SIZE + row) * width, (POSE_SIZE + row) * width + POSE_SIZE)),
      );
      for (let row = 0; row < size; row++) {
        const at = (POSE_SIZE + row) * width + POSE_SIZE;
        for (let column = 0; column <= row; column++)
          shared[row * size + column] += share * (matrix[at + column] - dot(links[row], links[column]));
        wanted[row] += share * (matrix[at + size] - dot(links[row], links[size]));
      }
      return { factor, links };
    });

    const step = this.solveWithPrior(shared, wanted);
    eliminated.forEach(({ factor, links }, index) => {
      const poseStep = links[size];
      for (let row = 0; row < size; row++)
        for (let slot = 0; slot < POSE_SIZE; slot++) poseStep[slot] -= step[row] * links[row][slot];
      solveUpper(factor, poseStep);
      for (let slot = 0; slot < POSE_SIZE; slot++) keyframes[index].pose[slot] += poseStep[slot];
    });
    for (let mode = 0; mode < model.modeCount; mode++) shape.coefficients[mode] += step[mode];
    shape.hairM += step[model.modeCount];
    this.rest = restSurfaceOf(model, shape);
  }
}
