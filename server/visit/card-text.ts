// The text in the take-home QR code. It is one line that a person can read, and that a keyboard-mode scanner can type:
//   fitkiosk 1 mm; stature 1680 s6; hipGirth 1010 e0; … | Linen shirt; M; Sand
// After each value come its source (scanned, inferred or entered) and its range.
import { MEASUREMENT_KEYS, type Measurements, type Source } from '../../models/body/measurements.ts';
import { LONGEST_SHORTLIST } from '../../models/garments/sizing/product.ts';
import { LONGEST_LABEL, type Profile, type Shortlist } from '../web/profile-messages.ts';
import { Refusal } from './refusal.ts';

const HEADING = 'fitkiosk 1 mm';
const SOURCES: Record<string, Source> = { s: 'scanned', i: 'inferred', e: 'entered' };
/** Beyond this, the code is too fine for a phone to read off a card. The printed shortlist is always whole. */
const LARGEST_BYTES = 1000;

const withoutMarks = (text: string): string => text.replace(/[|;\s]+/g, ' ').trim();

export function formatCard({ measurements, shortlist }: Profile): string {
  const values = MEASUREMENT_KEYS.map((key) => {
    const { valueMm, plusMinusMm, source } = measurements[key];
    return `${key} ${Math.round(valueMm)} ${source[0]}${Math.round(plusMinusMm)}`;
  });
  return shortlist.reduce(
    (text, { name, size, colour }) => {
      const longer = `${text} | ${[name, size, ...(colour ? [colour] : [])].map(withoutMarks).join('; ')}`;
      return Buffer.byteLength(longer) <= LARGEST_BYTES ? longer : text;
    },
    [HEADING, ...values].join('; '),
  );
}

/** Undefined if the text is not one of our cards. Case is ignored, since Caps Lock inverts what a scanner types. */
export function parseCard(text: string): Profile | undefined {
  if (!/^\s*fitkiosk \d/i.test(text)) return undefined;
  const [[heading, ...values], ...items] = text.split('|').map((part) => part.split(';').map(withoutMarks));
  const read = new Map(
    values.map((value) => {
      const [, key, valueMm, source, plusMinusMm] =
        value.toLowerCase().match(/^(\w+) (\d{1,4}) ([sie])(\d{1,3})$/) ?? [];
      return [key, { valueMm: Number(valueMm), plusMinusMm: Number(plusMinusMm), source: SOURCES[source] }];
    }),
  );
  const entries = MEASUREMENT_KEYS.map((key) => [key, read.get(key.toLowerCase())]);
  if (heading.toLowerCase() !== HEADING || entries.some(([, measurement]) => !measurement))
    throw new Refusal({ kind: 'bad-card' });
  const shortlist: Shortlist = items
    .filter((parts) => parts.length >= 2 && parts.every((part) => part.length <= LONGEST_LABEL))
    .slice(0, LONGEST_SHORTLIST)
    .map(([name, size, colour]) => ({ name, size, colour }));
  return { measurements: Object.fromEntries(entries) as Measurements, shortlist };
}
