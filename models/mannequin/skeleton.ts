// Puts our 77 joints into somebody else's rig, and stands it in the standard pose.
import type { Node } from '@gltf-transform/core';
import { Box3, Matrix4, Vector3 } from 'three';
import { type Body, heightRangeM, jointAt, type Skin, shareCarriedBy } from '../body/body.ts';
import { matchBones, SIDE_WORDS } from '../body/bone-names.ts';
import { isCarriedBy, JOINT_COUNT, JOINTS, jointIndex, SIDES } from '../body/skeleton.ts';
import { toStandardPose } from '../body/standard-pose.ts';
import type { Scene } from '../formats/gltf-scene.ts';
import { InputError } from '../input-error.ts';
import { best, pointAt } from '../math/mesh.ts';

export interface MatchedRig {
  /** By our joint's index, in the file's space. */
  places: Map<number, Vector3>;
  /** A bone that we lack hands its skin to the nearest ancestor that we have. */
  jointOf(node: Node): number | undefined;
}

// biome-ignore format: a table
const NEEDED = { skullbase: 'head', ...Object.fromEntries(SIDES.flatMap((side) =>
  Object.entries({ shoulder: 'upper arm', elbow: 'forearm', wrist: 'hand', hip: 'thigh', knee: 'lower leg', ankle: 'foot' })
    .map(([joint, bone]) => [`${side}_${joint}`, `${SIDE_WORDS[side]} ${bone}`]))) };
/** Only the shape matters: every body is scaled to its own stature. */
export const WORKING_STATURE_M = 1.7;

export function matchRig({ nodes, boneNames }: Scene, what: string): MatchedRig {
  const indices = new Map(nodes.map((node, index) => [node as Node | null, index]));
  const nameOf = (node: Node): string => {
    if (boneNames.size > 0) return boneNames.get(node) ?? '';
    return node.getMesh() ? '' : node.getName();
  };
  const matched = matchBones(
    nodes.map((node) => ({ name: nameOf(node), parent: indices.get(node.getParentNode()) ?? -1 })),
  );
  const missing = Object.entries(NEEDED).flatMap(([joint, bone]) => (matched.has(joint) ? [] : [bone]));
  if (missing.length > 0)
    throw new InputError(
      `${what} has no bone for the ${missing.join(', ')}. It needs a humanoid rig with names such as H-Anim, Mixamo or VRM use.`,
    );
  // By name, since a file may repeat the whole skeleton for each of its meshes.
  const joints = new Map([...matched].map(([joint, bone]) => [nameOf(nodes[bone]), jointIndex(joint)]));
  const places = new Map(
    [...matched].map(([joint, bone]) => [jointIndex(joint), new Vector3(...nodes[bone].getWorldTranslation())]),
  );
  const [left, right] = SIDES.map((side) => places.get(jointIndex(`${side}_hip`)) as Vector3);
  places.set(0, left.clone().lerp(right, 0.5));
  const jointOf = (node: Node | null): number | undefined =>
    node ? (joints.get(nameOf(node)) ?? jointOf(node.getParentNode())) : undefined;
  return { places, jointOf };
}

export function checkSkinned(skin: Skin, what: string): void {
  const bare = Object.entries(NEEDED).filter(([joint]) => !shareCarriedBy(skin, joint).some((share) => share > 0.5));
  if (bare.length > 0)
    throw new InputError(
      `${what} has no skin on its ${bare.map(([, bone]) => bone).join(', ')}. It must be a whole figure.`,
    );
}

/** From the file's space to ours, whatever its unit, up axis and heading. */
export function uprightingOf({ places }: MatchedRig, positions: Float32Array): Matrix4 {
  const place = (name: string): Vector3 => (places.get(jointIndex(name)) as Vector3).clone();
  const spine = place('skullbase').sub(place('l_ankle').lerp(place('r_ankle'), 0.5));
  const axis = best([0, 1, 2], (each) => Math.abs(spine.getComponent(each)));
  const up = new Vector3().setComponent(Math.max(0, axis), Math.sign(spine.getComponent(Math.max(0, axis))));
  const left = place('l_shoulder').sub(place('r_shoulder')).projectOnPlane(up).normalize();
  const turn = new Matrix4().makeBasis(left, up, left.clone().cross(up)).transpose();
  const box = new Box3().setFromArray(positions).applyMatrix4(turn);
  const root = place('HumanoidRoot').applyMatrix4(turn);
  const scale = WORKING_STATURE_M / (box.max.y - box.min.y);
  return new Matrix4()
    .makeScale(scale, scale, scale)
    .multiply(new Matrix4().makeTranslation(-root.x, -box.min.y, -root.z))
    .multiply(turn);
}

/** Places the joints that the rig lacks as `guide` has them: between two that it has, or else beside its parent. */
function fillJoints(jointsM: Float32Array, isKnown: (joint: number) => boolean, guide: Body): void {
  const scale = WORKING_STATURE_M / heightRangeM(guide.positionsM)[1];
  const apartM = (from: number, to: number): number =>
    pointAt(guide.jointsM, from).distanceTo(pointAt(guide.jointsM, to));
  JOINTS.forEach(({ parent }, joint) => {
    if (isKnown(joint)) return;
    const next = JOINTS.findIndex((_, other) => isKnown(other) && isCarriedBy(other, joint));
    const place = pointAt(jointsM, parent);
    if (next < 0) place.addScaledVector(pointAt(guide.jointsM, joint).sub(pointAt(guide.jointsM, parent)), scale);
    else place.lerp(pointAt(jointsM, next), apartM(parent, joint) / (apartM(parent, joint) + apartM(joint, next)));
    place.toArray(jointsM, 3 * joint);
  });
}

export function standardBodyOf(positionsM: Float32Array, skin: Skin, placesM: Map<number, Vector3>, guide: Body): Body {
  const jointsM = new Float32Array(3 * JOINT_COUNT);
  const isKnown = (joint: number): boolean => placesM.has(joint);
  for (const [joint, placeM] of placesM) placeM.toArray(jointsM, 3 * joint);
  fillJoints(jointsM, isKnown, guide);
  for (const side of SIDES) {
    // The pose aims each hand at its middle knuckle. Without finger bones, the middle of the hand's skin stands in.
    const knuckle = jointIndex(`${side}_middle1`);
    if (isKnown(knuckle)) continue;
    const hand = new Box3().expandByPoint(jointAt({ jointsM }, `${side}_wrist`));
    for (const [vertex, share] of shareCarriedBy(skin, `${side}_wrist`).entries())
      if (share > 0.5) hand.expandByPoint(pointAt(positionsM, vertex));
    hand.getCenter(new Vector3()).toArray(jointsM, 3 * knuckle);
  }
  const body = toStandardPose({ positionsM, jointsM }, skin);
  fillJoints(body.jointsM, isKnown, guide);
  return body;
}
