import type { Response } from 'express';
import Papa from 'papaparse';

type Rows = (string | number | undefined)[][];

/** Text that a spreadsheet would run as a formula is marked as text. The byte order mark tells Excel that it is UTF-8. */
export const formatCsv = (rows: Rows): string => `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;

export function sendCsv(response: Response, fileName: string, rows: Rows): void {
  response.attachment(fileName).send(formatCsv(rows));
}
