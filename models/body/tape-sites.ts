import { Vector3 } from 'three';
import { FORWARD } from '../math/axes.ts';
import { type Adjacency, best, edgesWhere, indicesWhere, neighboursOf, pointAt, vertexNormals } from '../math/mesh.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { type Body, heightRangeM, jointAt, type Rig, shareCarriedBy } from './body.ts';
import { findFork } from './limb-parts.ts';
import { SIDE_SIGN, type Side } from './skeleton.ts';
import { armDirection } from './standard-pose.ts';

/** Single numbers are landmark vertices; `…Edges` are the vertex pairs that a girth's plane may cut. */
export interface SideSites {
  acromion: number;
  wristBone: number;
  fingertip: number;
  knuckles: [index: number, little: number];
  nipple: number;
  /** The lower part of the line that parts the arm from the trunk. */
  armpit: Uint32Array;
  foot: Uint32Array;
  upperArmEdges: Uint32Array;
  forearmEdges: Uint32Array;
  thighEdges: Uint32Array;
  calfEdges: Uint32Array;
}

/** Where the tape goes on one template. They are found once, from shape and skeleton, and hold for all its bodies. */
export interface TapeSites extends Record<Side, SideSites> {
  brow: number;
  crotch: Uint32Array;
  seat: Uint32Array;
  headEdges: Uint32Array;
  neckEdges: Uint32Array;
  chestEdges: Uint32Array;
  waistEdges: Uint32Array;
  hipEdges: Uint32Array;
}

/** Shares of stature. */
export const CHEST_BAND = [0.705, 0.75] as const;
export const WAIST_BAND = [0.58, 0.62] as const;
const BROW_HEIGHT = 0.95;
const MIDLINE_REACH = 0.015;
const ARMPIT_PAST_SHOULDER = 0.03;
const ACROMION_LEAN_RAD = 14 * RADIANS_PER_DEGREE;

class SiteFinder {
  readonly statureM: number;
  readonly points: Vector3[];
  readonly all: Uint32Array;
  private readonly normals: Float32Array;

  constructor(
    readonly body: Body,
    readonly rig: Rig,
    readonly adjacency: Adjacency,
  ) {
    this.statureM = heightRangeM(body.positionsM)[1];
    this.all = indicesWhere(body.positionsM.length / 3, () => true);
    this.points = Array.from(this.all, (vertex) => pointAt(body.positionsM, vertex));
    this.normals = vertexNormals(body.positionsM, rig.triangles);
  }

  /** As a share of stature. */
  heightOf(vertex: number): number {
    return this.points[vertex].y / this.statureM;
  }

  within(vertex: number, low: number, high: number): boolean {
    return this.heightOf(vertex) > low && this.heightOf(vertex) < high;
  }

  /** The vertex where a ray from inside the body comes out. */
  exit(from: Vector3, direction: Vector3): number {
    return best(this.all, (vertex) => {
      const offset = this.points[vertex].clone().sub(from);
      const alongM = offset.dot(direction);
      const facing = pointAt(this.normals, vertex).dot(direction) > 0.3;
      return alongM > 0 && facing ? -offset.projectOnPlane(direction).length() - 0.02 * alongM : -Infinity;
    });
  }

  lowestOf(jointName: string): number {
    const shares = shareCarriedBy(this.rig, jointName);
    return best(this.all, (vertex) => (shares[vertex] > 0.5 ? -this.points[vertex].y : -Infinity));
  }

  fork(limbJoint: string, otherJoint: string): ReturnType<typeof findFork> {
    return findFork(this.body.positionsM, this.adjacency, this.lowestOf(limbJoint), this.lowestOf(otherJoint));
  }

  crotch(): number {
    const isMidway = (vertex: number): boolean => Math.abs(this.points[vertex].x) < MIDLINE_REACH * this.statureM;
    const { vertex } = this.fork('l_ankle', 'r_ankle');
    if (isMidway(vertex)) return vertex;
    // A jointed doll's legs hang free from their tops, so the bottom of its pelvis stands in.
    const [left, right] = ['l_hip', 'r_hip'].map((joint) => shareCarriedBy(this.rig, joint));
    const lowest = best(this.all, (v) => (isMidway(v) && left[v] + right[v] < 0.5 ? -this.points[v].y : -Infinity));
    return lowest < 0 ? vertex : lowest;
  }

  /** 1 on an arm: by the shape below the armpit, by the skin weights above it. */
  armOf(side: Side): Uint8Array {
    const { vertex: armpit, limb } = this.fork(`${side}_wrist`, `${side}_ankle`);
    const shares = shareCarriedBy(this.rig, `${side}_shoulder`);
    const armpitM = this.points[armpit];
    const isOutboard = (vertex: number): boolean => SIDE_SIGN[side] * (this.points[vertex].x - armpitM.x) > 0;
    return limb.map((below, v) => Number(below || (this.points[v].y >= armpitM.y && shares[v] > 0.1 && isOutboard(v))));
  }

  armpitOf(side: Side, arm: Uint8Array): Uint32Array {
    const { points, statureM } = this;
    const rim = this.all.filter((v) => !arm[v] && neighboursOf(this.adjacency, v).some((other) => arm[other]));
    const lowest = best(rim, (vertex) => -points[vertex].y);
    const shoulderM = jointAt(this.body, `${side}_shoulder`);
    const downArm = (v: number): number => points[v].clone().sub(shoulderM).dot(armDirection(side)) / statureM;
    if (lowest >= 0 && downArm(lowest) > 0) return rim.filter((v) => this.heightOf(v) < this.heightOf(lowest) + 0.015);
    // A jointed doll's arm hangs free from its top, so a point under the arm stands in.
    const underArm = (v: number): number => -this.heightOf(v) - 3 * Math.abs(downArm(v) - ARMPIT_PAST_SHOULDER);
    return Uint32Array.of(best(this.all, (v) => (arm[v] ? underArm(v) : -Infinity)));
  }

