// Whole-body inverse kinematics by the damped pseudo-inverse, Δθ = W·Jᵀ(J·W·Jᵀ + λ²)⁻¹·e, within joint limits.
import { Quaternion, Vector3 } from 'three';
import type { Body } from '../../body/body.ts';
import { jointIndex } from '../../body/skeleton.ts';
import { dot, factorise, solve } from '../../math/cholesky.ts';
import { pointAt } from '../../math/mesh.ts';
import { clamp } from '../../math/scalar.ts';
import { Chain, type Link } from './chain.ts';
import { type Angles, FREEDOMS, type FreedomName } from './freedoms.ts';

export interface Goal {
  joint: string;
  positionM: Vector3;
  rotation?: Quaternion;
  /** 1 by default. Where not all goals can be met, the heavier are met more nearly. */
  weight?: number;
}

const COUNT = FREEDOMS.length;
const LEAST = Float64Array.from(FREEDOMS, ({ least }) => least);
const MOST = Float64Array.from(FREEDOMS, ({ most }) => most);
/** A radian of error counts as this many metres. */
const ROTATION_M = 0.3;
const MOST_STEPS = 80;
const MOST_STEP_RAD = 1.2;
const [miss, unturn] = [new Vector3(), new Quaternion()];

const limited = (freedom: number, value: number): number => clamp(value, LEAST[freedom], MOST[freedom]);

/** Made once for some goals, whose positions and rotations may then change between solves. */
export class IkSolver {
  private readonly chain: Chain;
  private readonly ends: { link: Link; offsetM: Vector3; positionM: Vector3 }[];
  private readonly eases: Float64Array;
  /** The freedoms that are not held and that move some goal. */
  private readonly active: number[];
  private readonly rows: number;
  /** One column of `rows` values for each freedom. */
  private readonly jacobian: Float64Array;
  private readonly system: Float64Array;
  private readonly errors: Float64Array;
  private readonly pulls: Float64Array;
  private readonly step = new Float64Array(COUNT);
  private readonly trial = new Float64Array(COUNT);
  private readonly free = new Float64Array(COUNT);
  private worstM = 0;

  constructor(
    { jointsM }: Pick<Body, 'jointsM'>,
    readonly goals: Goal[],
    held: FreedomName[] = [],
  ) {
    const joints = goals.map(({ joint }) => jointIndex(joint));
    this.chain = new Chain(jointsM, joints);
    this.ends = joints.map((joint) => {
      const link = this.chain.linkCarrying(joint) as Link;
      return { link, offsetM: pointAt(jointsM, joint).sub(pointAt(jointsM, link.joint)), positionM: new Vector3() };
    });
    this.eases = Float64Array.from(FREEDOMS, ({ name, ease }) => (held.includes(name) ? 0 : ease));
    const isUsed = (at: number): boolean => at < 3 || this.chain.links.some(({ freedom }) => freedom === at);
    this.active = [...FREEDOMS.keys()].filter((at) => this.eases[at] > 0 && isUsed(at));
    this.rows = goals.reduce((rows, { rotation }) => rows + (rotation ? 6 : 3), 0);
    this.jacobian = new Float64Array(this.rows * COUNT);
    this.system = new Float64Array(this.rows ** 2);
    this.errors = new Float64Array(this.rows);
    this.pulls = new Float64Array(this.rows);
  }

  /**
   * Moves `angles` toward the goals, and returns the worst miss in metres. Only steps that come nearer are taken,
   * so goals out of reach give the nearest pose, and the same one again when solved again.
   */
  solve(angles: Angles, toleranceM = 0.001): number {
    const { trial, step, active } = this;
    for (let at = 0; at < COUNT; at++) angles[at] = trial[at] = limited(at, angles[at]);
    let cost = this.measure(angles);
    let caution = 0.2;
    for (let steps = 0; steps < MOST_STEPS && this.worstM > toleranceM; steps++) {
      this.differentiate();
      this.findStep(angles, caution * (cost + 1e-4));
      let longest = MOST_STEP_RAD;
      for (const at of active) if (Math.abs(step[at]) > longest) longest = Math.abs(step[at]);
      const scale = MOST_STEP_RAD / longest;
      for (const at of active) trial[at] = limited(at, angles[at] + scale * step[at]);
      const trialCost = this.measure(trial);
      if (trialCost < cost * (1 - 1e-7)) {
        for (const at of active) angles[at] = trial[at];
        cost = trialCost;
        caution *= 0.25;
        continue;
      }
      this.measure(angles);
      caution *= 8;
      if (caution > 1e4) break;
    }
    return this.worstM;
  }

