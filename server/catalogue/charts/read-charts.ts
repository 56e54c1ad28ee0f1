// Size charts from sheets, in the shapes that retailers publish.
import type { SizeChart } from '../../../models/garments/sizing/chart.ts';
import { InputError } from '../../../models/input-error.ts';
import { isTotal, parseSheets, type Sheet, type Upload } from '../sheets.ts';
import { assembleSizes, type LabelledColumn } from './assemble.ts';
import { type ChartOptions, columnsOf, UNIT_NAMES } from './columns.ts';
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
import { labelsOf } from './labels.ts';
import { type Block, layoutOf, type Series } from './layout.ts';
import { isLetteredSize } from './size-names.ts';

export interface ReadChart {
  /** Empty unless the sheet holds several that differ by more than sex. */
  name: string;
  chart: SizeChart;
  /** How each column was understood, for the user to check. */
  readings: string[];
}

export const LARGEST_CHART_BYTES = 2 ** 20;
const MOST = { rows: 2000, columns: 100 };
const FOR_CHILDREN =
  /\b(kids?|child(ren)?|baby|babies|toddlers?|infants?|boys?|girls?|juniors?|youth|age|years?|yrs|months?)\b|\d ?[ty]\b|童|岁/;

export const scoreChartRow = (cells: string[]): number =>
  cells.filter((cell) => dimensionNamed(cell) || isSizeHeading(cell) || figureIn(cell)).length;

/** A column such as "Chart" or "Gender" makes one table several. */
function partedByChart({ title, series }: Block): (Block & { name?: string })[] {
  // In the corner of a table, "Item" or "Style" may stand over the sizes themselves.
  const namesSizes = (own: Series): boolean =>
    new Set(own.cells.map(({ text }) => text)).size === own.cells.length &&
    (own.cells.every(({ text }) => isLetteredSize(text)) ||
      series.every((other) => other === own || dimensionNamed(other.heading.text)));
  const parting = series.filter((each) => isChartHeading(each.heading.text) && !namesSizes(each));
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

/** A smaller figure may be an adult's height in inches. */
const CHILD_HEIGHTS_CM = [85, 129];

function hasChildsHeight({ heading, cells }: Series): boolean {
  const isChilds = (text: string): boolean => {
    const heightCm = figureIn(text)?.least ?? 0;
    return heightCm >= CHILD_HEIGHTS_CM[0] && heightCm <= CHILD_HEIGHTS_CM[1] && !/['’′"]|ft/.test(text);
  };
  return dimensionNamed(heading.text) === 'stature' && cells.some(({ text }) => isChilds(text));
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
    const isForChildren =
      FOR_CHILDREN.test(plain([title, sheetName, corner, labels[0]].join(' '))) ||
      series.some(({ heading }) => /^age\b/.test(plain(heading.text))) ||
      rest.some(hasChildsHeight);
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
