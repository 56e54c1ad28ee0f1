// Size charts from sheets, in the shapes that retailers publish.
import type { SizeChart } from '../../../models/garments/sizing/chart.ts';
import { InputError } from '../../../models/input-error.ts';
import { isTotal, parseSheets, type Sheet, type Upload } from '../sheets.ts';
import { assembleSizes, type LabelledColumn, sizeKey } from './assemble.ts';
import { type ChartOptions, columnsOf, doubtAt, UNIT_NAMES } from './columns.ts';
import { figureIn } from './figures.ts';
import {
  dimensionNamed,
  type Hints,
  hintsIn,
  isChartHeading,
  isSizeHeading,
  plain,
  subjectOfTitle,
} from './headings.ts';
import { type Block, layoutOf, type Series } from './layout.ts';

export interface ReadChart {
  /** Empty unless the sheet holds several that differ by more than sex. */
  name: string;
  chart: SizeChart;
  /** How each column was understood, for the user to check. */
  readings: string[];
}

export const LARGEST_CHART_BYTES = 2 ** 20;
const MOST = { rows: 2000, columns: 100, sizes: 100, labelLetters: 24 };
/** Words, or the likes of "L32" and "32R". */
const LOOKS_LIKE_LABEL = /^(\D*|\p{L}{1,2} ?\d+|\d+ ?\p{L}{1,2})$/u;
const FOR_CHILDREN =
  /\b(kids?|child(ren)?|baby|babies|toddlers?|infants?|boys?|girls?|juniors?|youth|age|years?|yrs|months?)\b|\d ?[ty]\b|童|岁/;

export const scoreChartRow = (cells: string[]): number =>
  cells.filter((cell) => dimensionNamed(cell) || isSizeHeading(cell) || figureIn(cell)).length;

/** A column such as "Chart" or "Gender" makes one table several. */
function partedByChart({ title, series }: Block): (Block & { name?: string })[] {
  const parting = series.filter(({ heading }) => isChartHeading(heading.text));
  const rest = series.filter((each) => !parting.includes(each));
  if (parting.length === 0) return [{ title, series }];
  const filledDown = parting.map(({ cells }) =>
    cells.map((_, at) => cells.findLast(({ text }, above) => text && above <= at)?.text ?? ''),
  );
  const names = parting[0].cells.map((_, at) => filledDown.map((texts) => texts[at]).join(' '));
  return [...new Set(names)].map((name) => ({
    name,
    title,
    series: rest.map(({ heading, cells }) => ({ heading, cells: cells.filter((_, at) => names[at] === name) })),
  }));
}

/** "Taille" is French for size, but once the sizes are named it is the waist, in French, German and Dutch. */
function withWaistNamed(series: Series[]): Series[] {
  const headings = series.map(({ heading }) => plain(heading.text));
  const isMeant = headings.some((text) => /brust|oberweite|huft|borst|heup|poitrine|hanche|bassin/.test(text));
  return series.map((each, at) =>
    isMeant && /^taille\W*(in )?(cm)?\W*$/.test(headings[at]) && headings.slice(0, at).some(isSizeHeading)
      ? { ...each, heading: { ...each.heading, text: `${each.heading.text} (waist)` } }
      : each,
  );
}

/** The sizes' names, and the series that are left to measure. */
function labelsOf(series: Series[]): { labels: string[]; rest: Series[] } {
  const isWords = ({ cells }: Series): boolean => cells.every(({ text }) => !figureIn(text));
  // "Length: Short, Regular" names sizes. Digits that cannot be read are a fault, to be reported.
  const isNaming = (each: Series): boolean =>
    !dimensionNamed(each.heading.text) ||
    (isWords(each) && each.cells.every(({ text }) => LOOKS_LIKE_LABEL.test(text)));
  const naming = series.filter((each) => each.cells.some(({ text }) => text) && isNaming(each));
  const isLettered = ({ cells }: Series): boolean => cells.every(({ text }) => /^\d?X?[SML]$/.test(sizeKey(text)));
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
  const repeatIn = (labels: string[]): number =>
    labels.map(sizeKey).findIndex((key, at, keys) => !key || keys.indexOf(key) < at);
  // "32" in three lengths is told apart by the column that names the length.
  const lengths = series.filter((each) => each !== named && /^(length|inseam|leg|fit)/.test(plain(each.heading.text)));
  // A letter may span two numbered sizes.
  const numbered = others.filter(({ heading }) => /^(eur?|uk|us|fr|it|de|au)\b/.test(plain(heading.text)));
  const labels =
    [undefined, ...lengths, ...others.filter(isWords), ...numbered]
      .map(joinedWith)
      .find((each) => repeatIn(each) < 0) ?? joinedWith();
  const fault =
    named.cells[repeatIn(labels)] ?? named.cells[labels.findIndex((label) => label.length > MOST.labelLetters)];
  if (fault)
    throw doubtAt(
      fault,
      fault.text.length > MOST.labelLetters
        ? `a size’s name may have ${MOST.labelLetters} letters at most.`
        : fault.text
          ? `size “${fault.text}” is listed twice.`
          : 'this size has no name.',
    );
  if (labels.length > MOST.sizes) throw doubtAt(named.heading, `a chart may have ${MOST.sizes} sizes at most.`);
  // Jeans are named by their waist, which then is a measurement too, unless another column gives it.
  const isAlsoMeasured =
    !naming.includes(named) &&
    !series.some((each) => each !== named && dimensionNamed(each.heading.text) === dimensionNamed(named.heading.text));
  return { labels, rest: series.filter((each) => !naming.includes(each) && (each !== named || isAlsoMeasured)) };
}

