// The numbers in one cell of a chart: "70–78", "31 1/2", "86-91 cm (34-36 in)", "5'4\"", "120+".
import { plainFigures, tapeMeaningsOf } from '../../../models/typed-number.ts';
import { hintsIn, type Unit } from './headings.ts';

/** One value or range, in one unit. An open end is undefined. */
export interface Figure {
  least?: number;
  most?: number;
  unit?: Unit;
}

const LONGEST_CELL = 60;
const NUMBER = String.raw`\d+[ -]\d\d?/(?:2|4|8|16)(?!\d)|\d+(?:[.,]\d+)*(?:e\+\d\d?)?`;
const UNIT = String.raw`(?:cms?|mm|in(?:s|ch|ches)?|"|厘米|英寸)\.?`;
const FIGURE = new RegExp(
  `^(<=?|≤|up to|under|>=?|≥|over|from)? ?(${NUMBER}) ?(${UNIT})?(?: ?(?:-+|to|bis|a|à|/|至) ?(${NUMBER}) ?(${UNIT})?)? ?(\\+|and up|以上|以下)?$`,
);

export const isBlank = (text: string): boolean => /^([-–—/x*.]*|n\/?a)$/i.test(text);

function numberOf(text: string): number {
  const meanings = tapeMeaningsOf(text);
  // No garment is 1.020 of anything, nor 31,125 of anything.
  return meanings.length > 1 ? (meanings.find((value) => value >= 10 && value < 3000) ?? Number.NaN) : meanings[0];
}

function parseFigure(text: string): Figure | undefined {
  const [, before, first, firstUnit, second, secondUnit, after] = text.trim().match(FIGURE) ?? [];
  if (!first) return undefined;
  const [least, most] = [numberOf(first), numberOf(second ?? first)];
  if (!Number.isFinite(least + most)) return undefined;
  const [unit, otherUnit] = [firstUnit, secondUnit].filter(Boolean).map((word) => hintsIn(word).units[0]);
  if (otherUnit && otherUnit !== unit) return undefined;
  if (/^(<|≤|up|under|以下)/.test(before ?? after ?? '')) return { most, unit };
  return !second && (before || after) ? { least, unit } : { least, most, unit };
}

/** Of one length given in two units, the metric is kept. Undefined if the cell holds no length. */
export function figureIn(cell: string): Figure | undefined {
  if (cell.length > LONGEST_CELL || !/\d/.test(cell.normalize('NFKC'))) return undefined;
  const text = plainFigures(cell)
    .toLowerCase()
    .replace(/[‐-―−~〜]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/^['=]|\*+$|^(approx\.?|ca\.?|约)/g, '')
    .replace(
      /\b([2-7]) ?(?:['’′]|ft) ?(?:(\d\d?) ?(?:"|in)?)?/g,
      (_, feet, inches) => `${12 * feet + Number(inches ?? 0)}"`,
    )
    .replace(/\b([12])[.,](\d\d) ?m\b/g, '$1$2cm');
  const whole = parseFigure(text);
  // "34/86" is one length in inches and centimetres, while "34/36" is a range.
  const isTwoUnits =
    whole?.least &&
    whole.most &&
    /^[^-]*\d ?\/ ?\d\d/.test(text) &&
    !whole.unit &&
    Math.max(whole.least / whole.most, whole.most / whole.least) > 2;
  if (whole && !isTwoUnits) return whole;
  const parts = text.split(/[()|]|\/(?= ?\d\d)|(?<=cm|in|") (?=\d)/).filter((part) => part.trim());
  const figures = parts.map(parseFigure).filter((figure) => figure !== undefined);
  if (parts.length !== 2 || figures.length !== 2) return undefined;
  const [smaller, larger] = figures.sort((a, b) => (a.least ?? a.most ?? 0) - (b.least ?? b.most ?? 0));
  const ratio = (larger.least ?? larger.most ?? 0) / (smaller.least ?? smaller.most ?? 1);
  return Math.abs(ratio - 2.54) < 0.2 ? { ...larger, unit: 'cm' } : undefined;
}
