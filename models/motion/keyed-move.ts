// A move on the spot: a few keys in joint angles, with the base corrected so that the feet stay where they stand.
import { Vector3 } from 'three';
import type { Pose } from '../body/pose.ts';
import { SIDES } from '../body/skeleton.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { type Angles, anglesOf, type FreedomName, type NamedAngles, poseOfAngles } from './ik/freedoms.ts';
import { type Goal, IkSolver } from './ik/solver.ts';
import { Keyframes, type Timing } from './keyframes.ts';
import type { Motion } from './motion.ts';
import type { Physique } from './physique.ts';
import { EASY_ELBOW_RAD, footOf, plantFeet, STANDING_LEAD, shiftRoot, standingFeet } from './posture.ts';

const FOOT_WEIGHT = 10;

/**
 * A key near `sketch` that has both feet planted and meets `goals`.
 * What the sketch says of the trunk is kept, unless there are goals to reach.
 */
export function keyOf(physique: Physique, sketch: NamedAngles, goals: Goal[] = []): Angles {
  const standing = anglesOf({
    rootZ: STANDING_LEAD * physique.legM,
    shoulderSpread: physique.armSpreadRad / RADIANS_PER_DEGREE,
    elbowBend: EASY_ELBOW_RAD / RADIANS_PER_DEGREE,
    kneeBend: 2,
  });
  const angles = anglesOf(sketch, standing);
  const feet = standingFeet(physique).map(({ ankleM, rotation }, index) => ({
    joint: `${SIDES[index]}_ankle`,
    positionM: ankleM,
    rotation,
    weight: FOOT_WEIGHT,
  }));
  const held: FreedomName[] = ['rootX', 'rootZ', 'pelvisYaw', 'pelvisPitch', 'pelvisRoll'];
  new IkSolver(physique.body, [...feet, ...goals], 'rootY' in sketch ? [...held, 'rootY'] : held).solve(angles, 1e-4);
  return angles;
}

/**
 * Base correction. Angles and root that move at one rate take the feet off their place, L, to some x,
 * so the base is moved by h = L − x. The legs then take up only what the two feet do not have in common.
 */
function standOn(physique: Physique, pose: Pose, correctsBase = true): Pose {
  const feet = standingFeet(physique);
  const correctionM = new Vector3();
  SIDES.forEach((side, index) => {
    correctionM.addScaledVector(footOf(physique.body, pose, side).ankleM.sub(feet[index].ankleM), -0.5);
  });
  if (correctsBase) shiftRoot(pose, correctionM);
  else for (const { ankleM } of feet) ankleM.sub(correctionM);
  return plantFeet(physique.body, pose, feet);
}

export function keyedMove(physique: Physique, keys: Angles[], timing: Timing, correctsBase = true): Motion {
  const keyframes = new Keyframes(keys, timing);
  return {
    durationS: keyframes.durationS,
    isLoop: false,
    poseAt: (timeS) => standOn(physique, poseOfAngles(keyframes.at(timeS)), correctsBase),
  };
}

/** From the first key to `lastKey`, a hold there, and back. */
export function thereAndBack(wayS: number, holdS: number, lastKey = 1): Timing {
  const restS = 0.3;
  const timesS = [0, restS, restS + wayS, restS + wayS + holdS, restS + 2 * wayS + holdS, 2 * (restS + wayS) + holdS];
  return timesS.map((timeS, at) => [timeS, at === 2 || at === 3 ? lastKey : 0]);
}
