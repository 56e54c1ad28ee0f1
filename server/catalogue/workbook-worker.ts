import { parentPort, workerData } from 'node:worker_threads';
import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import type { Sheet } from './sheets.ts';

const LARGEST_UNPACKED_MB = 128;

/** Fifteen digits are all that Excel shows, and they hide the noise of binary fractions. */
function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value !== 'number') return String(value ?? '').trim();
  const text = String(Number(value.toPrecision(15)));
  // A fourth decimal keeps 31.125 from being read as thousands.
  return /\.\d{3}$/.test(text) ? `${text}0` : text;
}

const bytes = workerData as Uint8Array<ArrayBuffer>;
let unpackedBytes = 0;
unzipSync(bytes, {
  filter({ name, originalSize }) {
    if (/\.(xml|rels)$/.test(name)) unpackedBytes += originalSize;
    return false;
  },
});
if (unpackedBytes > LARGEST_UNPACKED_MB * 2 ** 20) throw new Error(`it unpacks to more than ${LARGEST_UNPACKED_MB} MB`);

const sheets: Sheet[] = (await readWorkbook(new Blob([bytes]))).map(({ sheet, data }) => ({
  name: sheet,
  rows: data
    .map((values, index) => ({ line: index + 1, cells: values.map(textOf) }))
    .filter(({ cells }) => cells.some(Boolean)),
}));
// One string crosses between threads far faster than a million small ones.
parentPort?.postMessage(JSON.stringify(sheets));
