// The underside of one foot: where it touches the floor, and how it rolls there without slipping.
import { Matrix4, type Quaternion, Vector3 } from 'three';
import { jointAt, shareCarriedBy } from '../body/body.ts';
import { about, restPose, setRotation } from '../body/pose.ts';
import { jointIndex, type Side } from '../body/skeleton.ts';
import { LEFT, UP } from '../math/axes.ts';
import { best, indicesWhere } from '../math/mesh.ts';
import { clamp, lerp } from '../math/scalar.ts';
import type { Subject } from './motion.ts';
import { yawPitchRoll } from './rotation.ts';
import { skinnerOfVertices } from './skinning.ts';

export interface Foot {
  ankleM: Vector3;
  rotation: Quaternion;
  /** Upward. */
  toeBendRad: number;
}

export const MOST_TOE_BEND_RAD = 1;
const TOE_STEPS = 5;
const ROLL_STEP_RAD = 0.04;
const ROLL_STEPS = 36;
/** Skin this near the foot's lowest point bears weight. */
const PATCH_M = 0.003;

const placing = new Matrix4();

export function lowestOf(pointsM: Float32Array): number {
  let lowestM = Infinity;
  for (let at = 1; at < pointsM.length; at += 3) if (pointsM[at] < lowestM) lowestM = pointsM[at];
  return lowestM;
}

/** How far the weight-bearing skin has moved over the floor. */
export function slipOf(beforeM: Float32Array, afterM: Float32Array): Vector3 {
  let lowestM = Infinity;
  for (let at = 1; at < afterM.length; at += 3) lowestM = Math.min(lowestM, (beforeM[at] + afterM[at]) / 2);
  const slipM = new Vector3();
  let total = 0;
  for (let at = 0; at < afterM.length; at += 3) {
    const weight = Math.max(0, lowestM + PATCH_M - (beforeM[at + 1] + afterM[at + 1]) / 2);
    slipM.x += weight * (afterM[at] - beforeM[at]);
    slipM.z += weight * (afterM[at + 2] - beforeM[at + 2]);
    total += weight;
  }
  return slipM.divideScalar(total);
}

export class Sole {
  /** From the ankle to the toe's tip, and back to the heel. */
  readonly toeM: number;
  readonly heelM: number;
  readonly ankleHeightM: number;
  /** The outermost skin about the ankle, at each step of toe bend. */
  private readonly shapesM: Float32Array[];
  private readonly scratchM: Float32Array;
  private readonly rollsM = new Map<number, Vector3>([[0, new Vector3()]]);

  constructor(subject: Subject, side: Side) {
    const ankleM = jointAt(subject.body, `${side}_ankle`);
    const onFoot = shareCarriedBy(subject.rig, `${side}_ankle`);
    const low = indicesWhere(
      onFoot.length,
      (v) => onFoot[v] > 0.5 && subject.body.positionsM[3 * v + 1] < 0.6 * ankleM.y,
    );
    const skinner = skinnerOfVertices(subject, low);
    const shapesM = Array.from({ length: TOE_STEPS + 1 }, (_, step) => {
      const pose = restPose();
      ankleM.clone().negate().toArray(pose.rootShiftM);
      setRotation(pose, jointIndex(`${side}_metatarsal`), about(LEFT, (-MOST_TOE_BEND_RAD * step) / TOE_STEPS));
      return skinner.deform(pose);
    });
    const outermost = new Set<number>();
    for (let pitchRad = -1; pitchRad < 1.9; pitchRad += 0.1) {
      for (const rollRad of [-0.9, -0.45, -0.15, 0, 0.15, 0.45, 0.9]) {
        const { x, y, z } = UP.clone().applyQuaternion(yawPitchRoll(0, pitchRad, rollRad).invert());
        const flatToes = Math.round((TOE_STEPS * clamp(pitchRad, 0, MOST_TOE_BEND_RAD)) / MOST_TOE_BEND_RAD);
        for (const shapeM of [shapesM[0], shapesM[flatToes], shapesM[Math.min(TOE_STEPS, flatToes + 1)]]) {
          outermost.add(
            best(low.keys(), (at) => -x * shapeM[3 * at] - y * shapeM[3 * at + 1] - z * shapeM[3 * at + 2]),
          );
        }
      }
    }
    this.shapesM = shapesM.map((shapeM) =>
      Float32Array.from([...outermost].flatMap((at) => [...shapeM.subarray(3 * at, 3 * at + 3)])),
    );
    this.scratchM = this.shapesM[0].slice();
    this.ankleHeightM = -lowestOf(this.shapesM[0]);
    const lengthwiseM = this.shapesM[0].filter((_, at) => at % 3 === 2);
    [this.toeM, this.heelM] = [Math.max(...lengthwiseM), -Math.min(...lengthwiseM)];
    for (const way of [-1, 1]) {
      const ankleM = new Vector3();
      const pointsAt = (step: number): Float32Array =>
        this.pointsOf({ ankleM, rotation: about(LEFT, step * ROLL_STEP_RAD), toeBendRad: step * ROLL_STEP_RAD });
      for (let step = way; Math.abs(step) <= ROLL_STEPS; step += way) {
        this.rollsM.set(step, ankleM.sub(slipOf(pointsAt(step - way), pointsAt(step))).clone());
      }
    }
  }

  pointsOf(
    { ankleM, rotation, toeBendRad }: Foot,
    pointsM: Float32Array = new Float32Array(this.shapesM[0].length),
  ): Float32Array {
    const steps = clamp(toeBendRad / MOST_TOE_BEND_RAD, 0, 1) * TOE_STEPS;
    const step = Math.min(TOE_STEPS - 1, Math.floor(steps));
    const [fromM, toM, share] = [this.shapesM[step], this.shapesM[step + 1], steps - step];
    const m = placing.makeRotationFromQuaternion(rotation).setPosition(ankleM).elements;
    for (let at = 0; at < pointsM.length; at += 3) {
      const x = lerp(fromM[at], toM[at], share);
      const y = lerp(fromM[at + 1], toM[at + 1], share);
      const z = lerp(fromM[at + 2], toM[at + 2], share);
      for (let row = 0; row < 3; row++) pointsM[at + row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
    }
    return pointsM;
  }

  heightOf(foot: Foot): number {
    return lowestOf(this.pointsOf(foot, this.scratchM));
  }

  /**
   * The foot that stood flat with its ankle over `printM`, rolled onto its ball (positive pitch) or its heel.
   * `toesDown` below 1 lets the toes straighten, as they do in the air.
   */
  rolled(printM: Vector3, headingRad: number, pitchRad: number, toesDown = 1): Foot {
    const steps = clamp(pitchRad / ROLL_STEP_RAD, -ROLL_STEPS, ROLL_STEPS - 1e-6);
    const step = Math.floor(steps);
    const [fromM, toM] = [step, step + 1].map((at) => this.rollsM.get(at) as Vector3);
    const foot = {
      ankleM: fromM
        .clone()
        .lerp(toM, steps - step)
        .applyAxisAngle(UP, headingRad)
        .add(printM),
      rotation: yawPitchRoll(headingRad, pitchRad, 0),
      toeBendRad: lerp(0, clamp(pitchRad, 0, MOST_TOE_BEND_RAD), toesDown),
    };
    foot.ankleM.y += printM.y - this.heightOf(foot);
    return foot;
  }
}
