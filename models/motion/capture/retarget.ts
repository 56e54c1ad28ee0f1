// Puts a captured performance on a body: its own size, its feet on the floor and locked there.
import { about, type Pose, rotationOf, setRotation } from '../../body/pose.ts';
import { jointIndex, SIDES } from '../../body/skeleton.ts';
import { FORWARD, LEFT } from '../../math/axes.ts';
import { best } from '../../math/mesh.ts';
import { clamp, lerp, smoothstep, wrapAngle } from '../../math/scalar.ts';
import { poseOfBearing } from '../bearing.ts';
import { Footing, soleHeights } from '../footing.ts';
import { Curve } from '../keyframes.ts';
import type { Motion, Subject } from '../motion.ts';
import { type Physique, physiqueOf } from '../physique.ts';
import { legSpanM, positionOf, shiftRoot } from '../posture.ts';
import { record } from '../recorded.ts';
import { headingOf, yawPitchRoll } from '../rotation.ts';
import { MOST_TOE_BEND_RAD } from '../sole.ts';
import { smoothSeries } from './clean.ts';
import type { Performance } from './performance.ts';
import { reduceToKeys } from './reduce.ts';

/** A foot that bears no weight passes at least this high. */
const CLEARANCE_M = 0.016;
const FLOOR_BLUR_S = 0.05;
const CONTACT_BLUR_S = 0.025;
/** In leg lengths. */
const FLIGHT = 0.012;

/** One pose a frame, standing on the floor, with the feet not yet locked. */
export function retargetFrames(physique: Physique, { bearings, hips, stillness, frameS }: Performance): Pose[] {
  const { body } = physique;
  const poses = bearings.map((bearing, frame) => {
    const pitchesRad = bearing.feet.map((foot) => -Math.asin(clamp(FORWARD.clone().applyQuaternion(foot).y, -1, 1)));
    // A foot that bears weight lies flat, whatever its markers say, unless its heel or toes are well up.
    const feet = bearing.feet.map((foot, index) => {
      const pitchRad = pitchesRad[index] * smoothstep(0.05, 0.25, Math.abs(pitchesRad[index]));
      return foot.clone().slerp(yawPitchRoll(headingOf(foot), pitchRad, 0), stillness[index][frame]);
    });
    const pose = poseOfBearing(physique, { ...bearing, feet });
    const hipsM = positionOf(body, pose, 'l_hip').lerp(positionOf(body, pose, 'r_hip'), 0.5);
    shiftRoot(
      pose,
      hips[frame]
        .clone()
        .multiplyScalar(legSpanM(body, 'l', 0))
        .sub(hipsM),
    );
    SIDES.forEach((side, index) => {
      const toeRad = 0.8 * clamp(pitchesRad[index] - 0.1, 0, MOST_TOE_BEND_RAD);
      setRotation(pose, jointIndex(`${side}_metatarsal`), about(LEFT, -toeRad));
    });
    return pose;
  });
  // The floor is wherever the lower foot is while one is still; through a flight it is carried across.
  const lowsM = poses.map((pose) => Math.min(...soleHeights(physique, pose)));
  const grounded = [...poses.keys()].filter((frame) => Math.max(stillness[0][frame], stillness[1][frame]) > 0.3);
  if (grounded.length === 0) grounded.push(best(poses.keys(), (frame) => -lowsM[frame]));
  const floor = new Curve(
    grounded,
    grounded.map((frame) => [lowsM[frame]]),
  );
  const floorM = smoothSeries(
    lowsM.map((lowM, frame) => Math.min(lowM, floor.at(frame)[0])),
    FLOOR_BLUR_S / frameS,
  );
  for (const [frame, pose] of poses.entries()) pose.rootShiftM[1] -= floorM[frame];
  return poses;
}

/** For each foot and frame, from 0 to 1: whether it is on the floor. */
function contactsOf(physique: Physique, poses: Pose[], { stillness, frameS }: Performance): Float64Array[] {
  const { body, legM } = physique;
  const ballsM = poses.map((pose) => SIDES.map((side) => positionOf(body, pose, `${side}_metatarsal`).setY(0)));
  const downs = poses.map((pose, frame) => {
    const heights = soleHeights(physique, pose).map((heightM) => heightM / legM);
    const beforeM = ballsM[Math.abs(frame - 1)] ?? ballsM[0];
    const speeds = ballsM[frame].map((ballM, foot) => ballM.distanceTo(beforeM[foot]) / (frameS * legM));
    const isDown = speeds.map((speed, foot) => (speed < 1 || stillness[foot][frame] > 0.3) && heights[foot] < 0.05);
    // Short of a real flight, something bears the weight.
    if (!isDown.includes(true) && Math.min(...heights) < FLIGHT) isDown[speeds[0] < speeds[1] ? 0 : 1] = true;
    return isDown;
  });
  return SIDES.map((_, foot) =>
    smoothSeries(
      downs.map((isDown) => Number(isDown[foot])),
      CONTACT_BLUR_S / frameS,
    ).map((share) => smoothstep(0, 0.5, share)),
  );
}

export function retarget(subject: Subject, performance: Performance): Motion {
  const physique = physiqueOf(subject);
  const poses = retargetFrames(physique, performance);
  const contacts = contactsOf(physique, poses, performance);
  const keyed = reduceToKeys(physique.body, poses);
  const footing = new Footing(subject);
  const last = poses.length - 1;
  // A clip's turns count as its travel, or a blend out of a half turn would spin the figure back, either way round.
  let headingRad = 0;
  return record(Math.max(1, last) * performance.frameS, (timeS, elapsedS) => {
    const frame = Math.min(last, timeS / performance.frameS);
    const pose = keyed.poseAt(frame);
    const heightsM = soleHeights(physique, pose).map((heightM, index) => {
      const contact = lerp(contacts[index][Math.floor(frame)], contacts[index][Math.ceil(frame)], frame % 1);
      return (1 - contact) * Math.max(heightM, CLEARANCE_M);
    });
    const [xM, , zM] = pose.rootShiftM;
    headingRad += wrapAngle(headingOf(rotationOf(pose, 0)) - headingRad);
    return { pose: footing.settle(pose, elapsedS, heightsM), place: { xM, zM, headingRad } };
  });
}
