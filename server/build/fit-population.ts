// `npm run fit:population -- DATA` rewrites models/body/population.fitted.json from the surveys in DATA.
import { writeFileSync } from 'node:fs';
import type { Sex } from '../../models/body/measurements.ts';
import type { Group, Trait } from '../../models/body/population.ts';
import { ANSUR_COLUMNS, type Conversions, convertAnsur } from '../../models/body/survey-columns.ts';
import { deriveConversions } from './ansur-conversions.ts';
import { fitGaussian, type Gaussian, withMarginal } from './gaussian.ts';
import { isHeldOut, readAnsur, readNhanes, type Surveyed } from './surveys.ts';

const TRAITS = [...Object.keys(ANSUR_COLUMNS), 'weightKg'] as Trait[];
/** Soldiers have every measurement, so they lead; the others take over wherever soldiers are rare. */
const SHARES = { soldier: 0.8, civilian: 0.18, child: 0.02 };

const logRows = (people: Surveyed['traits'][], traits: Trait[]): number[][] =>
  people
    .map((person) => traits.map((trait) => Math.log(person[trait] ?? Number.NaN)))
    .filter((row) => row.every(Number.isFinite));

function fitSex(dataFolder: string, sex: Sex): { conversions: Conversions; groups: Group[] } {
  const ansur = readAnsur(dataFolder, sex).filter((_, row) => !isHeldOut(row));
  const nhanes = readNhanes(dataFolder).filter((person) => person.sex === sex);
  const conversions = deriveConversions(dataFolder, sex, ansur, nhanes);
  const soldiers = fitGaussian(
    logRows(
      ansur.map((person) => convertAnsur(person.traits, conversions)),
      TRAITS,
    ),
  );
  const widened = (fromYears: number, toYears: number, traits: Trait[]): Gaussian => {
    const people = nhanes
      .filter(({ ageYears }) => ageYears >= fromYears && ageYears <= toYears)
      .map((person) => person.traits);
    return withMarginal(
      soldiers,
      traits.map((trait) => TRAITS.indexOf(trait)),
      fitGaussian(logRows(people, traits)),
    );
  };
  const rounded = (values: number[]): number[] => values.map((value) => Number(value.toPrecision(7)));
  const group = (kind: Group['kind'], { means, covariances }: Gaussian): Group => ({
    sex,
    kind,
    share: SHARES[kind] / 2,
    means: rounded(means),
    covariances: rounded(covariances.to1DArray()),
  });
  return {
    conversions,
    groups: [
      group('soldier', soldiers),
      group('civilian', widened(18, 80, ['stature', 'weightKg', 'upperArmGirth', 'waistGirth', 'hipGirth'])),
      group('child', widened(5, 13, ['stature', 'weightKg', 'upperArmGirth', 'waistGirth'])),
    ],
  };
}

const dataFolder = process.argv[2];
if (!dataFolder) throw new Error('Name the folder that holds ansur2/, nhanes/ and bodies/.');
const [female, male] = [fitSex(dataFolder, 'female'), fitSex(dataFolder, 'male')];
const fitted = {
  credit: 'Statistics fitted from ANSUR II (Gordon et al. 2014, NATICK/TR-15/007) and NHANES 2017-2020 (US CDC, NCHS).',
  conversions: { female: female.conversions, male: male.conversions },
  traits: TRAITS,
  groups: [...female.groups, ...male.groups],
};
writeFileSync(new URL('../../models/body/population.fitted.json', import.meta.url), `${JSON.stringify(fitted)}\n`);
console.log(fitted.conversions);
