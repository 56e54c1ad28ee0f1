// Anything with sleeves: a tube from the chest down, a front and a back over the shoulders, and two set-in sleeves.
import { Vector3 } from 'three';
import { jointAt } from '../../body/body.ts';
import { SIDE_SIGN, SIDES, type Side } from '../../body/skeleton.ts';
import { armDirection } from '../../body/standard-pose.ts';
import { clamp, interpolate, lerp } from '../../math/scalar.ts';
import { type Block, type Level, stepsOver } from './block.ts';
import type { TopDesign } from './designs.ts';
import { arcOf, type Draft, padded } from './draft.ts';
import { around, letOut, resample, ringOn } from './outline.ts';

const COLUMNS = 60;
const QUARTER = COLUMNS / 4;
/** Columns each side of the side seam that end at the armhole. */
const UNDERARM = 2;
const SHOULDER_COLUMNS = 7;
const NECK_COLUMNS = QUARTER - UNDERARM - SHOULDER_COLUMNS;
const ARMHOLE_ROWS = 10;
const CAP_ROWS = 5;
const ARMHOLE_BELOW_ARMPIT_M = 0.035;
const ON_SHOULDERS_M = 0.004;
/** The way over the chest is this much longer than the drop from the shoulder. */
const OVER_CHEST_M = 0.03;

/** From centre front toward the wearer's left. */
function neckline(draft: Draft, { mannequin }: Block, { neck }: TopDesign): number[] {
  const base = jointAt(mannequin.body, 'vc7');
  const radiusM = mannequin.readings.neckGirth.lengthM / (2 * Math.PI);
  const centreZ = (mannequin.readings.neckGirth.sections?.[0].centreM.z ?? base.z) - 0.012;
  const curve = Array.from({ length: 25 }, (_, step) => {
    const [sine, cosine] = [Math.sin((step * Math.PI) / 24), Math.cos((step * Math.PI) / 24)];
    const dropM = cosine > 0 ? neck.dropM * cosine ** 1.5 : (0.02 - neck.widenM) * cosine;
    const heightM = base.y + 0.012 - 0.45 * neck.widenM * (cosine > 0 ? 1 - cosine : 1) - dropM;
    return new Vector3((radiusM + neck.widenM) * sine, heightM, centreZ + (radiusM + 0.008) * cosine);
  });
  const left = [...resample(curve.slice(0, 13), NECK_COLUMNS), ...resample(curve.slice(12), NECK_COLUMNS).slice(1)];
  const right = left.slice(1, -1).map((point) => point.clone().setX(-point.x));
  const ring = draft.add([...left, ...right.reverse()]);
  for (const particle of ring) draft.ease(particle, [particle], ON_SHOULDERS_M);
  return ring;
}

function trunk(draft: Draft, block: Block, { lengthShare, flare }: TopDesign, neckM: number): number[][] {
  const armpitM = Math.min(...Array.from(block.sites.l.armpit, (vertex) => block.skinAt(vertex).y));
  const chestM = Math.min(block.heightM('chest'), armpitM - ARMHOLE_BELOW_ARMPIT_M);
  const hemM = clamp(neckM + OVER_CHEST_M - block.finishedM('length', lengthShare), 0.02, chestM - 0.06);
  const levels: Level[] = [block.level(chestM, block.finishedM('chest'))];
  const names = (['waist', 'hip'] as const).filter((at) => block.heightM(at) > hemM - 0.08);
  for (const at of names) {
    const heightM = block.heightM(at) < hemM + 0.015 ? hemM : block.heightM(at);
    if (heightM < levels[levels.length - 1].heightM) levels.push(block.level(heightM, block.finishedM(at)));
  }
  const last = levels[levels.length - 1];
  if (last.heightM > hemM) levels.push({ heightM: hemM, outline: letOut(last.outline, flare * (last.heightM - hemM)) });
  const rows = block.rowsThrough(levels);
  const rings = rows.map(({ outline, heightM }) => draft.add(ringOn(outline, heightM, COLUMNS)));
  (['chest', ...names] as const).forEach((at, level) => {
    if (levels[level]?.easeM !== undefined) draft.mark(at, rings[rows.indexOf(levels[level])]);
  });
  return rings;
}

