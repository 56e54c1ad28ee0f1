import { plainFigures, tapeMeaningsOf } from '../../models/typed-number.ts';

export const formatTime = (atMs: number): string =>
  new Date(atMs).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const formatBytes = (bytes: number): string =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

export const formatSigned = (value: number, digits = 0): string =>
  value
    .toLocaleString('en-GB', {
      signDisplay: 'exceptZero',
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    })
    .replace('-', '−');

/** `chestGirth` and `walked-away` become "Chest girth" and "Walked away". */
export const inWords = (key: string): string =>
  key
    .replace(/[A-Z]/g, ' $&')
    .replaceAll('-', ' ')
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase());

/** As a tape is read, so "31 1/2" will do. */
export function typedNumber(text: string, what: string): number {
  const meanings = tapeMeaningsOf(plainFigures(text).trim());
  if (meanings.length !== 1 || meanings[0] <= 0) throw new Error(`${what}: type one plain number, such as 86.5.`);
  return meanings[0];
}
