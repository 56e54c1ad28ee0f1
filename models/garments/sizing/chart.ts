// A size chart, whatever shape it was published in.
import type { Sex } from '../../body/measurements.ts';

export const GIRTHS = ['neck', 'chest', 'underbust', 'waist', 'hip', 'thigh', 'upperArm', 'head'] as const;
/** `length` is the garment's own, from its top to its hem. `sleeve` starts at the shoulder's tip. */
const LENGTHS = ['shoulder', 'sleeve', 'inseam', 'length', 'stature', 'foot'] as const;
export const DIMENSIONS = [...GIRTHS, ...LENGTHS] as const;
export type Girth = (typeof GIRTHS)[number];
export type Dimension = (typeof DIMENSIONS)[number];
export type ByDimension<Value> = Partial<Record<Dimension, Value>>;

export type RangeMm = [least: number, most: number];

export interface Size {
  /** As the retailer writes it. */
  label: string;
  /** The bodies that it is meant for. */
  bodyMm: ByDimension<RangeMm>;
  /** The finished garment, unstretched. Girths are whole, never flat half widths. */
  garmentMm: ByDimension<number>;
}

export interface SizeChart {
  /** Whom it is cut for, if it says. */
  sex?: Sex;
  /** Smallest first. */
  sizes: Size[];
}

export const isGirth = (dimension: Dimension): dimension is Girth => (GIRTHS as readonly string[]).includes(dimension);

export const middleMm = ([least, most]: RangeMm): number => (least + most) / 2;

export const dimensionsOf = ({ bodyMm, garmentMm }: Size): Dimension[] =>
  DIMENSIONS.filter((dimension) => dimension in bodyMm || dimension in garmentMm);