/** One edge of an armhole, from the shoulder's tip down to the chest. `facing` is 1 in front and -1 behind. */
function armholeEdge(draft: Draft, block: Block, tip: number, base: number, facing: number, gapM: number): number[] {
  const [from, to] = [draft.points[tip], draft.points[base]];
  const bulgeM = block.mannequin.readings.upperArmGirth.lengthM / (2 * Math.PI);
  const curve = Array.from({ length: 17 }, (_, step) => {
    const point = from.clone().lerp(to, (1 - Math.cos((step * Math.PI) / 16)) / 2);
    return point.setZ(point.z + facing * bulgeM * Math.sin((step * Math.PI) / 16));
  });
  const edge = [tip, ...draft.add(resample(curve, ARMHOLE_ROWS).slice(1, -1)), base];
  for (let row = 1; row < ARMHOLE_ROWS; row++) {
    draft.ease(edge[row], [edge[row - 1], edge[row + 1]], lerp(ON_SHOULDERS_M, gapM, Math.min(1, row / 4)));
  }
  return edge;
}

/** The rows of a front or a back above the chest, between four edges. */
function yoke(
  draft: Draft,
  top: number[],
  bottom: number[],
  left: number[],
  right: number[],
  gapM: number,
): number[][] {
  const at = (particle: number): Vector3 => draft.points[particle];
  const last = top.length - 1;
  const rows = [top];
  for (let row = 1; row < ARMHOLE_ROWS; row++) {
    const down = (column: number): Vector3 =>
      at(top[column])
        .clone()
        .lerp(at(bottom[column]), row / ARMHOLE_ROWS);
    const [leftShift, rightShift] = [at(left[row]).clone().sub(down(0)), at(right[row]).clone().sub(down(last))];
    const inner = top
      .slice(1, -1)
      .map((_, step) => down(step + 1).add(leftShift.clone().lerp(rightShift, (step + 1) / last)));
    rows.push([left[row], ...draft.add(inner), right[row]]);
  }
  rows.push(bottom);
  for (let row = 1; row < ARMHOLE_ROWS; row++) {
    for (let column = 1; column < last; column++) {
      // Mostly along the column: cloth hangs taut from the shoulder, but lies slack across the chest.
      const upright = [rows[row - 1][column], rows[row + 1][column]];
      const toward = [...upright, ...upright, ...upright, rows[row][column - 1], rows[row][column + 1]];
      draft.ease(rows[row][column], toward, lerp(ON_SHOULDERS_M, gapM, row / ARMHOLE_ROWS));
    }
  }
  return rows.slice(0, -1);
}

/** `armhole` starts under the arm. Returns the ring round the upper arm. */
function sleeve(draft: Draft, block: Block, design: TopDesign, side: Side, armhole: number[], gapM: number): number[] {
  const { body, readings } = block.mannequin;
  const [axis, sign] = [armDirection(side), SIDE_SIGN[side]];
  const shoulder = jointAt(body, `${side}_shoulder`);
  const alongM = (particle: number): number => draft.points[particle].clone().sub(shoulder).dot(axis);
  const [upperM, tipM] = [alongM(armhole[0]) + 0.015, alongM(armhole[armhole.length / 2])];
  const endM = Math.max(upperM + 0.02, tipM + block.finishedM('sleeve', design.sleeveShare));
  const [upperArmM, forearmM] = [block.finishedM('upperArm'), readings.forearmGirth.lengthM];
  const elbowM = jointAt(body, `${side}_elbow`).sub(shoulder).dot(axis) + 0.04;
  const atElbowM = forearmM + Math.max(0.02, 0.8 * (upperArmM - readings.upperArmGirth.lengthM));
  const wristM = Math.max(elbowM + 0.15, endM);
  const cuffM = (design.cuff?.girthShare ?? 0.9) * forearmM ** 0.7 * 0.25 ** 0.3;
  const placesM = [upperM, elbowM, wristM - 0.1, wristM - 0.055, wristM];
  const girthsM = [upperArmM, atElbowM, lerp(cuffM, atElbowM, 0.6), 1.05 * cuffM, cuffM];

  const under = new Vector3(sign * axis.y, -sign * axis.x, 0);
  const centre = readings.upperArmGirth.sections?.[SIDES.indexOf(side)].centreM ?? shoulder;
  const offAxis = centre.clone().sub(shoulder).projectOnPlane(axis);
  const steps = stepsOver(endM - upperM);
  const rings = Array.from({ length: steps + 1 }, (_, step) => {
    const atM = lerp(upperM, endM, step / steps);
    const radiusM = interpolate(placesM, girthsM, atM) / (2 * armhole.length * Math.sin(Math.PI / armhole.length));
    const middle = shoulder
      .clone()
      .addScaledVector(axis, atM)
      .addScaledVector(offAxis, (wristM - atM) / (wristM - upperM));
    return draft.add(
      armhole.map((_, at) => {
        const turnRad = (2 * Math.PI * at) / armhole.length;
        const point = middle.clone().addScaledVector(under, radiusM * Math.cos(turnRad));
        return point.setZ(point.z + sign * radiusM * Math.sin(turnRad));
      }),
    );
  });
  const rows = [armhole, ...draft.bridge(armhole, rings[0], CAP_ROWS, gapM), ...rings];
  draft.panels.push({
    name: 'sleeve',
    side: sign,
    rows: rows.map((ring) => [...ring, ring[0]]),
    grain: armhole.length / 2,
  });
  draft.hems.push([around(rows, -1), around(rows, -2)]);
  return rings[0];
}

