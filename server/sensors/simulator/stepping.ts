// Steps along any path, or on the spot. Unlike `Walker` it keeps no state, so any frame can be filmed by itself.
import { Vector3 } from 'three';
import { type Body, jointAt } from '../../../models/body/body.ts';
import { about, type Pose, restPose, setRotation, setWorldRotation } from '../../../models/body/pose.ts';
import { jointIndex, SIDE_SIGN, SIDES, type Side } from '../../../models/body/skeleton.ts';
import { LEFT, UP } from '../../../models/math/axes.ts';
import { clamp, lerp, smoothstep } from '../../../models/math/scalar.ts';
import { reachWithLeg } from '../../../models/motion/leg-ik.ts';
import type { Path, Place } from '../../../models/motion/motion.ts';
import { atPlace, EASY_ELBOW_RAD, hangArm } from '../../../models/motion/posture.ts';

export interface StepStyle {
  /** Two steps. */
  cycleS: number;
  /** From the vertical. */
  armSpreadRad: number;
  /** The gap between the ankles, as a share of the standard pose's. */
  stance: number;
}

const STANCE_SHARE = 0.6;
const TOE_OFF_RAD = 0.7;
const HEEL_STRIKE_RAD = 0.25;

function footAt(body: Pick<Body, 'jointsM'>, side: Side, path: Path, timeS: number, { cycleS, stance }: StepStyle) {
  const lag = side === 'l' ? 0 : 0.5;
  const step = Math.floor(timeS / cycleS + lag);
  const phase = timeS / cycleS + lag - step;
  const [last, planted, next] = [-1, 0, 1].map((later) => path((step + later + STANCE_SHARE / 2 - lag) * cycleS));
  const [ankleM, ballM] = ['ankle', 'metatarsal'].map((name) => jointAt(body, `${side}_${name}`));
  const legM = jointAt(body, `${side}_hip`).y;
  const strideOf = (from: Place, to: Place): number =>
    clamp(Math.hypot(to.xM - from.xM, to.zM - from.zM) / (1.3 * legM), 0, 1);
  const swing = smoothstep(STANCE_SHARE, 1, phase);
  const pitchRad =
    strideOf(planted, next) *
      (TOE_OFF_RAD * smoothstep(0.33, 0.66, phase) * smoothstep(0.92, 0.66, phase) -
        HEEL_STRIKE_RAD * smoothstep(0.82, 1, phase)) -
    strideOf(last, planted) * HEEL_STRIKE_RAD * smoothstep(0.12, 0, phase);
  // The foot rolls about its ball when the heel is up, and about its heel when the toes are.
  const pivotM = pitchRad > 0 ? ballM : new Vector3(ankleM.x, 0, ankleM.z - 0.05 * legM);
  const rolledM = ankleM
    .clone()
    .sub(pivotM)
    .applyAxisAngle(LEFT, pitchRad)
    .add(pivotM)
    .setX(stance * ankleM.x);
  const effort = clamp(5 * strideOf(planted, next) + 2 * Math.abs(next.headingRad - planted.headingRad), 0, 1);
  rolledM.y += 0.03 * legM * effort * Math.sin(Math.PI * clamp((phase - STANCE_SHARE) / (1 - STANCE_SHARE), 0, 1));
  return {
    ankleM: atPlace(rolledM, planted).lerp(atPlace(rolledM, next), swing),
    headingRad: lerp(planted.headingRad, next.headingRad, swing),
    pitchRad,
    toeBendRad: Math.max(0, pitchRad) * (1 - swing),
  };
}

export function steppingPose(body: Pick<Body, 'jointsM'>, path: Path, timeS: number, style: StepStyle): Pose {
  const pose = restPose();
  const place = path(timeS);
  const feet = SIDES.map((side) => footAt(body, side, path, timeS, style));
  const rootM = jointAt(body, 'HumanoidRoot');
  const leftLead = feet[0].ankleM.clone().sub(feet[1].ankleM).applyAxisAngle(UP, -place.headingRad).z / rootM.y;
  const pelvisRad = place.headingRad - 0.1 * leftLead;
  const hipsM = SIDES.map((side) =>
    jointAt(body, `${side}_hip`).sub(rootM).applyAxisAngle(UP, pelvisRad).add(atPlace(rootM, place)),
  );
  const dropsM = SIDES.map((side, index) => {
    const legM = jointAt(body, `${side}_hip`).distanceTo(jointAt(body, `${side}_ankle`));
    const reachM = hipsM[index].clone().sub(feet[index].ankleM);
    return reachM.y - Math.sqrt(Math.max(0, legM ** 2 - reachM.x ** 2 - reachM.z ** 2));
  });
  const dropM = Math.max(0, ...dropsM);
  atPlace(rootM, place).sub(rootM).setY(-dropM).toArray(pose.rootShiftM);
  setRotation(pose, 0, about(UP, pelvisRad));
  setRotation(pose, jointIndex('vl1'), about(UP, 0.18 * leftLead));
  setRotation(pose, jointIndex('vc4'), about(UP, -0.08 * leftLead));

  SIDES.forEach((side, index) => {
    const { ankleM, headingRad, pitchRad, toeBendRad } = feet[index];
    reachWithLeg(
      body,
      pose,
      side,
      hipsM[index].setY(hipsM[index].y - dropM),
      ankleM,
      LEFT.clone().applyAxisAngle(UP, (headingRad + pelvisRad) / 2),
    );
    setWorldRotation(pose, jointIndex(`${side}_ankle`), about(UP, headingRad).multiply(about(LEFT, pitchRad)));
    setRotation(pose, jointIndex(`${side}_metatarsal`), about(LEFT, -toeBendRad));
    const backSwingRad = 0.45 * SIDE_SIGN[side] * leftLead;
    hangArm(pose, side, style.armSpreadRad, -backSwingRad, EASY_ELBOW_RAD - 0.4 * Math.min(0, backSwingRad));
  });
  return pose;
}
