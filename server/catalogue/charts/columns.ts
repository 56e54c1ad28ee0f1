// Turns a table's series into millimetres, or says which cell leaves room for doubt.

import type { Sex } from '../../../models/body/measurements.ts';
import { type Dimension, isGirth, type RangeMm } from '../../../models/garments/sizing/chart.ts';
import { InputError } from '../../../models/input-error.ts';
import { MM_PER_UNIT } from '../../../models/units.ts';
import { type Figure, figureIn, isBlank } from './figures.ts';
import { dimensionNamed, type Hints, hintsIn, isAlternative, type Subject, type Unit } from './headings.ts';
import { HUMAN } from './human-ranges.ts';
import type { Cell, Series } from './layout.ts';

/** What the user says of a chart that does not say it itself. */
export interface ChartOptions {
  unit?: Unit;
  measures?: Subject | 'flat';
}

/** One measurement, for each size. */
export interface Column extends Series {
  dimension: Dimension;
  subject: Subject;
  sex?: Sex;
  unit: Unit;
  isHalf: boolean;
  end: Hints['end'];
  rangesMm: (RangeMm | undefined)[];
}

interface Parsed extends Series {
  dimension: Dimension;
  own: Hints;
  figures: (Figure | undefined)[];
}

export const doubtAt = ({ address }: Cell, doubt: string): InputError => new InputError(`cell ${address}: ${doubt}`);

const UNITS = Object.keys(MM_PER_UNIT) as Unit[];
export const UNIT_NAMES = { cm: 'centimetres', in: 'inches', mm: 'millimetres' };
/** "120+" is taken to reach this share further. */
const OPEN_END_SHARE = 0.08;
const LOOKS_LIKE_DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|^\d\d?[-. ]+\p{L}{3,4}\b|^\p{L}{3}[-. ]\d\d$/u;

function parseCell(cell: Cell): Figure | undefined {
  if (isBlank(cell.text)) return undefined;
  const figure = figureIn(cell.text);
  const hint = LOOKS_LIKE_DATE.test(cell.text)
    ? ' Did the spreadsheet turn a range into a date? Format it as text.'
    : '';
  if (!figure)
    throw doubtAt(cell, `“${cell.text.slice(0, 60)}” is not a length or a range, such as 86 or 86-91.${hint}`);
  if ((figure.least ?? 0) > (figure.most ?? Infinity)) throw doubtAt(cell, `the range “${cell.text}” runs backwards.`);
  return figure;
}

const rangesIn = ({ figures }: Parsed, unit: Unit, scale = 1): (RangeMm | undefined)[] =>
  figures.map((figure) => {
    if (!figure) return undefined;
    const { least = (figure.most ?? 0) * (1 - OPEN_END_SHARE), most = least * (1 + OPEN_END_SHARE) } = figure;
    const factor = scale * MM_PER_UNIT[figure.unit ?? unit];
    return [least * factor, most * factor];
  });

const smallestMm = (ranges: (RangeMm | undefined)[]): number =>
  Math.min(...ranges.map((range) => range?.[0] ?? Infinity));
const firstCell = ({ cells, figures }: Parsed): Cell => cells[figures.findIndex(Boolean)];

