// Joins the columns of one chart into sizes, smallest first.
import { type Dimension, isGirth, middleMm, type RangeMm, type Size } from '../../../models/garments/sizing/chart.ts';
import { type Column, doubtAt } from './columns.ts';
import { rankOf, sizeKey } from './size-names.ts';

export interface LabelledColumn extends Column {
  labels: string[];
}

/** Charts round their conversions, sometimes by an inch. */
const UNITS_AGREE_WITHIN = { share: 0.04, mm: 26 };
/** Beyond this a sleeve is measured from the middle of the back, which we do not measure. */
const LONGEST_SLEEVE_MM = 730;

const placeOf = ({ labels }: LabelledColumn, label: string): number =>
  labels.findIndex((each) => sizeKey(each) === sizeKey(label));
const rangeOf = (column: LabelledColumn, label: string): RangeMm | undefined => column.rangesMm[placeOf(column, label)];
const cellOf = (column: LabelledColumn, label: string) => column.cells[placeOf(column, label)];

/** Several columns of one measurement are the two ends of a range, or the same thing in two units. */
function mergedRange(columns: LabelledColumn[], label: string): RangeMm | undefined {
  const given = columns.filter((column) => rangeOf(column, label));
  const [kept, ...others] = (['mm', 'cm', 'in'] as const).flatMap((unit) => {
    const [first, second, third] = given.filter((column) => column.unit === unit);
    if (!first) return [];
    const [least, most] = [first, second ?? first].map((column) => rangeOf(column, label) as RangeMm);
    const areEnds =
      second &&
      !third &&
      least[0] === least[1] &&
      most[0] === most[1] &&
      (first.heading.text === second.heading.text || first.end || second.end);
    if (second && !areEnds && (third || least.join() !== most.join()))
      throw doubtAt(
        second.heading,
        `“${second.heading.text}” repeats “${first.heading.text}” at ${first.heading.address}, with other figures. Remove one.`,
      );
    return [{ column: first, range: [Math.min(least[0], most[0]), Math.max(least[1], most[1])] as RangeMm }];
  });
  for (const { column, range } of others) {
    const allowedMm = Math.max(UNITS_AGREE_WITHIN.mm, UNITS_AGREE_WITHIN.share * middleMm(range));
    const [cell, keptCell] = [cellOf(column, label), cellOf(kept.column, label)];
    if (Math.abs(middleMm(range) - middleMm(kept.range)) > allowedMm)
      throw doubtAt(
        cell,
        `“${cell.text}” ${column.unit} is not the same length as “${keptCell.text}” ${kept.column.unit} in ${keptCell.address}.`,
      );
  }
  return kept?.range;
}

/** A body given as one figure stands for all those nearer to it than to the next size's. */
function widenSingleFigures(sizes: Size[], dimension: Dimension): void {
  const ranges = sizes.flatMap(({ bodyMm }) => (bodyMm[dimension] ? [bodyMm[dimension]] : []));
  const steps = [...new Set(ranges.map(([least]) => least))];
  if (steps.length < 2 || ranges.some(([least, most]) => least !== most)) return;
  for (const range of ranges) {
    const at = steps.indexOf(range[0]);
    const [below, above] = [steps[at] - steps[at - 1], steps[at + 1] - steps[at]];
    range[0] -= Math.round((below || above) / 2);
    range[1] += Math.round((above || below) / 2);
  }
}

export function assembleSizes(allColumns: LabelledColumn[]): Size[] {
  const columns = allColumns.filter(
    ({ dimension, rangesMm }) =>
      dimension !== 'sleeve' || rangesMm.some((range) => range && range[0] < LONGEST_SLEEVE_MM),
  );
  const groups = new Map<string, LabelledColumn[]>();
  for (const column of columns) {
    const key = column.subject + column.dimension;
    groups.set(key, [...(groups.get(key) ?? []), column]);
  }
  const labels = [
    ...new Map(columns.flatMap((column) => column.labels.map((label) => [sizeKey(label), label] as const))).values(),
  ];
  const girths = [...groups.values()].filter(([{ dimension }]) => isGirth(dimension));
  const sizes = labels
    .map((label) => {
      const size: Size = { label, bodyMm: {}, garmentMm: {} };
      for (const group of groups.values()) {
        const [{ subject, dimension }] = group;
        const range = mergedRange(group, label);
        if (range && subject === 'body') size.bodyMm[dimension] = [Math.round(range[0]), Math.round(range[1])];
        // An elastic waist is given from relaxed to stretched, and the rest shape is the relaxed one.
        else if (range) size.garmentMm[dimension] = Math.round(dimension === 'waist' ? range[0] : middleMm(range));
      }
      return size;
    })
    .filter(({ label }) => (girths.length ? girths.flat() : columns).some((column) => rangeOf(column, label)));

  const [leading] = girths.length ? girths : groups.values();
  const isRanked = sizes.every(({ label }) => Number.isFinite(rankOf(label)));
  const order = ({ label }: Size): number =>
    isRanked ? rankOf(label) : middleMm(mergedRange(leading, label) ?? [0, 0]);
  // The sort is stable, so sizes that differ only in length keep their order.
  sizes.sort((a, b) => order(a) - order(b));
  for (const column of girths.flat()) {
    const given = sizes.filter(({ label }) => rangeOf(column, label));
    const middles = given.map(({ label }) => middleMm(rangeOf(column, label) as RangeMm));
    const fall = middles.findIndex((middle, index) => middle < middles[index - 1]);
    if (fall < 0) continue;
    const [before, cell] = [given[fall - 1], given[fall]].map(({ label }) => cellOf(column, label));
    throw doubtAt(
      cell,
      `size ${given[fall].label} (“${cell.text}”) is smaller than size ${given[fall - 1].label} (“${before.text}” in ${before.address}). Is one mistyped?`,
    );
  }
  for (const [{ dimension }] of girths) widenSingleFigures(sizes, dimension);
  return sizes;
}
