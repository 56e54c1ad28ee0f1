// Ties a drape loosely to the skeleton, so that no move, however wild, can take a garment off.
import { INFLUENCES, type Skin } from '../../body/body.ts';
import { type Adjacency, smoothOverMesh } from '../../math/mesh.ts';
import { smoothstep } from '../../math/scalar.ts';
import type { Cut } from '../sizing/cut.ts';
import type { Cloth } from './cloth.ts';
import { distanceBetween } from './weave.ts';

const HELD_WITHIN_M = { waist: 0.008, shoulders: 0.015 };
/** Freedom gained for each metre from the waistband or the neckline, and the most that there is. */
const SLACK_SHARE = 0.9;
const LONGEST_LEASH_M = 0.2;
const BLENDING_PASSES = 8;
const LEAST_WEIGHT = 0.02;

export function distancesFrom(held: number[], drapeM: Float32Array): Float32Array {
  const distancesM = new Float32Array(drapeM.length / 3).fill(Infinity);
  for (const other of held) {
    for (let particle = 0; particle < distancesM.length; particle++)
      distancesM[particle] = Math.min(distancesM[particle], distanceBetween(drapeM, particle, other));
  }
  return distancesM;
}

export const leashesFor = (fromHeldM: Float32Array, hangsFrom: Cut['hangsFrom']): Float32Array =>
  fromHeldM.map((distanceM) => Math.min(LONGEST_LEASH_M, HELD_WITHIN_M[hangsFrom] + SLACK_SHARE * distanceM));

/** `table` has a row for each particle and a weight for each of `joints`. It is used up. */
function heaviestOf(table: Float32Array, joints: number[]): Skin {
  const count = table.length / joints.length;
  const skinJoints = new Uint8Array(INFLUENCES * count);
  const skinWeights = new Float32Array(INFLUENCES * count);
  for (let particle = 0; particle < count; particle++) {
    const [row, slots] = [joints.length * particle, INFLUENCES * particle];
    let total = 0;
    for (let slot = slots; slot < slots + INFLUENCES; slot++) {
      let heaviest = row;
      let most = 0;
      for (let at = row; at < row + joints.length; at++) {
        if (table[at] <= most) continue;
        heaviest = at;
        most = table[at];
      }
      if (most === 0) break;
      skinJoints[slot] = joints[heaviest - row];
      skinWeights[slot] = most;
      total += most;
      table[heaviest] = 0;
    }
    for (let slot = slots; slot < slots + INFLUENCES; slot++) skinWeights[slot] /= total;
  }
  return { skinJoints, skinWeights };
}

/** The weights of the skin under each particle, blended with its neighbours' the more freely it hangs. */
export function rigOver({ homes, gapsM, count }: Cloth, adjacency: Adjacency, skin: Skin): Skin {
  const columnOf = new Map<number, number>();
  const forEachInfluence = (visit: (particle: number, joint: number, weight: number) => void): void => {
    for (let at = 0; at < INFLUENCES * count; at++) {
      const particle = Math.floor(at / INFLUENCES);
      const slot = INFLUENCES * homes[particle] + (at % INFLUENCES);
      if (skin.skinWeights[slot] > LEAST_WEIGHT) visit(particle, skin.skinJoints[slot], skin.skinWeights[slot]);
    }
  };
  forEachInfluence((_, joint) => columnOf.has(joint) || columnOf.set(joint, columnOf.size));
  const joints = [...columnOf.keys()];
  const table = new Float32Array(joints.length * count);
  forEachInfluence((particle, joint, weight) => {
    table[joints.length * particle + (columnOf.get(joint) as number)] = weight;
  });
  const freedom = gapsM.map((gapM) => 0.3 + 1.4 * smoothstep(0.005, 0.04, gapM));
  smoothOverMesh(table, joints.length, adjacency, BLENDING_PASSES, freedom);
  return heaviestOf(table, joints);
}
