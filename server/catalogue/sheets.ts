// A CSV file or an Excel workbook, as rows of text.
import { InputError } from '../../models/input-error.ts';
import { readLimited } from '../formats/read-limited.ts';
import { LARGEST_TABLE_BYTES, parseTable, type Row } from '../formats/table.ts';

export interface Sheet {
  /** Empty for CSV. */
  name: string;
  /** Without the empty ones. */
  rows: Row[];
}

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const ZIP_MARK = '504b0304';
/** Excel 97, and any workbook with a password. */
const COMPOUND_FILE_MARK = 'd0cf11e0';

export const readUpload = async (path: string, largestBytes = LARGEST_TABLE_BYTES): Promise<Upload> => ({
  name: path,
  bytes: await readLimited(path, largestBytes),
});

/** As a spreadsheet names it: column 27 of line 3 is AB3. */
export function cellAddress(line: number, column: number): string {
  const letters = (index: number): string =>
    (index < 26 ? '' : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
  return letters(column) + line;
}

export const isTotal = ({ cells }: Row): boolean => /^(grand |sub)?totals?:?$|^合计/i.test(cells.find(Boolean) ?? '');

/** `scoreRow` counts the cells of a row that make sense, which tells a CSV file's separator. */
export async function parseSheets({ name, bytes }: Upload, scoreRow: (cells: string[]) => number): Promise<Sheet[]> {
  const mark = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (mark === COMPOUND_FILE_MARK)
    throw new InputError(
      `${name} is an old or password-protected workbook. Save it as .xlsx or CSV, with no password.`,
    );
  if (mark === ZIP_MARK) return (await import('./workbook.ts')).parseWorkbook({ name, bytes });
  const { above, header, rows } = parseTable(bytes, name, (cells) =>
    scoreRow(cells.filter((cell) => !/[;\t|]/.test(cell))),
  );
  const all = [...above, header, ...rows].filter(({ cells }) => !/^(sep=|# )/.test(cells[0]));
  const garbled = all.find(({ cells }) => cells.some((cell) => cell.includes('\ufffd')));
  if (garbled)
    throw new InputError(`${name}, line ${garbled.line}: this is not UTF-8. Save it as “CSV UTF-8” or .xlsx.`);
  return [{ name: '', rows: all }];
}
