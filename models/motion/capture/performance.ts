// Reads what a performer did from any skeleton. The file's rest pose, unit and axes are never trusted:
// each bone's own axes are learnt from how the joints around it lie through the clip.
import { Quaternion, Vector3 } from 'three';
import { InputError } from '../../input-error.ts';
import { LEFT, UP } from '../../math/axes.ts';
import { clamp, mean, quantile, smoothstep } from '../../math/scalar.ts';
import { type Bearing, hingeOf, type Limb } from '../bearing.ts';
import { frameOf, headingOf } from '../rotation.ts';
import type { Capture } from './bvh.ts';
import { cleanCapture } from './clean.ts';
import { mapJoints } from './joint-map.ts';

export interface Performance {
  frameS: number;
  bearings: Bearing[];
  /** Between the hips, in lengths of thigh plus calf. The clip starts over the origin, facing +Z, with Y up. */
  hips: Vector3[];
  /** For each foot and frame, from 0 to 1: how still it is, as it is when it bears weight. */
  stillness: number[][];
}

interface Track {
  positions: Vector3[];
  rotations: Quaternion[];
}

/** Captured knees read this much too bent, at most. */
const MOST_KNEE_OFFSET_RAD = 0.3;
const STRAIGHT_KNEE_RAD = 0.08;
/** In legs a second. */
const STILL_SPEED = [0.35, 0.9];

/** In the world, for the `wanted` joints alone. */
function worldTracks({ joints, frameCount }: Capture, wanted: number[]): Track[] {
  const tracks = joints.map((): Track => ({ positions: [], rotations: [] }));
  const [positions, rotations] = [joints.map(() => new Vector3()), joints.map(() => new Quaternion())];
  const distinct = new Set(wanted);
  for (let frame = 0; frame < frameCount; frame++) {
    joints.forEach((joint, index) => {
      positions[index].fromArray(joint.offsets, 3 * frame);
      rotations[index].fromArray(joint.rotations, 4 * frame).normalize();
      if (joint.parent < 0) return;
      positions[index].applyQuaternion(rotations[joint.parent]).add(positions[joint.parent]);
      rotations[index].premultiply(rotations[joint.parent]);
    });
    for (const joint of distinct) {
      tracks[joint].positions.push(positions[joint].clone());
      tracks[joint].rotations.push(rotations[joint].clone());
    }
  }
  return tracks;
}

const sumOf = (ways: Vector3[]): Vector3 => ways.reduce((sum, way) => sum.add(way), new Vector3());
const between = (from: Vector3[], to: Vector3[]): Vector3[] =>
  to.map((end, at) => end.clone().sub(from[at]).normalize());
const midway = ([left, right]: Track[]): Vector3[] =>
  left.positions.map((one, at) => one.clone().lerp(right.positions[at], 0.5));

/** The mean of some directions in the world, as the bone sees them. */
const seenBy = ({ rotations }: Track, ways: Vector3[]): Vector3 =>
  sumOf(ways.map((way, at) => way.clone().applyQuaternion(rotations[at].clone().invert()))).normalize();

/** Rigs are built along their axes, so a direction near one is taken to be it. */
function snapped(way: Vector3, leastCosine = 0.85): Vector3 {
  const parts = way.toArray().map(Math.abs);
  const axis = parts.indexOf(Math.max(...parts));
  return parts[axis] < leastCosine ? way : new Vector3().setComponent(axis, Math.sign(way.getComponent(axis)));
}

const framesOf = ({ rotations }: Track, bone: Vector3, hinge: Vector3): Quaternion[] =>
  rotations.map((rotation) => rotation.clone().multiply(frameOf(bone, hinge)));

function limbsOf([top, middle, end]: Track[], trunk: Quaternion[], kind: 'arm' | 'leg') {
  const [uppers, lowers] = [between(top.positions, middle.positions), between(middle.positions, end.positions)];
  const ownHinge = seenBy(
    top,
    uppers.map((upper, at) => hingeOf(upper, lowers[at], trunk[at], kind)),
  );
  const limbs = uppers.map(
    (upper, at): Limb => ({ upper, lower: lowers[at], hinge: ownHinge.clone().applyQuaternion(top.rotations[at]) }),
  );
  return { limbs, ends: framesOf(end, seenBy(middle, lowers), ownHinge) };
}

/** Markers sit off the bone, so a knee that never straightens is taken to carry a constant error. */
function straightenKnees(legs: Limb[]): void {
  const bendsRad = legs.map(({ upper, lower }) => upper.angleTo(lower));
  const offsetRad = clamp(quantile(bendsRad, 0.02) - STRAIGHT_KNEE_RAD, 0, MOST_KNEE_OFFSET_RAD);
  for (const { upper, lower, hinge } of legs) {
    upper.applyAxisAngle(hinge, offsetRad / 2);
    lower.applyAxisAngle(hinge, -offsetRad / 2);
  }
}

