// Real people's numbers go in as a user's would, checks and all. One who is refused counts as missed.
import { entered, makeAvatar } from '../../models/body/avatar.ts';
import { PARAMETER_KEYS } from '../../models/body/measurements.ts';
import fitted from '../../models/body/population.fitted.json' with { type: 'json' };
import { convertAnsur } from '../../models/body/survey-columns.ts';
import { makeAvatars } from '../../server/batch/make-avatars.ts';
import { readAnsur, readNhanes } from '../../server/build/surveys.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import type { Suite } from '../support/figures.ts';
import { flippedFaces, jointsOutside, RANGE_OF_PEOPLE } from '../support/soundness.ts';

const personOf = (sex, traits, keys) => ({
  sex,
  weightKg: traits.weightKg,
  known: Object.fromEntries(keys.filter((key) => traits[key]).map((key) => [key, entered(traits[key])])),
});

export default (async (report, dataFolder) => {
  const keys = [...PARAMETER_KEYS, 'hipGirth'];
  const surveys = {
    'ANSUR II people': ['female', 'male'].flatMap((sex) =>
      readAnsur(dataFolder, sex).map(({ traits }) =>
        personOf(sex, convertAnsur(traits, fitted.conversions[sex]), keys),
      ),
    ),
    'NHANES adults': readNhanes(dataFolder)
      .filter(({ ageYears }) => ageYears >= 18)
      .map(({ sex, traits }) => personOf(sex, traits, keys))
      .filter(({ known }) => Object.keys(known).length > 0),
  };
  for (const [name, people] of Object.entries(surveys)) {
    const { avatars, errors } = await makeAvatars(people.map((person, line) => ({ line, read: () => person })));
    const exact = avatars.filter(({ line, measurements }) =>
      Object.entries(people[line].known).every(
        ([key, { valueMm }]) => Math.abs(measurements[key].valueMm - valueMm) <= 1,
      ),
    );
    report({
      name: `${name} met within 1 mm, of ${people.length}`,
      value: (100 * exact.length) / people.length,
      unit: '%',
      atLeast: 99,
    });
    report({ name: `${name} missed`, value: avatars.length - exact.length });
    report({ name: `${name} refused`, value: errors.length });
  }

  const model = loadBodyModel();
  const bodies = RANGE_OF_PEOPLE.map((person) => makeAvatar(model, person));
  const total = (count) => bodies.reduce((sum, avatar) => sum + count(avatar), 0);
  report({
    name: `flipped triangles in ${bodies.length} bodies across the range`,
    value: total((avatar) => flippedFaces(avatar).length),
    atMost: 0,
  });
  report({ name: 'joints outside their skin', value: total((avatar) => jointsOutside(avatar).length), atMost: 0 });
}) satisfies Suite;