/** `context` is what the titles and notes say. */
export function columnsOf(series: Series[], context: Hints, options: ChartOptions, isForChildren: boolean): Column[] {
  const parsed = series.flatMap((each): Parsed[] => {
    const dimension = dimensionNamed(each.heading.text);
    if (!dimension || dimension === 'other') return [];
    const isPlainer = ({ heading }: Series): boolean =>
      dimensionNamed(heading.text) === dimension && !isAlternative(heading.text);
    if (isAlternative(each.heading.text) && series.some(isPlainer)) return [];
    const figures = each.cells.map(parseCell);
    return figures.some(Boolean) ? [{ ...each, dimension, own: hintsIn(each.heading.text), figures }] : [];
  });
  const girths = parsed.filter(({ dimension }) => isGirth(dimension));
  const told =
    options.measures === 'flat'
      ? { subject: 'garment' as const, span: 'flat' as const }
      : { subject: options.measures };
  const spanOf = ({ own, dimension }: Parsed): Hints['span'] =>
    isGirth(dimension) ? (own.span ?? (own.subject === 'body' ? 'whole' : (told.span ?? context.span))) : 'whole';
  const isLaidFlat = (column: Parsed): boolean => ['half', 'flat'].includes(spanOf(column) ?? '');
  const isRanged = ({ figures }: Parsed): boolean => figures.some((figure) => figure?.least !== figure?.most);

  function subjectOf(column: Parsed): Subject {
    if (column.dimension === 'stature') return 'body';
    if (column.dimension === 'length' || isLaidFlat(column)) return 'garment';
    const said = column.own.subject ?? told.subject ?? context.subject;
    if (said) return said;
    const others = parsed.filter((other) => other !== column && other.dimension !== 'stature');
    const isPaired = column.own.end || others.some(({ heading }) => heading.text === column.heading.text);
    if (isRanged(column) || isPaired)
      return girths.some(isLaidFlat) && column.dimension === 'waist' ? 'garment' : 'body';
    if (others.some((other) => isLaidFlat(other) || other.own.subject === 'garment')) return 'garment';
    if (!isGirth(column.dimension)) return girths.length ? subjectOf(girths[0]) : 'body';
    if (girths.some(isRanged) || !others.some(({ dimension }) => dimension === 'length')) return 'body';
    throw doubtAt(
      column.heading,
      `is “${column.heading.text}” the wearer’s or the garment’s? Add “body” or “garment” to the heading or the title.`,
    );
  }

  /** Flat widths and whole girths overlap only for children, so the figures often settle it. */
  function isHalfIn(column: Parsed, unit: Unit): boolean {
    const [span, { adultMm }] = [spanOf(column), HUMAN[column.dimension]];
    if (span === 'half' || span === 'whole') return span === 'half';
    const mayBeFlat =
      span === 'flat' ||
      girths.some(isLaidFlat) ||
      (!isForChildren && (column.own.subject ?? told.subject ?? context.subject) === 'garment');
    return mayBeFlat && smallestMm(rangesIn(column, unit)) < (isForChildren ? 0.7 : 1) * adultMm;
  }
  const readIn = (column: Parsed, unit: Unit) => rangesIn(column, unit, isHalfIn(column, unit) ? 2 : 1);
  const outlierIn = (column: Parsed, unit: Unit): number => {
    const { leastMm, mostMm } = HUMAN[column.dimension];
    return readIn(column, unit).findIndex((range) => range && (range[0] < leastMm || range[1] > mostMm));
  };
  const likelyUnits = (column: Parsed): Unit[] =>
    UNITS.filter((unit) => {
      const { adultMm, startMm } = HUMAN[column.dimension];
      const startsAtMm = smallestMm(readIn(column, unit));
      return outlierIn(column, unit) < 0 && startsAtMm <= startMm && (isForChildren || startsAtMm >= adultMm);
    });
  const statedUnit = ({ own, figures }: Parsed): Unit | undefined => {
    const units = own.units.length ? own.units : context.units;
    return (
      (own.units.length === 1 ? own.units[0] : undefined) ??
      figures.find((figure) => figure?.unit)?.unit ??
      (units.length === 1 ? units[0] : options.unit)
    );
  };

  function unitOf(column: Parsed): Unit {
    const stated = statedUnit(column);
    if (stated) return stated;
    const likely = likelyUnits(column);
    // Height is often metric on a chart in inches, and a column may be repeated in each unit.
    const isTwin = ({ dimension }: Parsed): boolean => dimension === column.dimension;
    const peers =
      column.dimension === 'stature' ? [] : parsed.filter((other) => other.dimension !== 'stature' && !isTwin(other));
    const agreed = likely.filter((unit) => {
      const allows = (peer: Parsed): boolean =>
        statedUnit(peer) ? statedUnit(peer) === unit : likelyUnits(peer).includes(unit);
      return peers.every(
        (peer) =>
          peers.some((other) => other.dimension === peer.dimension && allows(other)) || likelyUnits(peer).length === 0,
      );
    });
    if (agreed.length === 1) return agreed[0];
    if (likely.length === 1 && peers.some(statedUnit)) return likely[0];
    const typo = UNITS.find(
      (unit) =>
        column.figures.filter((_, size) => likelyUnits({ ...column, figures: [column.figures[size]] }).includes(unit))
          .length >
          column.figures.length / 2 && outlierIn(column, unit) >= 0,
    );
    if (typo) return typo;
    const cell = firstCell(column);
    throw doubtAt(
      cell,
      `is “${cell.text}” under “${column.heading.text}” in centimetres or inches${isGirth(column.dimension) ? ', or a flat half width' : ''}? Say so in the heading, as in “${column.heading.text} (cm)”.`,
    );
  }

  return parsed.map((column) => {
    const { dimension, own, heading, cells } = column;
    const unit = unitOf(column);
    const outlier = cells[outlierIn(column, unit)];
    if (outlier) {
      const meant = likelyUnits({
        ...column,
        figures: column.figures.map((figure) => figure && { ...figure, unit: undefined }),
      });
      const hint = meant.length ? ` Is it in ${UNIT_NAMES[meant[0]]}?` : '';
      throw doubtAt(
        outlier,
        `“${outlier.text}” in ${UNIT_NAMES[unit]} is not possible under “${heading.text}”.${hint}`,
      );
    }
    const rangesMm = readIn(column, unit);
    if (
      isGirth(dimension) &&
      !isForChildren &&
      !spanOf(column) &&
      smallestMm(rangesMm) < 0.9 * HUMAN[dimension].adultMm
    )
      throw doubtAt(
        firstCell(column),
        `“${firstCell(column).text}” is small for an adult. Is it a flat half width? Write “1/2 ${heading.text}”, or “${heading.text} girth” if it goes all the way round.`,
      );
    const subject = isHalfIn(column, unit) ? 'garment' : subjectOf(column);
    return {
      heading,
      cells,
      dimension,
      subject,
      sex: own.sex,
      unit,
      isHalf: isHalfIn(column, unit),
      end: own.end,
      rangesMm,
    };
  });
}
