// What a shop sells: a bundled style or its own mesh, in its own sizes and colours.
import type { SizeChart } from './chart.ts';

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
  style: string;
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
