// Reads the two public surveys. ANSUR II: Gordon et al. 2014, NATICK/TR-15/007. NHANES 2017-2020: US CDC, NCHS.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Sex } from '../../models/body/measurements.ts';
import type { Trait } from '../../models/body/population.ts';
import { ANSUR_COLUMNS } from '../../models/body/survey-columns.ts';

export interface Surveyed {
  sex: Sex;
  ageYears: number;
  traits: Partial<Record<Trait, number>>;
}

const NHANES_CENTIMETRES = { stature: 'BMXHT', upperArmGirth: 'BMXARMC', waistGirth: 'BMXWAIST', hipGirth: 'BMXHIP' };

const readRows = (path: string): Record<string, string>[] =>
  Papa.parse<Record<string, string>>(readFileSync(path, 'latin1'), {
    header: true,
    comments: '#',
    skipEmptyLines: true,
  }).data;

function traitsOf(row: Record<string, string>, columns: Record<string, string>, scale: number): Surveyed['traits'] {
  const values = Object.entries(columns).map(([trait, column]) => [trait, scale * Number(row[column])] as const);
  return Object.fromEntries(values.filter(([, value]) => value > 0));
}

/** As the survey took them, with no conversion. */
export const readAnsur = (dataFolder: string, sex: Sex): Surveyed[] =>
  readRows(join(dataFolder, 'ansur2', `${sex}.csv`)).map((row) => ({
    sex,
    ageYears: Number(row.Age),
    traits: { ...traitsOf(row, ANSUR_COLUMNS, 1), weightKg: Number(row.weightkg) / 10 },
  }));

/** Leaves out those who were pregnant. */
export const readNhanes = (dataFolder: string): Surveyed[] =>
  readRows(join(dataFolder, 'nhanes', 'nhanes_p_demo_bmx_2020.csv'))
    .filter((row) => row.RIDEXPRG !== '1')
    .map((row) => ({
      sex: row.RIAGENDR === '1' ? 'male' : 'female',
      ageYears: Number(row.RIDAGEYR),
      traits: { ...traitsOf(row, NHANES_CENTIMETRES, 10), ...traitsOf(row, { weightKg: 'BMXWT' }, 1) },
    }));

/** Every fifth row of ANSUR II is kept out of the fit, for evaluation. */
export const isHeldOut = (rowIndex: number): boolean => rowIndex % 5 === 0;
