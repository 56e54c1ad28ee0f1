// What people do in a changing room to feel whether clothes fit. Each is deepest halfway through.
import { Vector3 } from 'three';
import { jointAt, segmentsOf } from '../body/body.ts';
import { type Pose, worldRotationOf } from '../body/pose.ts';
import { jointIndex, SEGMENTS, SIDE_SIGN, SIDES } from '../body/skeleton.ts';
import { LEFT, UP } from '../math/axes.ts';
import { indicesWhere, pointAt } from '../math/mesh.ts';
import { lerp, smoothstep } from '../math/scalar.ts';
import { anglesOf, type NamedAngles, poseOfAngles } from './ik/freedoms.ts';
import type { Goal } from './ik/solver.ts';
import { keyedMove, keyOf, thereAndBack } from './keyed-move.ts';
import type { Motion, Stool } from './motion.ts';
import type { Physique } from './physique.ts';
import { footOf, plantFeet, positionOf } from './posture.ts';
import { skinnerOfVertices } from './skinning.ts';

/** In leg lengths: how far flesh gives on a seat. */
const SEAT_GIVE = 0.012;

const armLengthM = ({ body }: Physique): number => jointAt(body, 'l_wrist').distanceTo(jointAt(body, 'l_shoulder'));

/** Goals for both wrists, given the left one's. */
const wristsAt = ({ x, y, z }: Vector3): Goal[] =>
  SIDES.map((side) => ({ joint: `${side}_wrist`, positionM: new Vector3(SIDE_SIGN[side] * x, y, z) }));

/** A key in which the hands reach `share` of an arm's length from the shoulders, along `way`. */
function reaching(physique: Physique, sketch: NamedAngles, way: Vector3, share: number) {
  const shoulderM = positionOf(physique.body, poseOfAngles(keyOf(physique, sketch)), 'l_shoulder');
  return keyOf(physique, sketch, wristsAt(shoulderM.add(way.setLength(share * armLengthM(physique)))));
}

/** Swings the knees outward as the hips sink, about the line from hip to ankle, which leaves the feet alone. */
function partKnees({ body, legM, bulk }: Physique, motion: Motion): Motion {
  const poseAt = (timeS: number): Pose => {
    const pose = motion.poseAt(timeS);
    const outRad = lerp(0.14, 0.4, bulk) * smoothstep(0, 0.3, -pose.rootShiftM[1] / legM);
    const hinges = SIDES.map((side) =>
      LEFT.clone()
        .applyQuaternion(worldRotationOf(pose, jointIndex(`${side}_hip`)))
        .applyAxisAngle(UP, SIDE_SIGN[side] * outRad),
    );
    return plantFeet(
      body,
      pose,
      SIDES.map((side) => footOf(body, pose, side)),
      hinges,
    );
  };
  return { ...motion, poseAt };
}

/** Two keys are enough. A heavy body goes less deep, and parts its knees for its belly. */
export function squat(physique: Physique, correctsBase = true): Motion {
  const { legM, bulk } = physique;
  const low = keyOf(physique, {
    rootY: -legM * lerp(0.4, 0.29, bulk),
    rootZ: -legM * lerp(0.2, 0.19, bulk),
    pelvisPitch: lerp(27, 18, bulk),
    spinePitch: 14,
    neckPitch: -24,
    hipBend: 100,
    kneeBend: 100,
    ankleBend: 25,
    shoulderRaise: lerp(118, 108, bulk),
    shoulderSpread: 4 + 4 * bulk,
    elbowTwist: 55,
  });
  return partKnees(physique, keyedMove(physique, [keyOf(physique, {}), low], thereAndBack(1.4, 0.7), correctsBase));
}

