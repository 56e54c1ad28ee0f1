// Standing about, and a jump on the spot.
import type { Pose } from '../body/pose.ts';
import { SIDES } from '../body/skeleton.ts';
import { GRAVITY_M_PER_S2, lerp, smoothstep } from '../math/scalar.ts';
import { keyedMove, keyOf } from './keyed-move.ts';
import type { Motion } from './motion.ts';
import type { Physique } from './physique.ts';
import { bend, footOf, hangArm, NECK, plantFeet, SPINE, standingFeet, standingPose } from './posture.ts';
import { headingOf, turnJoint, yawPitchRoll } from './rotation.ts';

const IDLE_S = 9;
const TIPTOE_RAD = 0.6;
const PUSH_S = 0.12;

/** Breathes, and shifts weight from foot to foot. */
export function idle(physique: Physique): Motion {
  const poseAt = (timeS: number): Pose => {
    const wave = (cycles: number): number => Math.sin((2 * Math.PI * cycles * timeS) / IDLE_S);
    const pose = standingPose(physique);
    pose.rootShiftM[0] += 0.018 * physique.legM * wave(1);
    turnJoint(pose, 'HumanoidRoot', yawPitchRoll(0.02 * wave(1), 0, 0.022 * wave(1)));
    bend(pose, SPINE, yawPitchRoll(0, -0.014 * wave(2), -0.034 * wave(1)));
    bend(pose, NECK, yawPitchRoll(0.07 * wave(1) * wave(2), 0.014 * wave(2), 0.012 * wave(1)));
    for (const side of SIDES) hangArm(pose, side, physique.armSpreadRad + 0.03 * wave(1) ** 2, 0.02 * wave(2));
    return plantFeet(physique.body, pose, standingFeet(physique));
  };
  return { durationS: IDLE_S, isLoop: true, poseAt };
}

/** Keys give the crouch and the arms; gravity gives the flight. */
export function jump(physique: Physique): Motion {
  const { body, legM, bulk, soles } = physique;
  const crouch = (depth: number, shoulderRaise: number) =>
    keyOf(physique, {
      ...{ rootY: -depth * legM, rootZ: -0.5 * depth * legM, pelvisPitch: 100 * depth, spinePitch: 50 * depth },
      ...{ neckPitch: -80 * depth, hipBend: 60, kneeBend: 60, shoulderRaise, elbowBend: 30 },
    });
  const standing = keyOf(physique, {});
  const stretched = keyOf(physique, { shoulderRaise: 80, shoulderSpread: 22, elbowBend: 45 });
  const flightS = Math.sqrt((8 * lerp(0.22, 0.09, bulk) * legM) / GRAVITY_M_PER_S2);
  const [upS, downS] = [1.15, 1.15 + flightS];
  const keys = [standing, crouch(lerp(0.2, 0.14, bulk), -15), stretched, crouch(0.16, 45), standing];
  const timesS = [0, 0.2, 0.75, upS - 0.05, downS + 0.03, downS + 0.3, downS + 1, downS + 1.2];
  const reached = [0, 0, 1, 1.93, 2.05, 3, 4, 4];
  const grounded = keyedMove(
    physique,
    keys,
    timesS.map((timeS, at) => [timeS, reached[at]]),
  );
  const poseAt = (timeS: number): Pose => {
    const pose = grounded.poseAt(timeS);
    const flightM = Math.max(0, (GRAVITY_M_PER_S2 / 2) * (timeS - upS) * (downS - timeS));
    // The heels rise into the take-off and sink after the landing, never pausing on the way.
    const tiptoe = 2 * smoothstep(-PUSH_S, PUSH_S, Math.min(0, timeS - upS, downS - timeS));
    const feet = SIDES.map((side, index) => {
      const { ankleM, rotation } = footOf(body, pose, side);
      return soles[index].rolled(
        ankleM.setY(flightM),
        headingOf(rotation),
        TIPTOE_RAD * tiptoe,
        smoothstep(0.06, 0, flightM),
      );
    });
    pose.rootShiftM[1] += feet[0].ankleM.y - soles[0].ankleHeightM;
    return plantFeet(body, pose, feet);
  };
  return { ...grounded, poseAt };
}