function stillnessOf({ positions }: Track, legLength: number, frameS: number): number[] {
  const lowest = quantile(
    positions.map(({ y }) => y),
    0.05,
  );
  return positions.map(({ y }, at) => {
    const [before, after] = [Math.max(0, at - 1), Math.min(positions.length - 1, at + 1)];
    const speed = positions[after].distanceTo(positions[before]) / (legLength * frameS * Math.max(1, after - before));
    return smoothstep(STILL_SPEED[1], STILL_SPEED[0], speed) * smoothstep(0.2, 0.1, (y - lowest) / legLength);
  });
}

export function performanceOf(raw: Capture): Performance {
  const map = mapJoints(raw.joints);
  const capture = cleanCapture(raw, [map.arms[0][0], map.arms[1][0]]);
  const tracks = worldTracks(capture, [map.pelvis, map.chest, map.head ?? 0, ...map.arms.flat(), ...map.legs.flat()]);
  const [arms, legs] = [map.arms, map.legs].map((pair) => pair.map((limb) => limb.map((joint) => tracks[joint])));
  const lengths = [...arms, ...legs].flatMap((limb) =>
    [0, 1].map((at) => limb[at].positions[0].distanceTo(limb[at + 1].positions[0])),
  );
  const widths = [arms, legs].map(([[left], [right]]) => left.positions[0].distanceTo(right.positions[0]));
  if (Math.min(...lengths, ...widths) < 1e-6) throw new InputError('The clip has a limb of no length, or no width.');
  const legLength = 2 * mean(lengths.slice(4));

  const level = (): Vector3[] => between(midway([legs[0][2], legs[1][2]]), midway([legs[0][0], legs[1][0]]));
  const acrossHips = (): Vector3[] => between(legs[1][0].positions, legs[0][0].positions);
  const upright = frameOf(snapped(sumOf(level()).normalize(), 0), acrossHips()[0]).invert();
  for (const { positions, rotations } of tracks) {
    for (const position of positions) position.applyQuaternion(upright);
    for (const rotation of rotations) rotation.premultiply(upright);
  }

  const [hips, shoulders] = [legs, arms].map(([[left], [right]]) => midway([left, right]));
  const acrossChest = between(arms[1][0].positions, arms[0][0].positions);
  const trunkOf = (joint: number, ups: Vector3[], lefts: Vector3[]): Quaternion[] =>
    framesOf(tracks[joint], snapped(seenBy(tracks[joint], ups), 0.7), snapped(seenBy(tracks[joint], lefts)));
  const spine = between(hips, shoulders);
  const pelvis = trunkOf(map.pelvis, spine, acrossHips());
  const chest = trunkOf(map.chest, spine, acrossChest);
  const chestUps = chest.map((rotation) => UP.clone().applyQuaternion(rotation));
  const head = map.head === undefined ? chest : trunkOf(map.head, chestUps, acrossChest);

  const armParts = arms.map((arm) => limbsOf(arm, chest, 'arm'));
  const legParts = legs.map((leg) => limbsOf(leg, pelvis, 'leg').limbs);
  for (const leg of legParts) straightenKnees(leg);
  const stillness = legs.map(([, , ankle]) => stillnessOf(ankle, legLength, capture.frameS));
  // A foot is flat when it is stillest, which also takes out the ankle's constant error.
  const feet = legs.map(([, , ankle], side) => {
    const lowest = ankle.positions.reduce((least, { y }) => Math.min(least, y), Infinity);
    const weights = ankle.positions.map(
      ({ y }, at) => (stillness[side][at] + 1e-3) * Math.exp((lowest - y) / (0.02 * legLength)),
    );
    const ups = weights.map((weight) => UP.clone().multiplyScalar(weight));
    const lefts = weights.map((weight, at) =>
      LEFT.clone().applyAxisAngle(UP, headingOf(pelvis[at])).add(legParts[side][at].hinge).multiplyScalar(weight),
    );
    return framesOf(ankle, seenBy(ankle, ups), seenBy(ankle, lefts));
  });

  const start = hips[0].clone().setY(0);
  return {
    frameS: capture.frameS,
    hips: hips.map((hip) => hip.sub(start).divideScalar(legLength)),
    stillness,
    bearings: pelvis.map((_, at) => ({
      pelvis: pelvis[at],
      chest: chest[at],
      head: head[at],
      arms: armParts.map(({ limbs }) => limbs[at]),
      hands: armParts.map(({ ends }) => ends[at]),
      legs: legParts.map((limbs) => limbs[at]),
      feet: feet.map((foot) => foot[at]),
    })),
  };
}
