// One picture of a depth folder.
import { promisify } from 'node:util';
import { deflateSync, inflate } from 'node:zlib';
import { decode, hasPngSignature } from 'fast-png';
import type { Lens } from '../../calibration/lens.ts';
import { InputError } from '../../models/input-error.ts';
import { readLimited } from '../formats/read-limited.ts';

const LARGEST_FILE_BYTES = 16 * 2 ** 20;
/** The signature and the header's chunk. */
const HEADER_BYTES = 33;
/** A chunk's length and name come before its data, and its checksum after. */
const [LEAD_BYTES, CHECKSUM_BYTES] = [8, 4];

function chunk(name: string, data: Uint8Array): Uint8Array[] {
  const lead = Buffer.from(`....${name}`);
  lead.writeUInt32BE(data.length);
  return [lead, data, new Uint8Array(CHECKSUM_BYTES)];
}

/**
 * The same picture, uncompressed and with nothing beside its pixels. fast-png would unpack any amount,
 * whereas zlib stops at a limit, checks the data, and works on another thread.
 */
async function unpacked(png: Buffer, width: number, height: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  for (let at = HEADER_BYTES; at + LEAD_BYTES <= png.length; ) {
    const end = at + LEAD_BYTES + png.readUInt32BE(at);
    if (png.toString('latin1', at + 4, at + LEAD_BYTES) === 'IDAT') parts.push(png.subarray(at + LEAD_BYTES, end));
    at = end + CHECKSUM_BYTES;
  }
  // Each row starts with the name of its filter. An interlaced picture has under twice as many rows.
  const leastBytes = height * (2 * width + 1);
  const mostBytes = leastBytes + 2 * height;
  const rows = await promisify(inflate)(Buffer.concat(parts), { maxOutputLength: mostBytes, chunkSize: mostBytes });
  if (rows.length < leastBytes) throw new Error('rows are missing');
  return Buffer.concat([
    png.subarray(0, HEADER_BYTES),
    ...chunk('IDAT', deflateSync(rows, { level: 0, chunkSize: mostBytes })),
    ...chunk('IEND', new Uint8Array(0)),
  ]);
}

export async function readDepthPng(path: string, { width, height }: Lens): Promise<Uint16Array> {
  const { buffer, byteOffset, length } = await readLimited(path, LARGEST_FILE_BYTES);
  const png = Buffer.from(buffer, byteOffset, length);
  if (!hasPngSignature(png) || length < HEADER_BYTES) throw new InputError(`${path} is not a PNG file.`);
  const [fileWidth, fileHeight, bits, colourType] = [png.readUInt32BE(16), png.readUInt32BE(20), png[24], png[25]];
  if (bits !== 16)
    throw new InputError(
      `${path} has ${bits}-bit depth, which is too coarse to measure with. Export 16-bit grey, in millimetres.`,
    );
  if (colourType !== 0) throw new InputError(`${path} has colour or transparency. Export 16-bit grey, in millimetres.`);
  if (fileWidth !== width || fileHeight !== height)
    throw new InputError(`${path} is ${fileWidth}×${fileHeight}, but sensor.json says ${width}×${height}.`);
  try {
    return decode(await unpacked(png, width, height)).data as Uint16Array;
  } catch {
    throw new InputError(`${path} is cut off or damaged.`);
  }
}
