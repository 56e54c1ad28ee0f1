import { existsSync } from 'node:fs';
import { byMeasurement, type Millimetres } from '../../models/body/measurements.ts';
import { readBodyFile } from '../formats/body-file.ts';
import { loadBodyModel } from '../load-model.ts';
import { type ScanOptions, type ScanReport, scanRecording } from './scan-recording.ts';

export interface Replayed extends ScanReport {
  valuesMm: Millimetres;
  /** Scanned less true, for each value that the truth file holds. Empty when there is none. */
  errorsMm: Partial<Millimetres>;
}

/** Where the true measurements of a recording are kept. `simulate` writes them; a tape's can be typed as a BODY.json. */
export const truthPathOf = (recording: string): string => `${recording.replace(/\.mcap$|[\\/]+$/i, '')}.truth.json`;

/** For tests: scans a recording at full speed, with the same result every time, and compares it with its truth file. */
export async function replayScan(recording: string, options?: ScanOptions): Promise<Replayed> {
  const report = await scanRecording(recording, options);
  const valuesMm = byMeasurement((key) => report.measurements[key].valueMm);
  const truth = existsSync(truthPathOf(recording))
    ? (await readBodyFile(truthPathOf(recording), loadBodyModel().population)).known
    : {};
  const errors = Object.entries(truth).map(([key, { valueMm }]) => [key, valuesMm[key as keyof Millimetres] - valueMm]);
  return { ...report, valuesMm, errorsMm: Object.fromEntries(errors) };
}