  private measure(angles: Angles): number {
    this.chain.pose(angles);
    this.worstM = 0;
    let row = 0;
    for (let at = 0; at < this.goals.length; at++) {
      const { positionM, rotation, weight = 1 } = this.goals[at];
      const end = this.ends[at];
      miss.subVectors(
        positionM,
        end.positionM.copy(end.offsetM).applyQuaternion(end.link.rotation).add(end.link.pivotM),
      );
      row = this.noteMiss(row, weight);
      if (!rotation) continue;
      const { x, y, z, w } = unturn.copy(end.link.rotation).invert().premultiply(rotation);
      miss.set(x, y, z).multiplyScalar((w < 0 ? -2 : 2) * ROTATION_M);
      row = this.noteMiss(row, weight);
    }
    return dot(this.errors, this.errors);
  }

  private noteMiss(row: number, weight: number): number {
    this.worstM = Math.max(this.worstM, miss.length());
    // three's own toArray sees every kind of array, and is slow for it.
    this.errors[row] = weight * miss.x;
    this.errors[row + 1] = weight * miss.y;
    this.errors[row + 2] = weight * miss.z;
    return row + 3;
  }

  private differentiate(): void {
    const { jacobian, rows } = this;
    for (const at of this.active) for (let row = 0; row < rows; row++) jacobian[rows * at + row] = 0;
    for (let at = 0, row = 0; at < this.goals.length; row += this.goals[at++].rotation ? 6 : 3) {
      const { rotation, weight = 1 } = this.goals[at];
      for (let axis = 0; axis < 3; axis++) jacobian[rows * axis + row + axis] = weight;
      for (let link: Link | undefined = this.ends[at].link; link; link = link.parent) {
        if (this.eases[link.freedom] === 0) continue;
        const { pivotM, worldAxis: axis } = link;
        const { positionM } = this.ends[at];
        const to = rows * link.freedom + row;
        const scale = weight * link.share;
        const x = positionM.x - pivotM.x;
        const y = positionM.y - pivotM.y;
        const z = positionM.z - pivotM.z;
        jacobian[to] += scale * (axis.y * z - axis.z * y);
        jacobian[to + 1] += scale * (axis.z * x - axis.x * z);
        jacobian[to + 2] += scale * (axis.x * y - axis.y * x);
        for (let part = 0; rotation && part < 3; part++)
          jacobian[to + 3 + part] += scale * ROTATION_M * axis.getComponent(part);
      }
    }
  }

  /** A freedom that presses on its limit is held, and the others are solved again without it. */
  private findStep(angles: Angles, damping: number): void {
    const { jacobian, system, rows, pulls, step, free, active } = this;
    for (const freedom of active) free[freedom] = this.eases[freedom];
    for (let isPressing = true; isPressing; ) {
      for (let at = 0; at < system.length; at++) system[at] = 0;
      for (const freedom of active) {
        const column = rows * freedom;
        for (let row = 0; row < rows; row++) {
          const scaled = free[freedom] * jacobian[column + row];
          if (scaled === 0) continue;
          for (let other = 0; other <= row; other++) system[rows * row + other] += scaled * jacobian[column + other];
        }
      }
      for (let row = 0; row < rows; row++) {
        system[rows * row + row] += damping;
        pulls[row] = this.errors[row];
      }
      solve(factorise(system, rows), pulls);
      isPressing = false;
      for (const freedom of active) {
        let sum = 0;
        for (let row = 0; row < rows; row++) sum += jacobian[rows * freedom + row] * pulls[row];
        step[freedom] = free[freedom] * sum;
        if (
          (step[freedom] < 0 && angles[freedom] <= LEAST[freedom]) ||
          (step[freedom] > 0 && angles[freedom] >= MOST[freedom])
        ) {
          free[freedom] = 0;
          isPressing = true;
        }
      }
    }
  }
}
