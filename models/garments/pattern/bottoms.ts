// Skirts and trousers: a tube from the waist over the hips, and then a flare or two legs.
import { Vector3 } from 'three';
import { jointAt, segmentsOf } from '../../body/body.ts';
import { SEGMENTS } from '../../body/skeleton.ts';
import { clamp } from '../../math/scalar.ts';
import type { Block, Level } from './block.ts';
import type { SkirtDesign, TrousersDesign } from './designs.ts';
import { arcOf, type Draft, padded } from './draft.ts';
import { around, girthOf, letOut, resample, ringOn, withGirth } from './outline.ts';

const SKIRT_COLUMNS = 64;
const SEAT_COLUMNS = 48;
const CROTCH_COLUMNS = 12;
const LEG_COLUMNS = SEAT_COLUMNS / 2 + CROTCH_COLUMNS;
const FORK_ROWS = 4;
/** Heights about the body's crotch: where the legs part, the seam under it, and the first ring round one thigh. */
const FORK_M = { parting: 0.06, seam: -0.012, thigh: -0.04 };

/** Rings from the waist over the hips, and on through the levels that `below` gives. */
function seat(
  draft: Draft,
  block: Block,
  columns: number,
  lowestHipM: number,
  below: (hip: Level) => Level[],
): number[][] {
  const waist = block.level(block.heightM('waist'), block.finishedM('waist'));
  const hip = block.level(Math.max(block.heightM('hip'), lowestHipM), block.finishedM('hip'));
  const rows = block.rowsThrough([waist, hip, ...below(hip).filter(({ heightM }) => heightM < hip.heightM - 0.012)]);
  const rings = rows.map(({ outline, heightM }) => draft.add(ringOn(outline, heightM, columns)));
  draft.mark('waist', rings[0]);
  draft.mark('hip', rings[rows.indexOf(hip)]);
  draft.top = [rings[0], rings[1]];
  return rings;
}

export function draftSkirt(draft: Draft, block: Block, { lengthShare, flare }: SkirtDesign): void {
  const hemM = Math.max(0.02, block.heightM('waist') + 0.01 - block.finishedM('length', lengthShare));
  const rings = seat(draft, block, SKIRT_COLUMNS, 0, (hip) => [
    { heightM: hemM, outline: letOut(hip.outline, flare * (hip.heightM - hemM)) },
  ]);
  const quarter = SKIRT_COLUMNS / 4;
  for (const [half, name] of (['front', 'back'] as const).entries()) {
    const rows = rings.map((ring) => arcOf(ring, (2 * half - 1) * quarter, (2 * half + 1) * quarter));
    draft.panels.push({ name, side: 0, rows, grain: quarter });
  }
  draft.hems.push([around(rings, -1), around(rings, -2)]);
}

function leftLegEdges({ mannequin: { rig }, sites }: Block): Uint32Array {
  const segments = segmentsOf(rig);
  const isLeg = SEGMENTS.map((segment) => /l_(thigh|calf)/.test(segment));
  const pairs = Array.from(sites.l.thighEdges);
  rig.triangles.forEach((from, at) => {
    const to = rig.triangles[at % 3 === 2 ? at - 2 : at + 1];
    if (from < to && isLeg[segments[from]] && isLeg[segments[to]]) pairs.push(from, to);
  });
  return Uint32Array.from(pairs);
}

/** The left leg's rings, each from the inseam toward the front. */
function leftLeg(block: Block, { kneeShare, hemShare }: TrousersDesign, crotchM: number): Vector3[][] {
  const edges = leftLegEdges(block);
  const thighM = block.finishedM('thigh');
  const thigh = block.level(crotchM + FORK_M.thigh, thighM, edges);
  const [kneeM, ankleM] = ['l_knee', 'l_ankle'].map((name) => jointAt(block.mannequin.body, name).y);
  // Calves and ankles grow more slowly than thighs do.
  const legM = thighM ** 0.75 * 0.65 ** 0.25;
  const eased = (heightM: number, girthM: number): Level =>
    block.level(heightM, Math.max(girthM, girthOf(block.outlineAt(heightM, edges)) + 0.6 * (thigh.easeM ?? 0)), edges);
  const shin = eased(ankleM + 0.08, hemShare * legM * 1.02);
  const levels = [thigh, eased(kneeM, kneeShare * legM), shin];
  const hemM = clamp(crotchM - block.finishedM('inseam'), -0.1, thigh.heightM - 0.03);
  const hem =
    hemM < shin.heightM ? { heightM: hemM, outline: withGirth(shin.outline, hemShare * legM) } : eased(hemM, 0);
  const rows = block.rowsThrough([...levels.filter((level) => level.heightM > hemM + 0.015), hem], edges);
  return rows.map(({ outline, heightM }) => ringOn(outline, heightM, LEG_COLUMNS, 0.75));
}

export function draftTrousers(draft: Draft, block: Block, design: TrousersDesign): void {
  const crotchM = block.mannequin.readings.inseam.lengthM;
  const partingM = crotchM + FORK_M.parting;
  const rings = seat(draft, block, SEAT_COLUMNS, partingM, (hip) => [
    block.level(partingM, girthOf(block.outlineAt(partingM)) + (hip.easeM ?? 0)),
  ]);
  const [parting, half] = [around(rings, -1), SEAT_COLUMNS / 2];
  const [front, back] = [draft.points[parting[0]], draft.points[parting[half]]];
  const curve = Array.from({ length: 25 }, (_, step) => {
    const point = front.clone().lerp(back, (1 - Math.cos((step * Math.PI) / 24)) / 2);
    return point.setY(point.y + (crotchM + FORK_M.seam - point.y) * Math.sin((step * Math.PI) / 24));
  });
  const crotch = draft.add(resample(curve, CROTCH_COLUMNS).slice(1, -1));
  const middle = CROTCH_COLUMNS / 2 - 1;
  const leg = leftLeg(block, design, crotchM);

  const thighs = [1, -1].map((side) => {
    // Each ring runs from the inseam over the front to the back, so the right leg's rows are turned round below.
    const outer = (ring: number[]): number[] =>
      Array.from({ length: half + 1 }, (_, step) => around(ring, side * step));
    const fork = [...crotch.slice(0, middle + 1).reverse(), ...outer(parting), ...crotch.slice(middle + 1).reverse()];
    const tube = leg.map((ring) => draft.add(ring.map(({ x, y, z }) => new Vector3(side * x, y, z))));
    const lower = [fork, ...draft.bridge(fork, tube[0], FORK_ROWS, 0.004), ...tube].map((ring) => [...ring, ring[0]]);
    const rows = [...rings.slice(0, -1).map((ring) => padded(outer(ring), middle + 1, middle + 1)), ...lower];
    for (const [name, first] of [
      ['front', 0],
      ['back', LEG_COLUMNS / 2],
    ] as const) {
      const cut = rows.map((row) => row.slice(first, first + LEG_COLUMNS / 2 + 1));
      const grain = (name === 'front') === side > 0 ? LEG_COLUMNS / 2 : 0;
      draft.panels.push({ name, side, rows: side > 0 ? cut : cut.map((row) => row.toReversed()), grain });
    }
    const [rim, inner] = [-1, -2].map((row) => (side > 0 ? around(tube, row) : around(tube, row).toReversed()));
    draft.hems.push([rim, inner]);
    return tube[0];
  });
  draft.mark('thigh', ...thighs);
}