/** The nearest words that say a thing decide it. */
function contextOf(...texts: string[]): Hints {
  const all = texts.map(hintsIn);
  return {
    units: all.find(({ units }) => units.length)?.units ?? [],
    sex: all.find(({ sex }) => sex)?.sex,
    subject: all.find(({ subject }) => subject)?.subject,
    // Advice to "measure around your chest" says nothing of the table.
    span: all.find(({ span }) => span && span !== 'whole')?.span,
  };
}

const readingOf = ({ heading, subject, dimension, unit, isHalf }: LabelledColumn): string =>
  `“${heading.text}”: the ${subject}’s ${dimension}, in ${UNIT_NAMES[unit]}${isHalf ? ', flat, so doubled' : ''}`;

export function chartsOfSheet({ name: sheetName, rows }: Sheet, options: ChartOptions): ReadChart[] {
  if (rows.length > MOST.rows || rows.some(({ cells }) => cells.slice(MOST.columns).some(Boolean)))
    throw new InputError(`a sheet of charts may have ${MOST.rows} rows and ${MOST.columns} columns at most.`);
  const { blocks, notes } = layoutOf(
    rows.filter((row) => !isTotal(row)).map(({ line, cells }) => ({ line, cells: cells.slice(0, MOST.columns) })),
  );
  const tables = blocks
    .flatMap(partedByChart)
    .filter(({ series }) => series.some(({ heading }) => dimensionNamed(heading.text)));
  const footnotes = notes.filter((note) => !blocks.slice(1).some(({ title }) => title.includes(note)));
  let titled = '';
  const placed = tables.flatMap(({ title, name, series }) => {
    const { labels, rest } = labelsOf(withWaistNamed(series));
    const corner = series.find((each) => !rest.includes(each))?.heading.text ?? '';
    const context = contextOf(name ?? '', title, corner, ...footnotes, sheetName);
    const isShort = ({ heading, cells }: Series): boolean =>
      dimensionNamed(heading.text) === 'stature' &&
      cells.some(
        ({ text }) =>
          /^(\d\d|1[0-2]\d)$/.test(String(figureIn(text)?.least)) &&
          !/['’′"]|ft/.test(text) &&
          Number(figureIn(text)?.least) > 84,
      );
    const isForChildren =
      FOR_CHILDREN.test(plain([title, sheetName, corner, labels[0]].join(' '))) ||
      series.some(({ heading }) => /^age\b/.test(plain(heading.text))) ||
      rest.some(isShort);
    // A table under "Inches" or "Women" goes on with the chart above it.
    titled = subjectOfTitle(title.split(' | ').at(-1) ?? '') || titled || subjectOfTitle(title);
    const chartName = name === undefined ? titled : subjectOfTitle(name) && name;
    return columnsOf(rest, context, options, isForChildren).map((column) => ({
      ...column,
      labels,
      chartName,
      sex: column.sex ?? context.sex,
    }));
  });
  const names = [...new Set(placed.map(({ chartName }) => chartName))];
  return names
    .flatMap((name) => {
      const named = placed.filter(({ chartName }) => chartName === name);
      const sexes = [...new Set(named.map(({ sex }) => sex).filter(Boolean))];
      const hasBust = named.some(({ heading }) => /bust/i.test(heading.text));
      return (sexes.length ? sexes : [undefined]).map((sex) => {
        const columns = named.filter((column) => !column.sex || column.sex === sex);
        const cutFor = sex ?? (hasBust ? 'female' : undefined);
        const isNamed = names.length > 1 || tables.some((table) => table.name);
        return {
          name: isNamed ? name : '',
          chart: { ...(cutFor && { sex: cutFor }), sizes: assembleSizes(columns) },
          readings: columns.map(readingOf),
        };
      });
    })
    .filter(({ chart }) => chart.sizes.length > 0);
}

/** Gives a doubt the name of the file and the sheet that it arose on. */
export function onSheet<Result>(file: string, { name }: Sheet, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${file}, ${name && `sheet “${name}”, `}${error.message}`)
      : error;
  }
}

export async function readCharts(upload: Upload, options: ChartOptions = {}): Promise<ReadChart[]> {
  const sheets = await parseSheets(upload, scoreChartRow);
  const charts = sheets.flatMap((sheet) =>
    onSheet(upload.name, sheet, () => chartsOfSheet(sheet, options)).map((read) => ({
      ...read,
      name: read.name || sheet.name,
    })),
  );
  if (charts.length === 0)
    throw new InputError(
      `${upload.name} holds no size chart. One needs the sizes’ names, and a heading such as Chest, Waist or Hips over their figures.`,
    );
  return charts;
}
