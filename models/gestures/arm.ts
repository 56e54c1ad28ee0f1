// An arm as a Denavit-Hartenberg chain: three axes at the shoulder and two at the elbow.
import { Matrix3, Matrix4, type Quaternion, Vector3 } from 'three';
import { type Body, jointAt } from '../body/body.ts';
import { about } from '../body/pose.ts';
import { SIDE_SIGN, type Side } from '../body/skeleton.ts';
import { UP } from '../math/axes.ts';
import { clamp, RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { elbowHinge } from '../motion/posture.ts';
import { frameOf } from '../motion/rotation.ts';
import { type AnglesDeg, JOINT_RANGES_DEG } from './joints.ts';

/** Each link is Rz(θ) Tz(d) Rx(α), where θ is the joint's angle plus `offsetDeg`. No link has a length along x. */
const LINKS = [
  { joint: 'shoulderRaise', offsetDeg: 0, alphaDeg: 90 },
  { joint: 'shoulderSpread', offsetDeg: -90, alphaDeg: 90 },
  { joint: 'shoulderTwist', offsetDeg: -90, alphaDeg: 90 },
  { joint: 'elbowBend', offsetDeg: 180, alphaDeg: 90 },
  { joint: 'elbowTwist', offsetDeg: 0, alphaDeg: 0 },
] as const;
/** The left arm's first axis points to the body's right. With every angle at zero the arm hangs, palm to the thigh. */
const BASE = new Matrix4().makeBasis(new Vector3(0, 1, 0), new Vector3(0, 0, -1), new Vector3(-1, 0, 0));
/** The last joint turns the forearm about itself, and so cannot move the wrist. */
const REACHING_LINKS = LINKS.slice(0, 4);
/** The skin cannot take the whole of the forearm's twist at the wrist, so this much is taken at the elbow. */
const TWIST_AT_ELBOW = 0.35;
const IK = { steps: 60, dampingM: 0.03, longestStepM: 0.08, closeEnoughM: 1e-4 };

const frames = LINKS.map(() => new Matrix4());
const link = new Matrix4();
const axisOf = (frame: Matrix4, column: number): Vector3 => new Vector3().setFromMatrixColumn(frame, column);

/** Everything is worked out for a left arm. These carry a right arm's points and turns there, and back. */
export const mirrorPoint = (side: Side, point: Vector3): Vector3 => point.setX(SIDE_SIGN[side] * point.x);
export const mirrorTurn = (side: Side, turn: Quaternion): Quaternion =>
  side === 'l' ? turn : turn.set(turn.x, -turn.y, -turn.z, turn.w);

export class Arm {
  private readonly shoulderM: Vector3;
  /** Each link's d. */
  private readonly lengthsM: number[];
  /** From the standard pose to the frames of `frameOf`, for the upper arm and the forearm. */
  private readonly unturns: Quaternion[];

  constructor(
    body: Pick<Body, 'jointsM'>,
    private readonly side: Side,
  ) {
    const [shoulderM, elbowM, wristM] = ['shoulder', 'elbow', 'wrist'].map((name) =>
      mirrorPoint(side, jointAt(body, `${side}_${name}`)),
    );
    const bones = [elbowM.clone().sub(shoulderM), wristM.sub(elbowM)];
    this.shoulderM = shoulderM;
    this.lengthsM = [0, 0, bones[0].length(), 0, bones[1].length()];
    this.unturns = bones.map((bone) => frameOf(bone, elbowHinge('l')).invert());
  }

  /** Forward kinematics, for a trunk in the standard pose. */
  place(angles: AnglesDeg): { elbowM: Vector3; wristM: Vector3 } {
    this.fillFrames(angles);
    const [elbowM, wristM] = [2, 4].map((at) => mirrorPoint(this.side, axisOf(frames[at], 3)));
    return { elbowM, wristM };
  }

  /** The left rig's shoulder and elbow, each relative to its parent, and the twist that is left for its wrist. */
  rotations(angles: AnglesDeg): { shoulder: Quaternion; elbow: Quaternion; twist: Quaternion } {
    this.fillFrames(angles);
    const hinge = axisOf(frames[2], 2);
    const [upper, lower] = this.unturns;
    const shoulder = frameOf(axisOf(frames[1], 2), hinge).multiply(upper);
    const twistRad = RADIANS_PER_DEGREE * angles.elbowTwist;
    const forearm = frameOf(axisOf(frames[3], 2), hinge)
      .multiply(about(UP, TWIST_AT_ELBOW * twistRad))
      .multiply(lower);
    const twist = lower
      .clone()
      .invert()
      .multiply(about(UP, (1 - TWIST_AT_ELBOW) * twistRad))
      .multiply(lower);
    return { shoulder, elbow: shoulder.clone().invert().multiply(forearm), twist };
  }

  /** Angles near `start`, within their ranges, that bring the wrist to `targetM` or as near as they can. */
  reach(start: AnglesDeg, targetM: Vector3): AnglesDeg {
    const angles = { ...start };
    const goalM = mirrorPoint(this.side, targetM.clone());
    for (let step = 0; step < IK.steps; step++) {
      this.fillFrames(angles);
      const wristM = axisOf(frames[4], 3);
      const errorM = goalM.clone().sub(wristM).clampLength(0, IK.longestStepM);
      if (errorM.length() < IK.closeEnoughM) break;
      // A joint turns about the z axis of the frame before it. One that is pressed against its stop is left out.
      const columns = REACHING_LINKS.map(({ joint }, at) => {
        const [axis, pivotM] = at
          ? [2, 3].map((part) => axisOf(frames[at - 1], part))
          : [axisOf(BASE, 2), this.shoulderM];
        const column = axis.cross(wristM.clone().sub(pivotM));
        const [least, most] = JOINT_RANGES_DEG[joint];
        const isStopped = column.dot(errorM) > 0 ? angles[joint] >= most : angles[joint] <= least;
        return isStopped ? column.setScalar(0) : column;
      });
      // Jᵀ(JJᵀ + λ²I)⁻¹
      const gram = new Matrix3().multiplyScalar(IK.dampingM ** 2);
      for (const column of columns) {
        for (let at = 0; at < 9; at++)
          gram.elements[at] += column.getComponent(at % 3) * column.getComponent(Math.floor(at / 3));
      }
      const pull = errorM.applyMatrix3(gram.invert());
      REACHING_LINKS.forEach(({ joint }, at) => {
        const [least, most] = JOINT_RANGES_DEG[joint];
        angles[joint] = clamp(angles[joint] + columns[at].dot(pull) / RADIANS_PER_DEGREE, least, most);
      });
    }
    return angles;
  }

  private fillFrames(angles: AnglesDeg): void {
    LINKS.forEach(({ joint, offsetDeg, alphaDeg }, at) => {
      const [thetaRad, alphaRad] = [RADIANS_PER_DEGREE * (angles[joint] + offsetDeg), RADIANS_PER_DEGREE * alphaDeg];
      const [ct, st, ca, sa] = [Math.cos(thetaRad), Math.sin(thetaRad), Math.cos(alphaRad), Math.sin(alphaRad)];
      // biome-ignore format: a matrix
      link.set(
        ct, -st * ca, st * sa, 0,
        st, ct * ca, -ct * sa, 0,
        0, sa, ca, this.lengthsM[at],
        0, 0, 0, 1,
      );
      if (at === 0) frames[0].multiplyMatrices(BASE, link).setPosition(this.shoulderM);
      else frames[at].multiplyMatrices(frames[at - 1], link);
    });
  }
}
