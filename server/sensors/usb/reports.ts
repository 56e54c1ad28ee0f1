// The input reports of USB point-of-sale devices.
import { KG_PER_POUND } from '../../../models/units.ts';

const SCALE_REPORT = 3;
const SCALE_STATES: Record<number, ScaleReading['state']> = { 2: 'empty', 3: 'moving', 4: 'settled' };
const KG_PER_UNIT: Record<number, number> = { 2: 0.001, 3: 1, 11: KG_PER_POUND / 16, 12: KG_PER_POUND };

export interface ScaleReading {
  /** `fault` covers overload, a weight below zero, a call for calibration and an unknown unit. */
  state: 'empty' | 'moving' | 'settled' | 'fault';
  weightKg: number;
}

export function readScale(report: Buffer): ScaleReading | undefined {
  if (report.length < 6 || report[0] !== SCALE_REPORT) return undefined;
  const [state, kgPerUnit] = [SCALE_STATES[report[1]], KG_PER_UNIT[report[2]]];
  if (!state || !kgPerUnit) return { state: 'fault', weightKg: 0 };
  return { state, weightKg: report.readUInt16LE(4) * 10 ** report.readInt8(3) * kgPerUnit };
}

const SCANNER_REPORT = 2;
const MORE_FOLLOWS_AT = 63;
/** The most that a QR code holds. */
const LONGEST_CODE_BYTES = 7089;

/** Returns a reader that gives a code's text once its last report has come. */
export function barcodeReader(): (report: Buffer) => string | undefined {
  let bytes = Buffer.alloc(0);
  return (report) => {
    // Three characters that name the symbology come first. Makers differ on where.
    const symbologyAt = [2, 3].find((at) => report[at] === ']'.charCodeAt(0));
    if (report[0] !== SCANNER_REPORT || !symbologyAt) return undefined;
    const start = symbologyAt + 3;
    if (bytes.length <= LONGEST_CODE_BYTES)
      bytes = Buffer.concat([bytes, report.subarray(start, Math.min(start + report[1], MORE_FOLLOWS_AT))]);
    if (report[MORE_FOLLOWS_AT]) return undefined;
    const code = bytes.length > LONGEST_CODE_BYTES ? '' : bytes.toString().replaceAll('\0', '').trim();
    bytes = Buffer.alloc(0);
    return code || undefined;
  };
}