export function draftTop(draft: Draft, block: Block, design: TopDesign): void {
  const neck = neckline(draft, block, design);
  const rings = trunk(draft, block, design, draft.points[neck[NECK_COLUMNS]].y);
  const easeM = block.finishedM('chest') - block.mannequin.readings.chestGirth.lengthM;
  const gapM = clamp(easeM / 10, ON_SHOULDERS_M, 0.02);
  const [left, right] = SIDES.map((side) => {
    const sign = SIDE_SIGN[side];
    const acromion = block
      .skinAt(block.sites[side].acromion)
      .add(new Vector3(sign * gapM, ON_SHOULDERS_M - gapM / 3, 0));
    const [tip] = draft.add([acromion]);
    const atNeck = around(neck, sign * NECK_COLUMNS);
    const seam = [atNeck, ...draft.bridge([atNeck], [tip], SHOULDER_COLUMNS, ON_SHOULDERS_M).flat(), tip];
    const [front, back] = [1, -1].map((facing) =>
      armholeEdge(draft, block, tip, around(rings[0], sign * (QUARTER - facing * UNDERARM)), facing, gapM),
    );
    return { seam: seam.slice(1), front, back };
  });

  const inners = (['front', 'back'] as const).map((name, half) => {
    const [first, second] = half ? [left, right] : [right, left];
    const [neckMiddle, middle] = [half * 2 * NECK_COLUMNS, half * 2 * QUARTER];
    const top = [
      ...first.seam.toReversed(),
      ...arcOf(neck, neckMiddle - NECK_COLUMNS, neckMiddle + NECK_COLUMNS),
      ...second.seam,
    ];
    const bottom = arcOf(rings[0], middle - QUARTER + UNDERARM, middle + QUARTER - UNDERARM);
    const upper = yoke(draft, top, bottom, first[name], second[name], gapM);
    const lower = rings.map((ring) => arcOf(ring, middle - QUARTER, middle + QUARTER));
    draft.panels.push({
      name,
      side: 0,
      rows: [...upper.map((row) => padded(row, UNDERARM, UNDERARM)), ...lower],
      grain: QUARTER,
    });
    return upper[1].slice(SHOULDER_COLUMNS + 1, -SHOULDER_COLUMNS - 1);
  });
  const beside = [...inners[0], left.seam[0], ...inners[1], right.seam[0]];
  draft.top = [neck, arcOf(beside, NECK_COLUMNS - 1, 5 * NECK_COLUMNS - 2)];
  draft.hems.push([around(rings, -1), around(rings, -2)]);

  const upperArms = SIDES.map((side) => {
    const [up, down] = side === 'l' ? [left.front, left.back] : [right.back, right.front];
    const seam = SIDE_SIGN[side] * QUARTER;
    const armhole = [
      ...arcOf(rings[0], seam - UNDERARM + 1, seam).reverse(),
      ...up.toReversed(),
      ...down.slice(1),
      ...arcOf(rings[0], seam + 1, seam + UNDERARM - 1).reverse(),
    ];
    return sleeve(draft, block, design, side, armhole, 0.6 * gapM);
  });
  draft.mark('upperArm', ...upperArms);
}
