// A top spans the chest and rounds it. Cut straight from the skin, it would look painted on.
import { type Body, jointAt, type Rig, segmentsOf } from '../body/body.ts';
import { SEGMENTS } from '../body/skeleton.ts';
import { indicesWhere } from '../math/mesh.ts';
import { clamp, lerp, smoothstep } from '../math/scalar.ts';

const CELL_M = 0.01;
const COLUMNS = 81;
const MIDDLE = (COLUMNS - 1) / 2;
const BLURRING_PASSES = 12;

/** Raises a row of depths to the string that would be stretched over them. Beyond its ends it runs level. Returns half its width. */
function spanRow(rowM: Float32Array): number {
  const known = indicesWhere(COLUMNS, (column) => rowM[column] > -Infinity);
  for (const left of known) {
    for (const right of known) {
      for (let at = left + 1; at < right; at++)
        rowM[at] = Math.max(rowM[at], lerp(rowM[left], rowM[right], (at - left) / (right - left)));
    }
  }
  const [first, last] = [known[0] ?? 0, known.at(-1) ?? 0];
  rowM.fill(rowM[first], 0, first).fill(rowM[last], last);
  return (last - first) / 2;
}

function blur(rowsM: Float32Array[]): Float32Array[] {
  const across = rowsM.map((row) =>
    row.map((depthM, at) => (2 * depthM + (row[at - 1] ?? depthM) + (row[at + 1] ?? depthM)) / 4),
  );
  return across.map((row, at) =>
    row.map((depthM, column) => (2 * depthM + (across[at - 1] ?? row)[column] + (across[at + 1] ?? row)[column]) / 4),
  );
}

/** Brings the front of a top to a smooth sheet, as far as each vertex's `freedom` allows. */
export function spanChest(body: Body, positionsM: Float32Array, rig: Rig, freedom: Float32Array): void {
  const segments = segmentsOf(rig);
  const [lowM, highM, spineZ] = [jointAt(body, 'vl3').y, jointAt(body, 'l_shoulder').y, jointAt(body, 'vt6').z];
  const front = indicesWhere(segments.length, (vertex) => {
    const [heightM, depthM] = [positionsM[3 * vertex + 1], positionsM[3 * vertex + 2]];
    return /chest|abdomen/.test(SEGMENTS[segments[vertex]]) && heightM > lowM && heightM < highM && depthM > spineZ;
  });
  const placeOf = (vertex: number): number[] => [
    clamp(MIDDLE + positionsM[3 * vertex] / CELL_M, 0, COLUMNS - 2),
    (positionsM[3 * vertex + 1] - lowM) / CELL_M,
  ];
  let rowsM: Float32Array[] = Array.from({ length: Math.ceil((highM - lowM) / CELL_M) + 1 }, () =>
    new Float32Array(COLUMNS).fill(-Infinity),
  );
  for (const vertex of front) {
    const [column, row] = placeOf(vertex).map(Math.round);
    for (const rowM of rowsM.slice(Math.max(0, row - 2), row + 3))
      rowM[column] = Math.max(rowM[column], positionsM[3 * vertex + 2]);
  }
  const halfWidths = rowsM.map(spanRow);
  for (let pass = 0; pass < BLURRING_PASSES; pass++) rowsM = blur(rowsM);
  for (const vertex of front) {
    const [x, y] = placeOf(vertex);
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const [belowM, aboveM] = [row, row + 1].map((at) => lerp(rowsM[at][column], rowsM[at][column + 1], x - column));
    const sheetM = lerp(belowM, aboveM, y - row);
    if (!Number.isFinite(sheetM)) continue;
    const share =
      freedom[vertex] *
      smoothstep(0.085, 0.05, sheetM - positionsM[3 * vertex + 2]) *
      smoothstep(1.05, 0.8, Math.abs(x - MIDDLE) / halfWidths[row]) *
      smoothstep(0.3, 0.5, y / rowsM.length) *
      smoothstep(0.95, 0.72, y / rowsM.length);
    positionsM[3 * vertex + 2] = lerp(positionsM[3 * vertex + 2], sheetM, share);
  }
}
