// Finds the tables on a sheet, whichever way they run, and gives each as headed series of cells, one cell a size.
import type { Row } from '../../formats/table.ts';
import { cellAddress } from '../sheets.ts';
import { figureIn } from './figures.ts';
import { dimensionNamed, isQualifier, isSizeHeading, namesDimension, plain } from './headings.ts';
import { sideBySide, withoutAsides } from './tidy.ts';

export interface Cell {
  text: string;
  address: string;
}

export interface Series {
  /** Merged and stacked headings, joined. */
  heading: Cell;
  cells: Cell[];
}

export interface Block {
  title: string;
  series: Series[];
}

export interface Layout {
  blocks: Block[];
  /** Lines of prose, which may name the unit for the whole sheet. */
  notes: string[];
}

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
const isFigure = (text: string): boolean => figureIn(text) !== undefined;
const hasFigure = ({ cells }: Row): boolean => cells.some(isFigure);
const cellAt = (row: Row, column: number): Cell => ({
  text: row.cells[column] ?? '',
  address: cellAddress(row.line, column),
});
const columnsOf = (rows: Row[]): number[] =>
  Array.from({ length: Math.max(0, ...rows.map(({ cells }) => cells.length)) }, (_, column) => column).filter(
    (column) => rows.some(({ cells }) => cells[column]),
  );

/** A spreadsheet keeps a merged cell's text in its first place only. `stacks` has each series' headings, outermost first. */
function spreadMerged(stacks: Cell[][]): Cell[] {
  let previous: Cell[] = [];
  return stacks.map((stack) => {
    const own = stack.findIndex(({ text }) => text);
    const inherits = own < 0 ? stack.length : own;
    previous = stack.map((cell, level) => (level < inherits ? { ...cell, text: previous[level]?.text ?? '' } : cell));
    const words = previous.map(({ text }) => text).filter(Boolean);
    return { text: words.join(' | '), address: stack[Math.max(0, own)].address };
  });
}

/** Parts the rows into runs of data, each with the header and the title that stand over it. */
function runsOf(rows: Row[], isData: (row: Row) => boolean) {
  const runs: { title: string; header: Row[]; data: Row[] }[] = [];
  let [titles, header]: [string[], Row[]] = [[], []];
  for (const row of rows) {
    const last = runs.at(-1);
    if (isData(row)) {
      if (last && header.length + titles.length === 0) last.data.push(row);
      else runs.push({ title: titles.join(' | '), header: header.length ? header : (last?.header ?? []), data: [row] });
      [titles, header] = [[], []];
    } else if (filled(row).length === 1) titles.push(filled(row)[0]);
    else header.push(row);
  }
  return runs;
}

/** Rows that stand over the header and are no part of it, such as "Exported by, on", belong to the title. */
const titleWith = (title: string, rows: Row[]): string => [title, ...rows.flatMap(filled)].filter(Boolean).join(' | ');

function sizesInRows(rows: Row[]): Block[] {
  const start = rows.findIndex((row) => filled(row).length > 1 && row.cells.some(namesDimension));
  const isData = (row: Row): boolean =>
    row.line > (rows[start]?.line ?? 0) &&
    filled(row).length > 1 &&
    (hasFigure(row) || !row.cells.some((text) => namesDimension(text) || isQualifier(text)));
  return runsOf(rows, isData).map(({ title, header, data }) => {
    const main = header.findLastIndex((row) => row.cells.some(namesDimension));
    const isHeading = (row: Row, index: number): boolean =>
      index >= main || filled(row).every((text) => isQualifier(text) || isSizeHeading(text));
    const levels = header.filter(isHeading);
    const columns = levels.length ? columnsOf([...levels, ...data]) : [];
    const headings = spreadMerged(columns.map((column) => levels.map((row) => cellAt(row, column))));
    return {
      title: titleWith(
        title,
        header.filter((row) => !levels.includes(row)),
      ),
      series: columns.map((column, index) => ({
        heading: headings[index],
        cells: data.map((row) => cellAt(row, column)),
      })),
    };
  });
}

