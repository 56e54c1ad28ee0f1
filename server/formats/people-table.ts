// PEOPLE.csv: one person a row, under our own column names or ANSUR II's.
import { entered, type Person } from '../../models/body/avatar.ts';
import { type Field, factorOf, fieldNamed, isBlank } from '../../models/body/fields.ts';
import { personOfFields } from '../../models/body/person.ts';
import fitted from '../../models/body/population.fitted.json' with { type: 'json' };
import type { Population } from '../../models/body/population.ts';
import { ANSUR_COLUMNS, type Conversions } from '../../models/body/survey-columns.ts';
import { InputError } from '../../models/input-error.ts';
import { quantile } from '../../models/math/scalar.ts';
import { type Row, readTable, type Table } from './table.ts';

interface PersonRow {
  line: number;
  id?: string;
  /** Throws an `InputError` if the row cannot be read. */
  read(): Person;
}

interface Column extends Field {
  index: number;
  header: string;
}

const MOST_PEOPLE = 50_000;
/** ANSUR II's lightest soldier weighs 358 tenths of a kilogram, and nobody accepted here weighs as many kilograms. */
const LEAST_TENTHS = 300;
const ANSUR_ONLY: string[] = Object.entries(ANSUR_COLUMNS).flatMap(([key, name]) =>
  key.toLowerCase() === name ? [] : [name],
);
const SELF_REPORTED = /^(heightin|weightlbs)$/i;

function columnsOf(path: string, { header }: Table): Column[] {
  const all = header.cells.flatMap((text, index) => {
    const field = fieldNamed(text);
    return field ? [{ ...field, index, header: text }] : [];
  });
  const hasTwin = (column: Column): boolean => all.some((other) => other !== column && other.name === column.name);
  const columns = all.filter((column) => !(SELF_REPORTED.test(column.header) && hasTwin(column)));
  for (const column of columns) {
    const first = columns.find(({ name }) => name === column.name);
    if (first !== column && column.name !== 'id')
      throw new InputError(`${path}: the columns "${first?.header}" and "${column.header}" both give ${column.name}.`);
  }
  return columns;
}

/** Some sheets give the units in a row of their own, under the names. */
function takeUnits(columns: Column[], { cells }: Row): boolean {
  const filled = columns.filter(({ name, index }) => !isBlank(cells[index] ?? '') && name !== 'id' && name !== 'sex');
  const factors = filled.map(({ name, index }) => factorOf(name, cells[index].replace(/[()[\]]/g, '')) ?? 0);
  if (factors.length === 0 || factors.includes(0)) return false;
  for (const [slot, column] of filled.entries()) column.factor = factors[slot];
  return true;
}

/** Undoes ANSUR II's own ways, and returns the measurements that must be converted to what a camera sees. */
function adaptToAnsur(columns: Column[], rows: Row[]): (keyof Conversions)[] {
  const isAnsur = columns.some(({ header }) => ANSUR_ONLY.includes(header.toLowerCase()));
  const weight = columns.find(({ header }) => /^weightkg$/i.test(header));
  if (weight && (isAnsur || columns.some(({ header }) => /^(gender|subjectid)$/i.test(header)))) {
    const weights = rows.map(({ cells }) => Number(cells[weight.index])).filter((value) => value > 0);
    if (quantile(weights, 0.5) > LEAST_TENTHS) weight.factor = 0.1;
  }
  return (Object.keys(fitted.conversions.male) as (keyof Conversions)[]).filter((key) =>
    columns.some(({ header }) => isAnsur && header !== key && header.toLowerCase() === ANSUR_COLUMNS[key]),
  );
}

export async function readPeople(
  path: string,
  population: Population,
): Promise<{ people: PersonRow[]; warnings: string[] }> {
  const table = await readTable(path, (cells) => cells.filter(fieldNamed).length);
  const columns = columnsOf(path, table);
  const rows = table.rows
    .slice(Number(table.rows.length > 0 && takeUnits(columns, table.rows[0])))
    .filter(({ cells }) => !/^(grand |sub)?(totals?|sum):?$/i.test(cells[0]) && !cells.every(isBlank));
  if (rows.length === 0) throw new InputError(`${path} has no people under its header.`);
  if (rows.length > MOST_PEOPLE) throw new InputError(`${path} has ${rows.length} rows; the limit is ${MOST_PEOPLE}.`);
  const converted = adaptToAnsur(columns, rows);
  const width = table.header.cells.findLastIndex(Boolean) + 1;

  const personOf = ({ cells }: Row): Person => {
    if (cells.slice(width).some(Boolean))
      throw new InputError('It has more cells than the header. Is a decimal comma outside quotation marks?');
    if (cells.length < width && columns.some(({ index }) => index >= cells.length))
      throw new InputError('It has fewer cells than the header.');
    const person = personOfFields(
      population,
      columns.map((column) => [column, cells[column.index]]),
    );
    if (person.weightKg === undefined && Object.keys(person.known).length === 0)
      throw new InputError('It has no measurements.');
    const { female, male } = fitted.conversions;
    for (const key of converted) {
      const factor = person.sex ? fitted.conversions[person.sex][key] : (female[key] + male[key]) / 2;
      if (person.known[key]) person.known[key] = entered(factor * person.known[key].valueMm);
    }
    return person;
  };
  const ignored = table.header.cells.filter((text, index) => text && !columns.some((column) => column.index === index));
  const idIndex = columns.find(({ name }) => name === 'id')?.index ?? -1;
  return {
    people: rows.map((row) => ({ line: row.line, id: row.cells[idIndex] || undefined, read: () => personOf(row) })),
    warnings: [
      ...(ignored.length
        ? [`Columns that are not used: ${ignored.slice(0, 8).join(', ')}${ignored.length > 8 ? ', …' : '.'}`]
        : []),
      ...(converted.length ? [`Converted from ANSUR II's way of measuring: ${converted.join(', ')}.`] : []),
    ],
  };
}