function sitLower(physique: Physique, lowerM: number): Motion & { prop: Stool } {
  const { body, rig, legM, bulk } = physique;
  const legs = { hipBend: 70, kneeBend: 80, ankleBend: 10 };
  const spreadDeg = 10 + 16 * bulk;
  const lowering = keyOf(physique, {
    ...legs,
    ...{ rootY: -0.22 * legM, rootZ: -0.25 * legM, pelvisPitch: lerp(26, 18, bulk), spinePitch: 14, neckPitch: -18 },
    ...{ shoulderRaise: 45, shoulderSpread: spreadDeg, elbowBend: 35, elbowTwist: 30 },
  });
  const seatedSketch: NamedAngles = {
    ...legs,
    ...{ rootY: -lerp(0.38, 0.33, bulk) * legM - lowerM, rootZ: -0.38 * legM },
    ...{ pelvisPitch: -6, spinePitch: 12, neckPitch: -4 },
    ...{ shoulderRaise: 15, shoulderSpread: spreadDeg, shoulderTwist: 15, elbowBend: 55, elbowTwist: 65 },
  };
  const sketched = poseOfAngles(keyOf(physique, seatedSketch));
  const lapM = positionOf(body, sketched, 'l_hip').lerp(positionOf(body, sketched, 'l_knee'), 0.55);
  lapM.add(new Vector3(lerp(0.05, 0.14, bulk), lerp(0.135, 0.19, bulk), 0).multiplyScalar(legM));
  const keys = [keyOf(physique, {}), lowering, keyOf(physique, seatedSketch, wristsAt(lapM))];
  const motion = partKnees(physique, keyedMove(physique, keys, thereAndBack(1.9, 1.6, 2)));

  // The stool is built to the seat: its top is where the skin over it comes to rest.
  const seated = motion.poseAt(motion.durationS / 2);
  const [zM, radiusM] = [positionOf(body, seated, 'l_hip').z - 0.03 * legM, legM * lerp(0.19, 0.23, bulk)];
  const segments = segmentsOf(rig);
  const seat = indicesWhere(segments.length, (vertex) => /pelvis|thigh/.test(SEGMENTS[segments[vertex]]));
  const seatM = skinnerOfVertices(physique, seat).deform(seated);
  const overStoolM = Array.from(seat, (_, at) => pointAt(seatM, at)).filter(
    ({ x, z }) => Math.hypot(x, z - zM) < 0.7 * radiusM,
  );
  const heightM = Math.min(...overStoolM.map(({ y }) => y)) + SEAT_GIVE * legM;
  return { ...motion, prop: { kind: 'stool', heightM, zM, radiusM } };
}

/** On a stool that suits the body, or on a seat of a given height. */
export function sit(physique: Physique, seatHeightM?: number): Motion & { prop: Stool } {
  const usual = sitLower(physique, 0);
  return seatHeightM === undefined ? usual : sitLower(physique, usual.prop.heightM - seatHeightM);
}

export function reachUp(physique: Physique): Motion {
  const ahead = keyOf(physique, { shoulderRaise: 80, shoulderSpread: 14, elbowBend: 40 });
  const sketch = { shoulderRaise: 155, shoulderSpread: 26, spinePitch: -7, neckPitch: -14 };
  const high = reaching(physique, sketch, new Vector3(0.14, 1, 0.14), 0.995);
  return keyedMove(physique, [keyOf(physique, {}), ahead, high], thereAndBack(1.5, 1, 2));
}

export function reachForward(physique: Physique): Motion {
  const sketch = { rootZ: -0.01, pelvisPitch: 5, spinePitch: 9, neckPitch: -9, shoulderRaise: 100, elbowTwist: 30 };
  const far = reaching(physique, sketch, new Vector3(-0.08, 0.02, 1), 0.995);
  return keyedMove(physique, [keyOf(physique, {}), far], thereAndBack(1.2, 1));
}

export function bendOver(physique: Physique): Motion {
  const { legM, bulk } = physique;
  const [pelvisPitch, spinePitch] = [lerp(58, 42, bulk), lerp(45, 30, bulk)];
  const sketch = {
    ...{ rootY: -0.035 * legM, rootZ: -0.14 * legM, pelvisPitch, spinePitch, neckPitch: -18 },
    ...{ hipBend: pelvisPitch + 15, kneeBend: 15, shoulderRaise: pelvisPitch + spinePitch - 5, elbowTwist: 50 },
  };
  const low = reaching(physique, sketch, new Vector3(0, -1, 0.05), 0.98);
  return keyedMove(physique, [keyOf(physique, {}), low], thereAndBack(1.6, 0.8));
}

export function twist(physique: Physique): Motion {
  const standing = keyOf(physique, {});
  const arms = { shoulderRaise: 12, shoulderSpread: 42 + 12 * physique.bulk, elbowBend: 85, elbowTwist: 30 };
  const turned = (way: number) =>
    keyOf(physique, { ...arms, kneeBend: 10, pelvisYaw: 16 * way, spineYaw: 42 * way, neckYaw: 25 * way });
  const keys = [standing, turned(-0.6), anglesOf(arms, standing), turned(1), standing];
  const timesS = [0, 0.2, 1.1, 2.5, 3.1, 5.2, 5.6];
  const reached = [0, 0, 1, 3, 3, 4, 4];
  return keyedMove(
    physique,
    keys,
    timesS.map((timeS, at) => [timeS, reached[at]]),
  );
}
