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

/** A mesh is copied on its way to a worker, so it can be known only by what it holds. */
function checksumOf({ buffer, byteOffset, length }: Float32Array | Uint32Array): number {
  const words = new Uint32Array(buffer, byteOffset, length);
  let sum = 0x811c9dc5;
  for (let at = 0; at < length; at++) sum = Math.imul(sum ^ (sum >>> 15) ^ words[at], 0x01000193);
  return sum;
}

/** The same for garments that are cut alike. */
export function shapeKey({ style, chart, cut, size, mesh }: Garment): string {
  const checksums = [mesh?.positions, mesh?.triangles, mesh?.uvs].map((values) => values && checksumOf(values));
  return JSON.stringify([style, chart, cut, size, mesh?.size, checksums]);
}

export const fitOn = ({ measurements }: { measurements: Measurements }, garment: Garment): Fit =>
  fitOf(
    sizeOf(garment),
    garment.cut,
    byMeasurement((key) => measurements[key].valueMm),
  );
