// Steadies a Kinect skeleton into the directions of its bones, as a mirror shows them.
// Directions, unlike positions, mean the same for any size of person and survive a change of tracking id.
import { Euler, Quaternion, Vector3 } from 'three';
import { LEFT, UP } from '../math/axes.ts';
import { pointAt } from '../math/mesh.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { KINECT_JOINTS, type KinectJoint, TRACKING, type TrackedSkeleton } from './kinect-skeleton.ts';

const DOWN = UP.clone().negate();
const bone = (from: KinectJoint, to: KinectJoint, atEase: Vector3) => ({
  joints: [from, to].map((name) => KINECT_JOINTS.indexOf(name)),
  atEase,
});
/** The avatar's left is the shopper's right. */
const BONES = {
  hips: bone('hipLeft', 'hipRight', LEFT),
  shoulders: bone('shoulderLeft', 'shoulderRight', LEFT),
  spine: bone('spineBase', 'spineShoulder', UP),
  neck: bone('spineShoulder', 'head', UP),
  l_upperarm: bone('shoulderRight', 'elbowRight', new Vector3(0.15, -1, 0).normalize()),
  l_forearm: bone('elbowRight', 'wristRight', new Vector3(0.15, -1, 0.2).normalize()),
  r_upperarm: bone('shoulderLeft', 'elbowLeft', new Vector3(-0.15, -1, 0).normalize()),
  r_forearm: bone('elbowLeft', 'wristLeft', new Vector3(-0.15, -1, 0.2).normalize()),
  l_thigh: bone('hipRight', 'kneeRight', DOWN),
  l_calf: bone('kneeRight', 'ankleRight', DOWN),
  r_thigh: bone('hipLeft', 'kneeLeft', DOWN),
  r_calf: bone('kneeLeft', 'ankleLeft', DOWN),
};
export type BoneName = keyof typeof BONES;
const NAMES = Object.keys(BONES) as BoneName[];

export interface Tilt {
  pitchDownDeg: number;
  rollDeg: number;
}

const BONE_RANGE_M = [0.04, 0.8];
/** A lost bone is held this long, and then relaxes. */
const HOLD_S = 0.6;
/** As in the one-euro filter, the cutoff rises with speed: steady when still, prompt when moving. */
const STILL_HERTZ = 1.2;
const HERTZ_PER_RAD = 14;
const RELAXING_HERTZ = 0.5;
const MOST_RAD_PER_S = 12;
/** No one moves this far between frames: it is another person, or the same one found again. */
const JUMP_M = 0.25;
const MOST_STRAY_M = 0.6;
/** The tracker takes a back for a front, so no more than a half turn to the side is believed. */
const LEAST_FACING = 0.35;
const MOST_LEG_RISE = 0.25;
const MOST_LEG_SPREAD = 0.8;
const TILT_FRAMES = 300;

export class SkeletonFilter {
  /** Unit vectors. */
  readonly bones = Object.fromEntries(NAMES.map((name) => [name, BONES[name].atEase.clone()])) as Record<
    BoneName,
    Vector3
  >;
  /** How far the hips have moved over the floor. */
  readonly strayM = new Vector3();
  private readonly sightings = NAMES.map(() => ({ way: new Vector3(), ageS: Infinity, trust: 0 }));
  private readonly seenStrayM = new Vector3();
  private readonly seenUp = UP.clone();
  private uprightFrames = 0;
  private last?: { id: string; hipsM: Vector3 };

  /** Without the sensor's `tilt`, up is learnt from how the shopper stands. */
  see({ id, jointsM, states }: TrackedSkeleton, tilt?: Tilt): void {
    const pointsM = KINECT_JOINTS.map((_, joint) => {
      const pointM = pointAt(jointsM, joint).multiply({ x: 1, y: 1, z: -1 });
      return states[joint] !== TRACKING.lost && pointM.z < 0 && pointM.length() < 10 ? pointM : undefined;
    });
    const level = tilt
      ? new Quaternion().setFromEuler(
          new Euler(-tilt.pitchDownDeg * RADIANS_PER_DEGREE, 0, -tilt.rollDeg * RADIANS_PER_DEGREE),
        )
      : this.learnLevel(pointsM);
    for (const pointM of pointsM) pointM?.applyQuaternion(level);
    NAMES.forEach((name, index) => {
      const { joints, atEase } = BONES[name];
      const [fromM, toM] = joints.map((joint) => pointsM[joint]);
      const way = fromM && toM?.clone().sub(fromM);
      if (!way || way.length() < BONE_RANGE_M[0] || way.length() > BONE_RANGE_M[1]) return;
      way.normalize();
      // A tracker that is losing someone folds their legs up beside them.
      if (atEase === DOWN && (way.y > MOST_LEG_RISE || Math.abs(way.x) > MOST_LEG_SPREAD)) return;
      if (atEase === LEFT) way.setX(Math.max(way.x, LEAST_FACING)).normalize();
      const trust = joints.every((joint) => states[joint] === TRACKING.tracked) ? 1 : 0.3;
      this.sightings[index] = { way, ageS: 0, trust };
    });
    const hipsM = pointsM[0]?.setY(0);
    if (!hipsM) return;
    if (this.last?.id === id && this.last.hipsM.distanceTo(hipsM) < JUMP_M) {
      this.seenStrayM.add(hipsM).sub(this.last.hipsM).clampLength(0, MOST_STRAY_M);
    }
    this.last = { id, hipsM };
  }

  advance(elapsedS: number): void {
    const shareAt = (hertz: number): number => 1 - Math.exp(-2 * Math.PI * hertz * elapsedS);
    NAMES.forEach((name, index) => {
      const sighting = this.sightings[index];
      sighting.ageS += elapsedS;
      const isLost = sighting.ageS > HOLD_S;
      const way = isLost ? BONES[name].atEase : sighting.way;
      const gapRad = this.bones[name].angleTo(way);
      const share = shareAt(isLost ? RELAXING_HERTZ : sighting.trust * (STILL_HERTZ + HERTZ_PER_RAD * gapRad));
      const whole = new Quaternion().setFromUnitVectors(this.bones[name], way);
      const turn = new Quaternion().rotateTowards(whole, Math.min(share * gapRad, MOST_RAD_PER_S * elapsedS));
      this.bones[name].applyQuaternion(turn).normalize();
    });
    this.strayM.lerp(this.seenStrayM, shareAt(2 * STILL_HERTZ));
  }

  private learnLevel(pointsM: (Vector3 | undefined)[]): Quaternion {
    const [leftM, rightM, hipsM, neckM] = (['ankleLeft', 'ankleRight', 'spineBase', 'spineShoulder'] as const).map(
      (name) => pointsM[KINECT_JOINTS.indexOf(name)],
    );
    if (leftM && rightM && hipsM && neckM) {
      const feetM = leftM.clone().lerp(rightM, 0.5);
      const up = neckM.clone().sub(feetM).normalize();
      if (up.y > 0.7 && up.angleTo(neckM.clone().sub(hipsM)) < 0.15) {
        this.seenUp.lerp(up, 1 / Math.min(TILT_FRAMES, ++this.uprightFrames)).normalize();
      }
    }
    return new Quaternion().setFromUnitVectors(this.seenUp, UP);
  }
}
