import { homedir } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';

export const numberBetween =
  (least: number, most: number) =>
  (text: string): number => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (!(value >= least && value <= most))
      throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
    return value;
  };

export const wholeBetween =
  (least: number, most: number) =>
  (text: string): number => {
    const value = numberBetween(least, most)(text);
    if (!Number.isInteger(value)) throw new InvalidArgumentError('It must be a whole number.');
    return value;
  };

export const parseSeed = wholeBetween(0, 2 ** 31 - 1);

export const jsonOption = (): Option => new Option('--json', 'print one JSON value; progress goes to standard error');

export const dataOption = (): Option =>
  new Option('--data <folder>', 'where the databases and recordings are kept').default(join(homedir(), '.fitkiosk'));

export const databaseOption = (): Option =>
  new Option('--database <url>', 'a PostgreSQL server that kiosks share').env('FITKIOSK_DATABASE');
