// What the virtual sensor sees of a shopper: skin, under hair, clothes and shoes.

import { Vector3 } from 'three';
import type { Answers } from '../../../models/body/answers.ts';
import type { Avatar } from '../../../models/body/avatar.ts';
import { type Body, jointAt, packSkin, type Skin, shareCarriedBy } from '../../../models/body/body.ts';
import { about, poseBody, restPose, setRotation } from '../../../models/body/pose.ts';
import { jointIndex, SIDE_SIGN, SIDES } from '../../../models/body/skeleton.ts';
import { scalpShares } from '../../../models/looks/scalp.ts';
import { LEFT } from '../../../models/math/axes.ts';
import { adjacencyOf, indicesWhere, pointAt, smoothOverMesh, vertexNormals } from '../../../models/math/mesh.ts';
import type { Random } from '../../../models/math/random.ts';
import { lerp, smoothstep } from '../../../models/math/scalar.ts';
import type { Surface } from './depth-renderer.ts';
import { hangCloth } from './hang-cloth.ts';
import { box, skirt } from './props.ts';

export interface Outfit extends Pick<Answers, 'clothing' | 'shoes'> {
  /** Of street clothes: 0 clings and 1 hangs straight. */
  looseness: number;
  /** 0 is bald. */
  hairM: number;
  /** The hair returns no depth. */
  hasDarkHair?: boolean;
  extra?: 'skirt' | 'coat' | 'handbag' | 'backpack';
}

export interface Dressed {
  jointsM: Float32Array;
  /** The first has the skin's own vertices. */
  parts: (Surface & Skin)[];
  /** How the first part's vertices move on a full breath. */
  breathM: Float32Array;
}

const COAT_M = 0.022;
const SHOE_M = 0.005;
const BREATH_M = 0.002;

/** How far street clothes move each vertex. */
function clothe({ body, rig, readings }: Avatar, outfit: Outfit, normals: Float32Array, random: Random): Float32Array {
  const positionsM = body.positionsM.slice();
  const count = positionsM.length / 3;
  const both = (joint: string): Float32Array => {
    const [left, right] = SIDES.map((side) => shareCarriedBy(rig, `${side}_${joint}`));
    return left.map((share, vertex) => share + right[vertex]);
  };
  const [arms, hands] = [both('shoulder'), both('wrist')];
  const between = (fromM: number, toM: number, test = (_: number): boolean => true): Uint32Array =>
    indicesWhere(
      count,
      (v) => arms[v] < 0.3 && positionsM[3 * v + 1] > fromM && positionsM[3 * v + 1] < toM && test(v),
    );
  const [crotchM, hemM, shoulderM] = [
    readings.inseam.lengthM,
    readings.hipHeight.lengthM + 0.02,
    readings.shoulderHeight.lengthM,
  ];
  const thicknessM = outfit.extra === 'coat' ? COAT_M : lerp(0.0015, 0.004, outfit.looseness);
  const taper = lerp(0.7, 0.06, Math.sqrt(outfit.looseness));
  hangCloth(positionsM, between(hemM, shoulderM - 0.03), { thicknessM, taper }, random);
  hangCloth(
    positionsM,
    between(crotchM + 0.03, hemM),
    { thicknessM: outfit.extra === 'coat' ? COAT_M : 0.002, taper: 1 },
    random,
  );
  for (const side of SIDES) {
    const leg = between(
      jointAt(body, `${side}_ankle`).y + 0.04,
      crotchM + 0.03,
      (v) => SIDE_SIGN[side] * body.positionsM[3 * v] > 0,
    );
    hangCloth(positionsM, leg, { thicknessM: 0.002, taper: lerp(0.5, 0.08, Math.sqrt(outfit.looseness)) }, random);
  }
  const movesM = positionsM.map((partM, at) => partM - body.positionsM[at]);
  const [neck, sleeveEndM] = [
    shareCarriedBy(rig, 'vc7'),
    outfit.extra === 'coat' || random.next() < 0.5 ? 0 : jointAt(body, 'l_elbow').y + 0.06,
  ];
  for (let v = 0; v < count; v++) {
    const heightM = body.positionsM[3 * v + 1];
    if (hands[v] > 0.1 || neck[v] > 0.3 || heightM < sleeveEndM || (arms[v] < 0.3 && heightM < shoulderM - 0.03))
      continue;
    const standOffM = thicknessM + 0.008 * outfit.looseness * arms[v] * Math.max(0, 0.5 - normals[3 * v + 1]);
    pointAt(normals, v)
      .multiplyScalar(standOffM)
      .toArray(movesM, 3 * v);
  }
  return smoothOverMesh(movesM, 3, adjacencyOf(rig.triangles, count), 2);
}

