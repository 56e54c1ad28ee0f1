// A motion made by one person can put another's hands, knees or seat through the floor.

import { shareCarriedBy } from '../body/body.ts';
import { about, type Pose } from '../body/pose.ts';
import { SIDES } from '../body/skeleton.ts';
import { pointAt } from '../math/mesh.ts';
import type { Physique } from './physique.ts';
import { elbowHinge, plantFeet, positionOf } from './posture.ts';
import { turnJoint } from './rotation.ts';
import { type Skinner, skinnerOfVertices } from './skinning.ts';
import { type Foot, lowestOf } from './sole.ts';

/** One vertex stands for each cell of the skin, and the margin covers the rest of the cell. */
const CELL_M = 0.02;
const MARGIN_M = 0.012;
/** In leg lengths: no skin is near the floor while its joints are above this. */
const SAFE_HEIGHT = 0.35;
const LOW_JOINTS = ['HumanoidRoot', 'skullbase', 'l_knee', 'r_knee', 'l_elbow', 'r_elbow'];
const TRIES = 40;

const probes = new WeakMap<Physique, { trunk: Skinner; forearms: Skinner[] }>();

function probesOf(physique: Physique): { trunk: Skinner; forearms: Skinner[] } {
  const known = probes.get(physique);
  if (known) return known;
  const { body, rig, legM } = physique;
  const probe = (isInside: (vertex: number) => boolean): Skinner => {
    const cells = new Map<string, number>();
    for (let vertex = 0; vertex < body.positionsM.length / 3; vertex++) {
      if (isInside(vertex))
        cells.set(pointAt(body.positionsM, vertex).divideScalar(CELL_M).round().toArray().join(), vertex);
    }
    return skinnerOfVertices(physique, [...cells.values()]);
  };
  const shares = SIDES.map((side) => shareCarriedBy(rig, `${side}_forearm_twist`));
  const made = {
    trunk: probe(
      (vertex) => body.positionsM[3 * vertex + 1] > 0.15 * legM && shares.every((share) => share[vertex] < 0.5),
    ),
    forearms: shares.map((share) => probe((vertex) => share[vertex] >= 0.5)),
  };
  probes.set(physique, made);
  return made;
}

/** Raises the pelvis and bends the elbows, as little as keeps the skin above the floor. */
export function keepOffFloor(physique: Physique, pose: Pose, feet: Foot[]): void {
  const { body, legM } = physique;
  const isLow = (joint: string): boolean => positionOf(body, pose, joint).y < SAFE_HEIGHT * legM;
  const relieve = (probe: Skinner, lift: (depthM: number) => void): void => {
    for (let tries = 0; tries < TRIES; tries++) {
      const depthM = MARGIN_M - lowestOf(probe.deform(pose));
      if (depthM < 0.001) return;
      lift(depthM);
    }
  };
  if (LOW_JOINTS.some(isLow)) {
    relieve(probesOf(physique).trunk, (depthM) => {
      pose.rootShiftM[1] += depthM;
      plantFeet(body, pose, feet);
    });
  }
  SIDES.forEach((side, index) => {
    if (!isLow(`${side}_wrist`)) return;
    relieve(probesOf(physique).forearms[index], (depthM) =>
      turnJoint(pose, `${side}_elbow`, about(elbowHinge(side), (2 * depthM) / legM)),
    );
  });
}