function sizesInColumns(rows: Row[]): Block[] {
  const measured = rows.filter((row) => hasFigure(row) && row.cells.some(namesDimension));
  const firstSize = Math.min(...measured.map(({ cells }) => cells.findIndex(isFigure)));
  const lastSize = Math.max(...measured.map(({ cells }) => cells.findLastIndex(isFigure)));
  // Outermost first. A sheet that runs from right to left has them after the figures.
  const headingColumns = columnsOf(rows).filter((column) => (firstSize > 0 ? column < firstSize : column > lastSize));
  if (firstSize === 0) headingColumns.reverse();
  const leading = (row: Row): string[] => headingColumns.map((column) => row.cells[column]).filter(Boolean);
  const isData = (row: Row): boolean => {
    if (!row.cells.slice(firstSize).some(isFigure) || row === rows.find((each) => filled(each).length > 1))
      return false;
    // Under a merged heading there is a unit or nothing. With nothing, numbers that follow no measurement are sizes.
    if (leading(row).length === 0) return rows.some((above) => above.line === row.line - 1 && measured.includes(above));
    return leading(row).some((text) => dimensionNamed(text) || (isQualifier(text) && !isSizeHeading(text)));
  };
  return runsOf(rows, isData).map(({ title, header, data }) => {
    const columns = columnsOf(data).filter(
      (column) => !headingColumns.includes(column) && data.some(({ cells }) => /\p{N}/u.test(cells[column] ?? '')),
    );
    const labels = header.filter(({ cells }) => columns.every((column) => cells[column]));
    const stackOf = (row: Row): Cell[] =>
      (headingColumns.length > 0 ? headingColumns : [0]).map((column) => cellAt(row, column));
    const headings = [...labels.flatMap((row) => spreadMerged([stackOf(row)])), ...spreadMerged(data.map(stackOf))];
    return {
      title: titleWith(
        title,
        header.filter((row) => !labels.includes(row)),
      ),
      series: [...labels, ...data].map((row, index) => ({
        heading: headings[index],
        cells: columns.map((column) => cellAt(row, column)),
      })),
    };
  });
}

/** Turns a list of "size, measurement, value" into a table with the measurements across. */
function pivoted(rows: Row[]): Block[] | undefined {
  const start = rows.findIndex(({ cells }) =>
    cells.some((text) => /^(measure(ment)?|dimension|point of measure|pom)$/.test(plain(text))),
  );
  const header = rows[start];
  const sizeColumn = header?.cells.findIndex(isSizeHeading) ?? -1;
  const data = rows.slice(start + 1).filter(hasFigure);
  const valueColumns = columnsOf(data).filter((column) =>
    /^(value|range|min|max|from|to|cm|mm|in)/.test(plain(header?.cells[column] ?? '')),
  );
  if (sizeColumn < 0 || valueColumns.length === 0) return undefined;
  const nameOf = ({ cells }: Row): string =>
    cells.filter((text, column) => column !== sizeColumn && !valueColumns.includes(column) && text).join(' | ');
  const labels = [...new Map(data.map((row) => [row.cells[sizeColumn], cellAt(row, sizeColumn)])).values()];
  const series = [...new Set(data.map(nameOf))].flatMap((name) => {
    const named = data.filter((row) => nameOf(row) === name);
    return valueColumns.map((column) => ({
      heading: { text: `${name} | ${header.cells[column]}`, address: cellAt(named[0], column).address },
      cells: labels.map((label) => {
        const row = named.find(({ cells }) => cells[sizeColumn] === label.text);
        return row ? cellAt(row, column) : { ...label, text: '' };
      }),
    }));
  });
  return [
    {
      title: titleWith('', rows.slice(0, start)),
      series: [{ heading: cellAt(header, sizeColumn), cells: labels }, ...series],
    },
  ];
}

function blocksOf(rows: Row[]): Block[] {
  const headed = rows.filter((row) => filled(row).length > 1 && row.cells.some(namesDimension));
  const count = (some: Row[]): number => some.flatMap(({ cells }) => cells.filter(namesDimension)).length;
  const isAcross = count(headed.filter(hasFigure)) > count(headed.filter((row) => !hasFigure(row)));
  return pivoted(rows) ?? (isAcross ? sizesInColumns(rows) : sizesInRows(rows));
}

export function layoutOf(sheet: Row[]): Layout {
  const rows = withoutAsides(sheet);
  return {
    blocks: sideBySide(rows).flatMap(blocksOf),
    notes: rows.map(filled).flatMap((cells) => (cells.length === 1 ? cells : [])),
  };
}
