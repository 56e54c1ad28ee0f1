// CSV as people save it: any usual separator, title and comment rows, empty rows, and UTF-8 or UTF-16.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { InputError } from '../../models/input-error.ts';
import { readLimited } from './read-limited.ts';

export interface Row {
  /** Where the row starts in the file, counted from 1. */
  line: number;
  /** Trimmed. */
  cells: string[];
}

export interface Table {
  /** Titles and notes. */
  above: Row[];
  header: Row;
  /** Without empty rows, comments and repeats of the header. */
  rows: Row[];
}

export const LARGEST_TABLE_BYTES = 32 * 2 ** 20;
const SEPARATORS = [';', '\t', ',', '|'];
const ROWS_SEARCHED = 60;
/** A spreadsheet may save all of its 1,048,576 rows, though most are empty. */
const MOST_ROWS = 1_100_000;
const MOST_CELLS = 8_000_000;

/** Counted before parsing, since a row or a cell takes far more memory than its one byte. */
function checkCounts(text: string, what: string): void {
  const hasMore = (mark: string, most: number): boolean => {
    let count = 0;
    for (let at = text.indexOf(mark); at >= 0 && count <= most; at = text.indexOf(mark, at + 1)) count++;
    return count > most;
  };
  if (hasMore('\n', MOST_ROWS)) throw new InputError(`${what} has more than ${MOST_ROWS} rows.`);
  if (SEPARATORS.some((separator) => hasMore(separator, MOST_CELLS)))
    throw new InputError(`${what} has more than ${MOST_CELLS} cells.`);
}

function splitRows(text: string, delimiter: string, preview = 0): (Row & { isUnclosed: boolean })[] {
  const rows: ReturnType<typeof splitRows> = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    step({ data, errors }) {
      // A space after the separator hides the quotes from the parser.
      const cells = data.map((cell) => cell.trim().replace(/^"([^"]*)"$/, '$1'));
      if (cells.some(Boolean))
        rows.push({ line, cells, isUnclosed: errors.some(({ code }) => code === 'MissingQuotes') });
      line += data.join('').split('\n').length;
    },
  });
  return rows;
}

const filledCount = (cells: string[]): number => cells.filter(Boolean).length;
const isComment = ({ cells }: Row): boolean => cells[0].startsWith('#') && filledCount(cells) === 1;

/**
 * The header is the first row, under any separator, that scores highest. `scoreHeader` should count the column names
 * that the caller knows; by default it counts filled cells. `what` names the file for the user.
 */
export function parseTable(
  content: Uint8Array | string,
  what: string,
  scoreHeader: (cells: string[]) => number = filledCount,
): Table {
  if (content.length > LARGEST_TABLE_BYTES)
    throw new InputError(`${what} is larger than ${LARGEST_TABLE_BYTES / 2 ** 20} MB.`);
  const text = (typeof content === 'string' ? content : legacyHookDecode(content, 'utf-8')).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new InputError(`${what} is not text. Save it as CSV in UTF-8.`);
  checkCounts(text, what);
  let found = { score: 0, separator: ',', line: 0 };
  for (const separator of SEPARATORS) {
    for (const { cells, line } of splitRows(text, separator, ROWS_SEARCHED)) {
      // Among equals, the separator that parts the most cells is the real one.
      const score = cells[0].startsWith('sep=') ? 0 : scoreHeader(cells) * (1 + 1e-6 * Number(cells.length > 1));
      if (score > found.score) found = { score, separator, line };
    }
  }
  const all = splitRows(text, found.separator);
  const unclosed = all.find((row) => row.isUnclosed);
  if (unclosed) throw new InputError(`${what}, line ${unclosed.line}: a quotation mark is never closed.`);
  const rows = all.map(({ line, cells }): Row => ({ line, cells }));
  const header = rows.find((row) => row.line === found.line);
  if (!header) throw new InputError(all.length ? `${what} has no header row with known columns.` : `${what} is empty.`);
  const headerText = header.cells.join();
  return {
    above: rows.filter((row) => row.line < header.line),
    header,
    rows: rows.filter((row) => row.line > header.line && !isComment(row) && row.cells.join() !== headerText),
  };
}

export const readTable = async (path: string, scoreHeader?: (cells: string[]) => number): Promise<Table> =>
  parseTable(await readLimited(path, LARGEST_TABLE_BYTES), path, scoreHeader);
