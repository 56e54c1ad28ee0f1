// Numbers as people type them: with a decimal point or comma, and with or without marks between the thousands.

export type DecimalMark = '.' | ',';

const PATTERNS: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ',': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[.\s'’]\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const LONGEST_NUMBER = 40;

/** NaN unless the whole text is a number written with that mark. */
export function numberWithMark(text: string, mark: DecimalMark): number {
  const typed = text.trim().replace('−', '-');
  if (typed.length > LONGEST_NUMBER || !PATTERNS[mark].test(typed)) return Number.NaN;
  return Number(typed.replace(mark === '.' ? /[,\s'’]/g : /[.\s'’]/g, '').replace(',', '.'));
}

/** Every number that the text can mean: none, one, or two for the likes of "1,680". */
export const meaningsOf = (text: string): number[] =>
  [...new Set([numberWithMark(text, '.'), numberWithMark(text, ',')])].filter(Number.isFinite);

/** Like `meaningsOf`, but also as a tape in inches is read: "31 1/2" or "31-1/2". */
export function tapeMeaningsOf(text: string): number[] {
  const [, whole, above, below] = text.match(/^(\d+)[ -](\d\d?)\/(2|4|8|16)$/) ?? [];
  return whole ? [Number(whole) + Number(above) / Number(below)] : meaningsOf(text);
}

/** Full-width digits become plain ones, "31½" becomes "31 1/2", and every mark for inches becomes ". */
export const plainFigures = (text: string): string =>
  text
    .replace(/ ?([¼-¾⅐-⅞])/g, ' $1')
    .replace(/[″”“]|''|’’/g, '"')
    .normalize('NFKC')
    .replace(/⁄/g, '/');

/** A fourth decimal keeps 1.125 from being read back as thousands. */
export const unambiguous = (value: number): string => String(value).replace(/\.\d{3}$/, '$&0');