/** Stands the body on soles, which reach down to the floor. */
function shoe(body: Body, rig: Skin, normals: Float32Array, isHeeled: boolean, random: Random): Body {
  const [soleM, pitchRad] = isHeeled ? [0.008, random.between(0.35, 0.6)] : [random.between(0.012, 0.024), 0.05];
  const pose = restPose();
  const feet = SIDES.map((side) => shareCarriedBy(rig, `${side}_ankle`));
  for (const side of SIDES) {
    setRotation(pose, jointIndex(`${side}_ankle`), about(LEFT, pitchRad));
    setRotation(pose, jointIndex(`${side}_metatarsal`), about(LEFT, -pitchRad));
  }
  pose.rootShiftM[1] = soleM + jointAt(body, 'l_metatarsal').y - jointAt(poseBody(body, rig, pose), 'l_metatarsal').y;
  const shod = poseBody(body, rig, pose);
  for (let at = 0; at < normals.length; at++) {
    shod.positionsM[at] += SHOE_M * normals[at] * (feet[0][Math.floor(at / 3)] + feet[1][Math.floor(at / 3)]);
    if (at % 3 === 1 && body.positionsM[at] < 0.006) shod.positionsM[at] = 0;
  }
  return shod;
}

function extraOf({ readings }: Avatar, worn: Body, extra: Outfit['extra']): [Surface, joint: string] | undefined {
  if (extra === 'handbag')
    return [box(jointAt(worn, 'l_middle1').add(new Vector3(0, -0.17, 0)), [0.12, 0.28, 0.34]), 'l_wrist'];
  const [chest, hips] = [readings.chestGirth, readings.hipGirth].map(({ sections = [] }) => sections[0]);
  const depthOf = (outlineM: Float32Array, centreM: Vector3): number =>
    2 * (Math.max(...outlineM.filter((_, at) => at % 3 === 2)) - centreM.z);
  if (extra === 'backpack')
    return [
      box(
        chest.centreM.clone().add(new Vector3(0, -0.05, -depthOf(chest.outlineM(), chest.centreM) / 2 - 0.07)),
        [0.3, 0.42, 0.16],
      ),
      'vt10',
    ];
  if (!extra) return undefined;
  const easeM = extra === 'coat' ? 3 * COAT_M : 0.025;
  const hemM = extra === 'coat' ? readings.kneeHeight.lengthM + 0.1 : 0.2;
  return [
    skirt(hips.centreM, hips.breadthM + easeM, depthOf(hips.outlineM(), hips.centreM) + easeM, hips.centreM.y - hemM),
    'HumanoidRoot',
  ];
}

/** Moves the scalp's vertices outward, in place. */
function growHair(
  positionsM: Float32Array,
  body: Body,
  { scalp, normals, hairM }: { scalp: Float32Array; normals: Float32Array; hairM: number },
  random: Random,
): void {
  const skullM = jointAt(body, 'skullbase').lerp(jointAt(body, 'l_eyeball_joint').setX(0), 0.3);
  // Hair is cut fuller on top or at the sides.
  const topHeavy = random.between(-0.4, 0.4);
  scalp.forEach((share, vertex) => {
    if (share <= 0) return;
    const thicknessM = share * hairM * (1 + topHeavy * (2 * normals[3 * vertex + 1] - 1)) * random.between(0.85, 1.15);
    const pointM = pointAt(positionsM, vertex);
    pointM.add(pointM.clone().sub(skullM).setLength(thicknessM)).toArray(positionsM, 3 * vertex);
  });
}

export function dressUp(avatar: Avatar, outfit: Outfit, random: Random): Dressed {
  const { body, rig, readings } = avatar;
  const normals = smoothOverMesh(
    vertexNormals(body.positionsM, rig.triangles),
    3,
    adjacencyOf(rig.triangles, body.positionsM.length / 3),
    4,
  );
  const clothM =
    outfit.clothing === 'street' ? clothe(avatar, outfit, normals, random) : new Float32Array(normals.length);
  const scalp = scalpShares(body, rig);
  const positionsM = body.positionsM.map((partM, at) => partM + clothM[at]);
  growHair(positionsM, body, { scalp, normals, hairM: outfit.hairM }, random);
  const barefoot = { positionsM, jointsM: body.jointsM };
  const worn =
    outfit.shoes && outfit.shoes !== 'none' ? shoe(barefoot, rig, normals, outfit.shoes === 'heels', random) : barefoot;

  const isHair = (at: number): boolean => Boolean(outfit.hasDarkHair) && scalp[rig.triangles[at - (at % 3)]] > 0.3;
  const parts: Dressed['parts'] = [
    { ...rig, positionsM: worn.positionsM, triangles: rig.triangles.filter((_, at) => !isHair(at)) },
  ];
  if (outfit.hasDarkHair)
    parts.push({
      ...rig,
      positionsM: worn.positionsM,
      triangles: rig.triangles.filter((_, at) => isHair(at)),
      absorbs: true,
    });
  const extra = extraOf(avatar, worn, outfit.extra);
  if (extra)
    parts.push({ ...extra[0], ...packSkin(extra[0].positionsM.length / 3, () => [[jointIndex(extra[1]), 1]]) });

  const [chest, arms] = [
    shareCarriedBy(rig, 'vl3'),
    SIDES.map((side) => shareCarriedBy(rig, `${side}_sternoclavicular`)),
  ];
  const breathM = normals.map((part, at) => {
    const vertex = Math.floor(at / 3);
    const belowShouldersM = readings.shoulderHeight.lengthM - body.positionsM[3 * vertex + 1];
    return (
      BREATH_M *
      part *
      (chest[vertex] - arms[0][vertex] - arms[1][vertex]) *
      smoothstep(0, 0.1, belowShouldersM) *
      Math.max(0, normals[3 * vertex + 2])
    );
  });
  return { jointsM: worn.jointsM, parts, breathM };
}