  sideSites(side: Side, arm: Uint8Array, crotch: number): SideSites {
    const { body, points, statureM, adjacency } = this;
    const sign = SIDE_SIGN[side];
    const joint = (name: string): Vector3 => jointAt(body, `${side}_${name}`);
    const downArm = armDirection(side);
    const along = (point: Vector3): number => point.dot(downArm) / statureM;
    const armEdges = (from: number, to: number): Uint32Array =>
      edgesWhere(adjacency, (v) => arm[v] === 1 && along(points[v]) > from && along(points[v]) < to);
    const legEdges = (from: number, to: number): Uint32Array =>
      edgesWhere(adjacency, (v) => !arm[v] && sign * points[v].x > -1e-4 && this.within(v, from, to));
    const acrossHand = joint('index1').sub(joint('pinky1')).normalize();
    const [middleFinger, ...fingers] = ['middle3', 'index0', 'pinky0'].map((finger) => {
      const shares = shareCarriedBy(this.rig, `${side}_${finger}`);
      // Some rigs move the hand as one piece.
      return shares.some((share) => share > 0.5) ? shares : shareCarriedBy(this.rig, `${side}_wrist`);
    });
    const knuckle = (name: string, shares: Float32Array, outward: number): number =>
      best(this.all, (v) => {
        const offset = points[v].clone().sub(joint(name));
        return shares[v] > 0.5 ? outward * offset.dot(acrossHand) - 2 * Math.abs(offset.dot(downArm)) : -Infinity;
      });
    const [knee, ankle] = [joint('knee').y / statureM, joint('ankle').y / statureM];
    const isBreast = (v: number): boolean =>
      !arm[v] && sign * points[v].x > 0.03 * statureM && this.within(v, ...CHEST_BAND);

    return {
      acromion: this.exit(
        joint('shoulder'),
        new Vector3(sign * Math.sin(ACROMION_LEAN_RAD), Math.cos(ACROMION_LEAN_RAD), 0),
      ),
      wristBone: this.exit(joint('wrist'), FORWARD.clone().cross(downArm).multiplyScalar(sign)),
      fingertip: best(this.all, (v) => (middleFinger[v] > 0.5 ? points[v].distanceTo(joint('wrist')) : -Infinity)),
      knuckles: [knuckle('index1', fingers[0], 1), knuckle('pinky1', fingers[1], -1)],
      nipple: best(this.all, (v) => (isBreast(v) ? points[v].z : -Infinity)),
      armpit: this.armpitOf(side, arm),
      foot: this.all.filter((v) => sign * points[v].x > 0 && this.heightOf(v) < 0.8 * ankle),
      upperArmEdges: armEdges(along(joint('shoulder')) + 0.02, along(joint('elbow')) + 0.03),
      forearmEdges: armEdges(along(joint('elbow')) - 0.02, along(joint('wrist')) - 0.03),
      thighEdges: legEdges(this.heightOf(crotch) - 0.08, this.heightOf(crotch) + 0.04),
      calfEdges: legEdges(ankle + 0.07, knee),
    };
  }
}

/** `body` must be in the standard pose, and its mesh one connected skin. */
export function findTapeSites(body: Body, rig: Rig, adjacency: Adjacency): TapeSites {
  const finder = new SiteFinder(body, rig, adjacency);
  const { points, statureM, all } = finder;
  const arms = { l: finder.armOf('l'), r: finder.armOf('r') };
  const crotch = finder.crotch();
  const crotchHeight = finder.heightOf(crotch);
  const isTrunk = (v: number, low: number, high: number): boolean =>
    !arms.l[v] && !arms.r[v] && finder.within(v, low, high);
  const trunkEdges = (low: number, high: number): Uint32Array => edgesWhere(adjacency, (v) => isTrunk(v, low, high));
  const neck = jointAt(body, 'vc7').lerp(jointAt(body, 'skullbase'), 0.4);

  return {
    l: finder.sideSites('l', arms.l, crotch),
    r: finder.sideSites('r', arms.r, crotch),
    brow: finder.exit(jointAt(body, 'skullbase').setY(BROW_HEIGHT * statureM), FORWARD),
    crotch: all.filter(
      (v) => Math.abs(points[v].x - points[crotch].x) < 0.002 && isTrunk(v, crotchHeight - 1e-6, crotchHeight + 0.02),
    ),
    seat: all.filter(
      (v) => points[v].z < jointAt(body, 'HumanoidRoot').z && isTrunk(v, crotchHeight + 0.01, crotchHeight + 0.06),
    ),
    headEdges: trunkEdges(BROW_HEIGHT - 0.02, BROW_HEIGHT + 0.02),
    neckEdges: edgesWhere(
      adjacency,
      (v) => points[v].distanceTo(neck) < 0.065 * statureM && finder.heightOf(v) < neck.y / statureM + 0.04,
    ),
    chestEdges: trunkEdges(0.62, 0.8),
    waistEdges: trunkEdges(0.53, 0.7),
    hipEdges: trunkEdges(crotchHeight - 0.04, WAIST_BAND[1]),
  };
}
