// A sheet with a row for each colour and a column for each size, whose cells count the stock.
import type { Row } from '../../formats/table.ts';
import { isLetteredSize } from '../charts/size-names.ts';
import { type Reading, type ReadRow, textOf } from './columns.ts';

/** The size that each of the grid's columns counts. */
export type Grid = Map<number, string>;

const AROUND_SIZE = /\b(sizes?|(in )?stock|qty|quantity)\b|库存|[()[\]:_]/gi;
/** The likes of "12", "UK 8", "32/34" and "W32 L34". */
const NUMBERED_SIZE = /^(uk|us|eu|w)? ?\d{1,3}( ?[-/xl] ?\d{1,3}| ?[srl])?$|^one ?size$/i;

function sizeNamed(heading: string): string | undefined {
  const bareSize = heading.replaceAll('_', ' ').replace(AROUND_SIZE, '').trim();
  return [heading, bareSize].find((size) => isLetteredSize(size) || NUMBERED_SIZE.test(size));
}

/** Undefined unless several headings are sizes. */
export function gridOf({ cells }: Row): Grid | undefined {
  const sizes = cells.map(sizeNamed);
  const grid: Grid = new Map(sizes.flatMap((size, column) => (size ? [[column, size]] : [])));
  return grid.size > 1 ? grid : undefined;
}

/** An empty cell is a size that the product does not come in, or that was not counted this time. */
export function readGrid(grid: Grid, rows: ReadRow[]): Reading {
  const entries = rows.flatMap(({ entry, cells }) => {
    const counted = [...grid].flatMap(([column, size]) => {
      const stock = textOf(cells[column]);
      return stock ? [{ ...entry, size, stock }] : [];
    });
    return counted.length > 0 ? counted : [entry];
  });
  const notes = [`The columns ${[...grid.values()].join(', ')} are read as the stock of each size.`];
  return { entries, usedColumns: [...grid.keys()], notes };
}
