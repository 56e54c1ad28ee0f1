// Clears a sheet of what stands beside its tables. Cells are emptied and not moved, so that each keeps its address.
import type { Row } from '../../formats/table.ts';
import { isSizeHeading, namesDimension, plain } from './headings.ts';

const keepColumns = (rows: Row[], isKept: (column: number) => boolean): Row[] =>
  rows
    .map(({ line, cells }) => ({ line, cells: cells.map((text, column) => (isKept(column) ? text : '')) }))
    .filter(({ cells }) => cells.some(Boolean));

const columnsWith = (rows: Row[], isWanted: (text: string) => boolean): Set<number> =>
  new Set(rows.flatMap(({ cells }) => cells.flatMap((text, column) => (text && isWanted(text) ? column : []))));

/** "Chest | Measure round the fullest part" is no heading, and "Our model is 175 cm" says nothing of the table's unit. */
function isAside({ cells }: Row): boolean {
  const [first = '', second, third] = cells.filter(Boolean);
  if (!second) return /\bmodel (is|wears|height)\b/.test(plain(first));
  return (
    !third &&
    namesDimension(first) &&
    !/\d/.test(second) &&
    /^(measure|wrap|place|keep|stand|hold|around|from|with|take) \S+ \S+/.test(plain(second))
  );
}

/** Without advice on measuring, and without the tolerances that a factory's sheet has beside its sizes. */
export function withoutAsides(sheet: Row[]): Row[] {
  const rows = sheet.filter((row) => !isAside(row));
  const isTolerance = (text: string): boolean => /^(tol(erance)?|grad(e|ing))\b|^(±|\+\/?-)\W*$/.test(plain(text));
  const [tolerances, measured] = [columnsWith(rows, isTolerance), columnsWith(rows, namesDimension)];
  // Among the measurements' names, it heads a row.
  return keepColumns(rows, (column) => !tolerances.has(column) || measured.has(column));
}

/** Tables that stand side by side, such as men's and women's, each have sizes of their own. */
export function sideBySide(rows: Row[]): Row[][] {
  const [used, measured] = [columnsWith(rows, Boolean), [...columnsWith(rows, namesDimension)]];
  const resumed = rows.flatMap(({ cells }) => {
    const [first, ...later] = cells.flatMap((text, column) => (isSizeHeading(text) ? column : []));
    return later.filter((column) => cells[column] === cells[first] || !used.has(column - 1));
  });
  const isMeasured = (from: number, to: number): boolean => measured.some((column) => column >= from && column < to);
  const starts = [0];
  for (const start of [...new Set(resumed)].sort((a, b) => a - b))
    if (isMeasured(starts[starts.length - 1], start) && isMeasured(start, Infinity)) starts.push(start);
  return starts.map((start, at) =>
    keepColumns(rows, (column) => column >= start && column < (starts[at + 1] ?? Infinity)),
  );
}
