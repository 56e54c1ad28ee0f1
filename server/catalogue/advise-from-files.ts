import { evidenceOf } from '../../models/body/avatar.ts';
import { byMeasurement, type Measurement, SIGMAS_PER_RANGE } from '../../models/body/measurements.ts';
import { infer } from '../../models/body/population.ts';
import {
  type Advice,
  advise,
  PREFERENCES,
  type Preference,
  type SizeAdvice,
} from '../../models/garments/sizing/advice.ts';
import type { SizeChart } from '../../models/garments/sizing/chart.ts';
import { describeAdvice, describeFit } from '../../models/garments/sizing/describe-fit.ts';
import { bandsOf } from '../../models/garments/sizing/fit.ts';
import { plainCut } from '../../models/garments/sizing/plain-cut.ts';
import { cutOf } from '../../models/garments/sizing/product.ts';
import { isStyleId, STYLE_IDS, STYLES } from '../../models/garments/styles.ts';
import { InputError } from '../../models/input-error.ts';
import { readBodyFile } from '../formats/body-file.ts';
import { loadBodyModel } from '../load-model.ts';
import type { ChartOptions } from './charts/columns.ts';
import { LARGEST_CHART_BYTES, type ReadChart, readCharts } from './charts/read-charts.ts';
import { readUpload } from './sheets.ts';

export interface SizeOptions extends ChartOptions {
  fit?: Preference;
  style?: string;
  /** In per cent. */
  stretch?: number;
  name?: string;
}

export interface SizeReport extends Advice {
  reason: string;
  sizes: (SizeAdvice & { words: string })[];
  /** How the chart was read, and what had to be guessed of the body. */
  notes: string[];
  chart: SizeChart;
}

async function chartsAt(path: string, options: SizeOptions): Promise<ReadChart[]> {
  if (isStyleId(path)) return [{ name: path, chart: STYLES[path].chart, readings: [] }];
  const all = await readCharts(await readUpload(path, LARGEST_CHART_BYTES), options);
  const named = all.filter(({ name }) => !options.name || name.toLowerCase() === options.name.toLowerCase());
  const isOneForEachSex =
    named
      .map(({ chart }) => chart.sex)
      .sort()
      .join() === 'female,male';
  if (named.length === 1 || isOneForEachSex) return named;
  const names = [...new Set(all.map(({ name }) => `“${name}”`))].join(', ');
  throw new InputError(`${path} holds the charts ${names}. Choose one with --name.`);
}

/** What `fitkiosk size` does. */
export async function adviseFromFiles(
  chartPath: string,
  bodyPath: string,
  options: SizeOptions = {},
): Promise<SizeReport> {
  const { style = isStyleId(chartPath) ? chartPath : undefined, fit = 'regular' } = options;
  if (style !== undefined && !isStyleId(style))
    throw new InputError(`There is no style “${style}”. The styles are ${STYLE_IDS.join(', ')}.`);
  if (!PREFERENCES.includes(fit)) throw new InputError(`The fit “${fit}” is not one of ${PREFERENCES.join(', ')}.`);
  const charts = await chartsAt(chartPath, options);
  const { population } = loadBodyModel();
  const person = await readBodyFile(bodyPath, population);
  const { estimates, maleShare } = infer(population, evidenceOf(person), person.sex);
  const measurements = byMeasurement(
    (key): Measurement =>
      person.known[key] ?? {
        valueMm: estimates[key].value,
        plusMinusMm: SIGMAS_PER_RANGE * estimates[key].sigma,
        source: 'inferred',
      },
  );
  const sex = maleShare > 0.5 ? 'male' : 'female';
  const { chart, readings } = charts.find((each) => each.chart.sex === sex) ?? charts[0];
  const usual = style ? cutOf({ style, chart }) : plainCut(chart, measurements);
  const cut = { ...usual, stretch: options.stretch === undefined ? usual.stretch : options.stretch / 100 };
  const keys = [...new Set(chart.sizes.flatMap((size) => bandsOf(size, cut).map(({ key }) => key)))];
  if (keys.length === 0) throw new InputError(`${chartPath} has no measurement that decides this garment’s size.`);

  const advice = advise(chart, cut, measurements, fit);
  const guessed = keys.filter((key) => measurements[key].source === 'inferred');
  const notes = [
    ...readings.map((reading) => `Read ${reading}.`),
    ...(charts.length > 1 && !person.sex
      ? [`The body names no sex, so the ${sex} chart was taken by build. Add "sex" to choose.`]
      : []),
    ...(guessed.length > 0 ? [`Inferred, not measured: ${guessed.join(', ')}.`] : []),
  ];
  const sizes = advice.sizes.map((size) => ({ ...size, words: describeFit(size) }));
  return { ...advice, reason: describeAdvice(advice), sizes, notes, chart };
}
