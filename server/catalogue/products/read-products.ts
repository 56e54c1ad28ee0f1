// Finds the list of products or of stock on a sheet, and gives its rows as entries.
import type { Row } from '../../formats/table.ts';
import type { RowFault } from '../../web/shop-messages.ts';
import { namesDimension } from '../charts/headings.ts';
import { isTotal } from '../sheets.ts';
import { bare, columnsIn, type Entry, type Field, fieldNamed, type Reading, type ReadRow, textOf } from './columns.ts';
import { type Grid, gridOf, readGrid } from './stock-grid.ts';
import { styleNamed } from './values.ts';
import { isWooCommerce, readWooCommerce } from './woocommerce.ts';

export interface ProductSheet extends Omit<Reading, 'usedColumns'> {
  fields: Set<Field>;
  /** Headings that are not read. */
  ignored: string[];
  /** With any of these, the entries cannot be trusted. */
  faults: Omit<RowFault, 'file'>[];
}

interface Header extends Row {
  columns: Map<Field, number>;
  grid?: Grid;
  /** A grid's sizes may have a row of their own. */
  lastLine: number;
}

const ROWS_SEARCHED = 60;

/** A chart may name a product too, but it has no codes, prices or colours. */
function listsProducts(columns: Map<Field, number>): boolean {
  const has = (...some: Field[]): boolean => some.some((field) => columns.has(field));
  if (has('sku', 'barcode') && columns.size > 1) return true;
  const isDescribed = has('colour', 'price', 'stock', 'picture', 'mesh') || (has('style', 'chart') && !has('size'));
  return has('id', 'name') && isDescribed;
}

/** "Sleeve" names a row of a chart, and "Long sleeve tee" a product. */
const isChartRow = ({ cells }: Row): boolean => cells.some((text) => namesDimension(text) && !styleNamed(text));

function gridHeader(row: Row, below: Row[]): Header | undefined {
  const lower = below[0] && gridOf(below[0]);
  const isStacked = lower && lower.size === below[0].cells.filter(Boolean).length;
  const grid = gridOf(row) ?? (isStacked ? lower : undefined);
  if (!grid) return undefined;
  const columns = columnsIn(row.cells.map((heading, column) => (grid.has(column) ? '' : heading)));
  const isPlainList = listsProducts(columns);
  // Beside a grid, a code stands for several sizes and a count is their total.
  const code = columns.get('sku');
  for (const field of ['sku', 'barcode', 'stock'] as const) columns.delete(field);
  if (code !== undefined && !columns.has('id') && !columns.has('name')) columns.set('id', code);
  if (columns.has('size') || !(columns.has('id') || columns.has('name'))) return undefined;
  if (!isPlainList && below.some(isChartRow)) return undefined;
  return { ...row, columns, grid, lastLine: grid === lower ? below[0].line : row.line };
}

function findHeader(rows: Row[]): Header | undefined {
  const top = rows.slice(0, ROWS_SEARCHED);
  for (const [at, row] of top.entries()) {
    const columns = columnsIn(row.cells);
    const header =
      gridHeader(row, top.slice(at + 1)) ?? (listsProducts(columns) && { ...row, columns, lastLine: row.line });
    if (header) return header;
  }
  return undefined;
}

/** Web shops give colour and size as options, each in two columns: "Option1 Name" and "Option1 Value". */
function optionColumns({ cells }: Row): { name: number; value: number }[] {
  const headings = cells.map(bare);
  return headings.flatMap((heading, name) => {
    const [, option] = heading.match(/^((?:option|attribute)\d+)name$/) ?? [];
    return option ? [{ name, value: headings.findIndex((other) => other.replace(/s$/, '') === `${option}value`) }] : [];
  });
}

function readRows(header: Header, rows: Row[]): ReadRow[] {
  const [columns, options] = [[...header.columns], optionColumns(header)];
  let optionFields: (Field | undefined)[] = [];
  return rows.flatMap((row) => {
    const { line, cells } = row;
    const entry: Entry = { line };
    for (const [field, column] of columns) {
      const text = textOf(cells[column]);
      if (text) entry[field] = text;
    }
    // Shopify names a product's options in its first row only.
    if (options.some(({ name }) => cells[name]))
      optionFields = options.map(({ name }) => fieldNamed(cells[name] ?? ''));
    optionFields.forEach((field, index) => {
      const text = textOf(cells[options[index].value]);
      if (text && (field === 'size' || field === 'colour')) entry[field] = text;
    });
    const said = Object.keys(entry).filter((key) => key !== 'line');
    const isUnits = said.every((field) => field === 'price' || field === 'stock') && !/\d/.test(cells.join());
    // Such as an unlabelled total, or Shopify's row for a further photograph.
    const isAside = said.length === 0 || (options.length > 0 && said.join() === 'id');
    const isNote = Boolean(cells[0]) && cells.filter(Boolean).length === 1;
    return isUnits || isAside || isNote || isTotal(row) ? [] : [{ entry, cells }];
  });
}

/** "Stock (London)" beside "Stock (Leeds)", or a price in two currencies. */
function rivalColumns({ cells: headings, columns, line }: Header, rows: Row[]): ProductSheet['faults'] {
  return (['stock', 'price'] as const).flatMap((field) => {
    const own = columns.get(field);
    if (own === undefined) return [];
    const rival = headings.find(
      (heading, column) =>
        column !== own &&
        fieldNamed(heading) &&
        bare(heading) === bare(headings[own]) &&
        rows.some(({ cells }) => cells[column] && cells[column] !== cells[own]),
    );
    return rival ? [{ line, message: `Both “${headings[own]}” and “${rival}” could be the ${field}. Keep one.` }] : [];
  });
}

/** Undefined if the rows are no list of products. */
export function productSheetOf(all: Row[]): ProductSheet | undefined {
  const header = findHeader(all);
  if (!header) return undefined;
  const { cells: headings, columns, grid } = header;
  const [first] = columns.values();
  const below = all.filter(({ line }) => line > header.lastLine);
  const isRepeat = ({ cells }: Row): boolean => cells[first] === headings[first];
  const rows = below.filter((row) => !isRepeat(row));
  const width = Math.max(headings.length, ...[...(grid?.keys() ?? [])].map((column) => column + 1));
  const faultsOf = (faulty: Row[], message: string) => faulty.map(({ line }) => ({ line, message }));
  const faults = [
    ...rivalColumns(header, rows),
    ...faultsOf(
      below.filter((row) => isRepeat(row) && headings.some((heading, column) => heading !== (row.cells[column] ?? ''))),
      'The headings change here. Give each table a sheet or a file of its own.',
    ),
    ...faultsOf(
      rows.filter(({ cells }) => cells.slice(width).some(Boolean)),
      'This row has more cells than there are headings. Is a comma unquoted?',
    ),
  ];

  const read = readRows(header, rows);
  let reading: Reading = { entries: read.map(({ entry }) => entry), usedColumns: [], notes: [] };
  if (grid) reading = readGrid(grid, read);
  else if (isWooCommerce(headings, read)) reading = readWooCommerce(headings, read);
  const used = new Set([
    ...columns.values(),
    ...optionColumns(header).flatMap(({ name, value }) => [name, value]),
    ...reading.usedColumns,
  ]);
  return {
    fields: new Set([...columns.keys(), ...(grid ? (['stock'] as const) : [])]),
    entries: reading.entries,
    notes: reading.notes,
    ignored: headings.filter((heading, column) => heading && !used.has(column)),
    faults,
  };
}
