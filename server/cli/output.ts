import { MEASUREMENT_KEYS, type Measurements } from '../../models/body/measurements.ts';

let shownTenth = -1;

/** On a terminal one line is redrawn; in a log, each tenth gets a line. */
export function showProgress(task: string, share: number): void {
  const line = `${task} ${Math.round(100 * share)}%`;
  const tenth = Math.floor(10 * share);
  if (process.stderr.isTTY) process.stderr.write(`\r${line}\x1b[K`);
  else if (tenth !== shownTenth) console.error(line);
  shownTenth = tenth;
}

export function endProgress(): void {
  if (process.stderr.isTTY && shownTenth >= 0) process.stderr.write('\r\x1b[K');
  shownTenth = -1;
}

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Prints `value` for --json, and otherwise `text`. */
export function printResult({ json }: { json?: boolean }, value: unknown, text: string): void {
  endProgress();
  process.stdout.write(json ? toJson(value) : `${text}\n`);
}

export const tableOf = (measurements: Measurements): string =>
  MEASUREMENT_KEYS.map((key) => {
    const { valueMm, plusMinusMm, source } = measurements[key];
    return `${key.padEnd(18)} ${valueMm.toFixed(0).padStart(5)} mm  ±${plusMinusMm.toFixed(0).padEnd(4)} ${source}`;
  }).join('\n');
