// Which of a table's series names its sizes.
import { doubtAt } from './columns.ts';
import { figureIn } from './figures.ts';
import { dimensionNamed, isSizeHeading, plain } from './headings.ts';
import type { Series } from './layout.ts';
import { isLetteredSize, sizeKey } from './size-names.ts';

const MOST = { sizes: 100, letters: 24 };
/** Words, or the likes of "L32" and "32R". */
const LOOKS_LIKE_LABEL = /^(\D*|\p{L}{1,2} ?\d+|\d+ ?\p{L}{1,2})$/u;

/** The first label that is missing or was used before, or -1. */
const repeatIn = (labels: string[]): number =>
  labels.map(sizeKey).findIndex((key, at, keys) => !key || keys.indexOf(key) < at);

function checkLabels(labels: string[], { heading, cells }: Series): void {
  const overlong = cells[labels.findIndex((label) => label.length > MOST.letters)];
  if (overlong) throw doubtAt(overlong, `a size’s name may have ${MOST.letters} letters at most.`);
  const repeat = cells[repeatIn(labels)];
  if (repeat) throw doubtAt(repeat, repeat.text ? `size “${repeat.text}” is listed twice.` : 'this size has no name.');
  if (labels.length > MOST.sizes) throw doubtAt(heading, `a chart may have ${MOST.sizes} sizes at most.`);
}

/** The sizes' names, and the series that are left to measure. */
export function labelsOf(series: Series[]): { labels: string[]; rest: Series[] } {
  const isWords = ({ cells }: Series): boolean => cells.every(({ text }) => !figureIn(text));
  // "Length: Short, Regular" names sizes. Digits that cannot be read are a fault, to be reported.
  const isNaming = (each: Series): boolean =>
    !dimensionNamed(each.heading.text) ||
    (isWords(each) && each.cells.every(({ text }) => LOOKS_LIKE_LABEL.test(text)));
  const naming = series.filter((each) => each.cells.some(({ text }) => text) && isNaming(each));
  const isLettered = ({ cells }: Series): boolean => cells.every(({ text }) => isLetteredSize(text));
  const named =
    naming.find(({ heading }) => /^size$|^尺码$/.test(plain(heading.text))) ??
    naming.find(isLettered) ??
    naming.find(({ heading }) => isSizeHeading(heading.text)) ??
    (naming[0] === series[0] ? naming[0] : undefined) ??
    series[0];
  const others = naming.filter((each) => each !== named);
  const joinedWith = (other?: Series): string[] =>
    named.cells.map(({ text }, at) => {
      const name = text || named.cells.findLast((cell, above) => cell.text && above < at && other)?.text;
      return name ? [name, other?.cells[at].text].filter(Boolean).join(' ') : '';
    });
  // "32" in three lengths is told apart by the column that names the length.
  const lengths = series.filter((each) => each !== named && /^(length|inseam|leg|fit)/.test(plain(each.heading.text)));
  // A letter may span two numbered sizes.
  const numbered = others.filter(({ heading }) => /^(eur?|uk|us|fr|it|de|au)\b/.test(plain(heading.text)));
  const labels =
    [undefined, ...lengths, ...others.filter(isWords), ...numbered]
      .map(joinedWith)
      .find((each) => repeatIn(each) < 0) ?? joinedWith();
  checkLabels(labels, named);
  // Jeans are named by their waist, which then is a measurement too, unless another column gives it.
  const isAlsoMeasured =
    !naming.includes(named) &&
    !series.some((each) => each !== named && dimensionNamed(each.heading.text) === dimensionNamed(named.heading.text));
  return { labels, rest: series.filter((each) => !naming.includes(each) && (each !== named || isAlsoMeasured)) };
}
