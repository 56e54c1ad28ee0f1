// What a motion must know of a body in order to suit it.
import { jointAt, segmentsOf } from '../body/body.ts';
import { SEGMENTS, SIDES } from '../body/skeleton.ts';
import { armDirection } from '../body/standard-pose.ts';
import { indicesWhere, pointAt } from '../math/mesh.ts';
import { clamp } from '../math/scalar.ts';
import type { Subject } from './motion.ts';
import { Sole } from './sole.ts';

export interface Physique extends Subject {
  /** The hip joint's height, by which all motions are scaled. */
  legM: number;
  /** Left, then right, as in every pair. */
  soles: Sole[];
  /** From the vertical: the least at which a swinging arm clears the waist and the hips. */
  armSpreadRad: number;
  /** From the midline to each ankle: the least at which the thighs pass each other, and what is easy to stand on. */
  trackM: number;
  stanceM: number;
  /** From 0, lean, to 1, with a belly that meets the thighs early. */
  bulk: number;
}

const BANDS = 40;
/** In leg lengths: room for clothes beside the hand. */
const HAND_CLEARANCE = 0.05;
const physiques = new WeakMap<Subject['body'], Physique>();

function measure(subject: Subject): Physique {
  const { body, rig } = subject;
  const segments = segmentsOf(rig);
  const pointsOn = (...names: string[]) =>
    Array.from(
      indicesWhere(segments.length, (vertex) => names.includes(SEGMENTS[segments[vertex]])),
      (vertex) => pointAt(body.positionsM, vertex),
    );
  const [hipM, shoulderM, elbowM] = ['l_hip', 'l_shoulder', 'l_elbow'].map((name) => jointAt(body, name));
  const legM = hipM.y;

  const halfWidthsM = new Float32Array(BANDS + 1);
  const bandOf = (heightM: number): number => Math.round(clamp(heightM / shoulderM.y, 0, 1) * BANDS);
  for (const { x, y } of pointsOn('chest', 'abdomen', 'pelvis', 'l_thigh')) {
    halfWidthsM[bandOf(y)] = Math.max(halfWidthsM[bandOf(y)], x);
  }
  const along = armDirection('l');
  let armSpreadRad = 0.15;
  for (const pointM of pointsOn('l_upperarm', 'l_forearm', 'l_hand')) {
    const downM = pointM.sub(shoulderM).dot(along);
    const beyondElbow = downM / elbowM.distanceTo(shoulderM) - 1;
    // Higher up, the arm rests against the chest on anyone.
    if (beyondElbow < -0.1) continue;
    const inwardM = pointM.x * along.y - pointM.y * along.x;
    const gapM = HAND_CLEARANCE * legM * clamp(beyondElbow, 0, 1);
    const outM = halfWidthsM[bandOf(shoulderM.y - 0.96 * downM)] + inwardM + gapM - shoulderM.x;
    armSpreadRad = Math.max(armSpreadRad, Math.asin(clamp(outM / downM, 0, 0.65)));
  }

  let trackM = 0.07 * legM;
  for (const { x, y } of pointsOn('l_thigh', 'l_calf')) {
    if (y < 0.72 * legM) trackM = Math.max(trackM, hipM.x - (x * legM) / (legM - y));
  }
  const bellyM = Math.max(...pointsOn('abdomen').map(({ z }) => z)) - hipM.z;
  return {
    body,
    rig,
    legM,
    soles: SIDES.map((side) => new Sole(subject, side)),
    armSpreadRad,
    trackM,
    stanceM: Math.max(1.2 * hipM.x, 1.15 * trackM),
    bulk: clamp((bellyM / legM - 0.17) / 0.16, 0, 1),
  };
}

/** Measured once for each body. */
export function physiqueOf(subject: Subject): Physique {
  const physique = physiques.get(subject.body) ?? measure(subject);
  physiques.set(subject.body, physique);
  return physique;
}
