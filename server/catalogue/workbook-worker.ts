import { parentPort, workerData } from 'node:worker_threads';
import { type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { unambiguous } from '../../models/typed-number.ts';
import type { Sheet } from './sheets.ts';

const LARGEST_UNPACKED_MB = 128;

/** Fifteen digits are all that Excel shows, and they hide the noise of binary fractions. */
function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value !== 'number') return String(value ?? '').trim();
  return unambiguous(Number(value.toPrecision(15)));
}

const bytes = workerData as Uint8Array<ArrayBuffer>;
const isText = ({ name }: UnzipFileInfo): boolean => /\.(xml|rels)$/.test(name);
let unpackedBytes = 0;
unzipSync(bytes, {
  filter(part) {
    if (isText(part)) unpackedBytes += part.originalSize;
    return false;
  },
});
if (unpackedBytes > LARGEST_UNPACKED_MB * 2 ** 20) throw new Error(`it unpacks to more than ${LARGEST_UNPACKED_MB} MB`);

// The library reads #REF! and its like as empty cells. Marked as text, they are reported as they are in a CSV file.
const parts = unzipSync(bytes, { filter: isText });
for (const [name, part] of Object.entries(parts)) {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  if (xml.includes(' t="e"')) parts[name] = Buffer.from(xml.toString().replaceAll(' t="e"', ' t="str"'));
}

const sheets: Sheet[] = (await readWorkbook(new Blob([zipSync(parts, { level: 0 })]))).map(({ sheet, data }) => ({
  name: sheet,
  rows: data
    .map((values, index) => ({ line: index + 1, cells: values.map(textOf) }))
    .filter(({ cells }) => cells.some(Boolean)),
}));
// One string crosses between threads far faster than a million small ones.
parentPort?.postMessage(JSON.stringify(sheets));
