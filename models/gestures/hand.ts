// From a hand's angles to the rig's wrist and knuckles. The rig's fingers rest splayed and curled; at zero these are straight.
import { Quaternion, type Vector3 } from 'three';
import { type Body, jointAt } from '../body/body.ts';
import { about } from '../body/pose.ts';
import { FINGERS, jointIndex, type Side } from '../body/skeleton.ts';
import { armDirection } from '../body/standard-pose.ts';
import { FORWARD } from '../math/axes.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { frameOf } from '../motion/rotation.ts';
import { mirrorPoint } from './arm.ts';
import { TIP_SHARE } from './constraints.ts';
import type { AnglesDeg } from './joints.ts';

// The left hand's axes in the standard pose. Turning about CURL closes it, and about FAN swings it toward the thumb.
const ALONG = armDirection('l');
const CURL = FORWARD.clone().negate();
const FAN = ALONG.clone().cross(FORWARD);
/** The thumb's nail faces between the back of the hand and its edge, so it bends partly across the palm. */
const THUMB_CURL = CURL.clone().multiplyScalar(0.45).addScaledVector(FAN, -0.9).normalize();
/** Which way each finger's spread takes it: toward the thumb, or away. */
const SPREAD_SIGNS = [1, 1, -1, -1];

const turn = (axis: Vector3, angleDeg: number): Quaternion => about(axis, RADIANS_PER_DEGREE * angleDeg);
const thumbBase = (acrossDeg: number, spreadDeg: number): Quaternion =>
  turn(ALONG, acrossDeg).multiply(turn(FAN, spreadDeg));

interface Digit {
  joints: number[];
  curl: Vector3;
  /** Lay each bone along the hand. The rig has no fingertips, so the last bone goes as the middle one. */
  straighteners: Quaternion[];
}

export type SetJoint = (joint: number, rotation: Quaternion) => void;

export class Hand {
  private readonly thumb: Digit;
  private readonly fingers: Digit[];

  constructor(body: Pick<Body, 'jointsM'>, side: Side) {
    const digitOf = (name: string, curl: Vector3): Digit => {
      const names = [1, 2, 3].map((knuckle) => `${side}_${name}${knuckle}`);
      const pointsM = names.map((each) => mirrorPoint(side, jointAt(body, each)));
      const straighteners = [0, 1, 1].map((from) => {
        const bone = pointsM[from + 1].clone().sub(pointsM[from]).normalize();
        const acrossRad = Math.atan2(bone.dot(FAN), bone.dot(FORWARD));
        const restCurl =
          name === 'thumb'
            ? curl
                .clone()
                .applyQuaternion(thumbBase(acrossRad / RADIANS_PER_DEGREE, bone.angleTo(ALONG) / RADIANS_PER_DEGREE))
            : curl;
        return frameOf(ALONG, curl).multiply(frameOf(bone, restCurl).invert());
      });
      return { joints: names.map(jointIndex), curl, straighteners };
    };
    this.thumb = digitOf('thumb', THUMB_CURL);
    this.fingers = FINGERS.map((finger) => digitOf(finger, CURL));
  }

  /** Gives each knuckle its rotation on a left hand. `angles` must have been constrained. */
  shape(angles: AnglesDeg, set: SetJoint): void {
    bendDigit(
      this.thumb,
      thumbBase(angles.thumbAcross, angles.thumbSpread),
      [0, angles.thumbBase, angles.thumbTip],
      set,
    );
    FINGERS.forEach((finger, index) => {
      const middleDeg = angles[`${finger}Middle`];
      const spread = turn(FAN, SPREAD_SIGNS[index] * angles[`${finger}Spread`]);
      bendDigit(this.fingers[index], spread, [angles[`${finger}Base`], middleDeg, TIP_SHARE * middleDeg], set);
    });
  }
}

function bendDigit({ joints, curl, straighteners }: Digit, base: Quaternion, bendsDeg: number[], set: SetJoint): void {
  let parent = new Quaternion();
  joints.forEach((joint, knuckle) => {
    const inHand = base.multiply(turn(curl, bendsDeg[knuckle])).clone().multiply(straighteners[knuckle]);
    set(joint, parent.invert().multiply(inHand));
    parent = inHand;
  });
}

export const wristTurn = ({ wristBend, wristTilt }: AnglesDeg): Quaternion =>
  turn(FAN, wristTilt).multiply(turn(CURL, wristBend));
