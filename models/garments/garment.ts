// One garment in one size, as it is asked for.
import { byMeasurement, type Measurements } from '../body/measurements.ts';
import { InputError } from '../input-error.ts';
import type { Size, SizeChart } from './sizing/chart.ts';
import type { Cut } from './sizing/cut.ts';
import { type Fit, fitOf } from './sizing/fit.ts';
import { STYLES, type StyleId } from './styles.ts';

/** A retailer's own shape, in metres, on the mannequin of the size that it names. */
export interface OwnMesh {
  positions: Float32Array;
  triangles: Uint32Array;
  uvs?: Float32Array;
  size: string;
}

export interface Garment {
  style: StyleId;
  chart: SizeChart;
  cut: Cut;
  /** A label of the chart. */
  size: string;
  mesh?: OwnMesh;
}

export const bundledGarment = (style: StyleId, size: string): Garment => ({
  style,
  size,
  chart: STYLES[style].chart,
  cut: STYLES[style].cut,
});

export function sizeOf({ chart, size: label }: Pick<Garment, 'chart' | 'size'>): Size {
  const size = chart.sizes.find((each) => each.label.toLowerCase() === label.trim().toLowerCase());
  if (size) return size;
  throw new InputError(
    `There is no size "${label}". The sizes are ${chart.sizes.map((each) => each.label).join(', ')}.`,
  );
}

export const fitOn = ({ measurements }: { measurements: Measurements }, garment: Garment): Fit =>
  fitOf(
    sizeOf(garment),
    garment.cut,
    byMeasurement((key) => measurements[key].valueMm),
  );
