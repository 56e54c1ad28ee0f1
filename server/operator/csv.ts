import type { Response } from 'express';
import Papa from 'papaparse';

/** Text that a spreadsheet would run as a formula is marked as text. The byte order mark tells Excel that it is UTF-8. */
export function sendCsv(response: Response, fileName: string, rows: (string | number | undefined)[][]): void {
  response.attachment(fileName).send(`\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`);
}
