// What a shop sells: a bundled style or its own mesh, in its own sizes and colours.
import { STYLE_IDS, STYLES, type StyleId } from '../styles.ts';
import type { SizeChart } from './chart.ts';
import type { Cut } from './cut.ts';

export interface Colour {
  name: string;
  /** sRGB, as #rrggbb. */
  hex: string;
  /** The shop's own cloth, as the name of a PNG or JPEG among the catalogue's files. It repeats across the garment. */
  texture?: string;
}

/** One colour in one size. */
export interface Variant {
  sku: string;
  colour: string;
  size: string;
  barcode?: string;
  /** In the shop's currency. */
  price?: number;
  /** Absent if the shop does not count it. */
  stock?: number;
}

export interface Product {
  id: string;
  name: string;
  /** The bundled style that gives its cut, its fabric and, without `mesh`, its shape. */
  style: StyleId;
  chart: SizeChart;
  colours: Colour[];
  variants: Variant[];
  /** Overrides the style's `Cut.stretch`. */
  stretch?: number;
  /** A photograph, by name among the catalogue's files. */
  picture?: string;
  /** Its own shape: a file of the catalogue, modelled on the exported mannequin of one size. */
  mesh?: { file: string; size: string };
}

/** The style's cut, in the product's fabric. By "waist", a women's chart means the natural waist and a men's the navel. */
export function cutOf({ style, chart, stretch }: Pick<Product, 'style' | 'chart' | 'stretch'>): Cut {
  const { cut } = STYLES[style];
  const waistAt = chart.sex ? ({ female: 'naturalWaistGirth', male: 'waistGirth' } as const)[chart.sex] : cut.waistAt;
  return { ...cut, waistAt, stretch: stretch ?? cut.stretch };
}

/** The chart without the sizes that the product does not come in, which must not be advised. */
export const soldChart = ({ chart, variants }: Product): SizeChart => ({
  ...chart,
  sizes: chart.sizes.filter(({ label }) => variants.some(({ size }) => size === label)),
});

/** Zero only if every one is counted, and sold out. Undefined if there is no telling. */
export function stockOf(variants: Variant[]): number | undefined {
  const total = variants.reduce((sum, { stock = 0 }) => sum + stock, 0);
  return total > 0 || variants.every(({ stock }) => stock === 0) ? total : undefined;
}

export const LONGEST_SHORTLIST = 12;

export const madeUpSku = (id: string, colour: string, size: string): string =>
  [id, colour, size].join('-').replace(/\s+/g, '-').toUpperCase();

/** What a kiosk shows until the shop imports its own. They have no prices, and no stock is counted. */
export const bundledProducts = (): Product[] =>
  STYLE_IDS.map((id) => {
    const { name, chart, colours } = STYLES[id];
    const variants = colours.flatMap((colour) =>
      chart.sizes.map(({ label }) => ({ sku: madeUpSku(id, colour.name, label), colour: colour.name, size: label })),
    );
    return { id, name, style: id, chart, colours, variants };
  });
