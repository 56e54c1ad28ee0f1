// What the finished body measures, from sex, stature and weight alone, on the rows that the population never saw.
import { entered } from '../../models/body/avatar.ts';
import fitted from '../../models/body/population.fitted.json' with { type: 'json' };
import { convertAnsur } from '../../models/body/survey-columns.ts';
import { dot } from '../../models/math/cholesky.ts';
import { mean } from '../../models/math/scalar.ts';
import { makeAvatars } from '../../server/batch/make-avatars.ts';
import { regress } from '../../server/build/gaussian.ts';
import { isHeldOut, readAnsur } from '../../server/build/surveys.ts';
import type { Suite } from '../support/figures.ts';

const ALLOWANCE = 1.05;

export default (async (report, dataFolder) => {
  const rows = ['female', 'male'].flatMap((sex) =>
    readAnsur(dataFolder, sex).map((row, index) => ({ ...row, isHeldOut: isHeldOut(index) })),
  );
  const [tested, taught] = [true, false].map((wanted) => rows.filter((row) => row.isHeldOut === wanted));
  const { avatars } = await makeAvatars(
    tested.map(({ sex, traits }, line) => ({
      line,
      read: () => ({ sex, weightKg: traits.weightKg, known: { stature: entered(traits.stature) } }),
    })),
  );
  report({ name: 'held-out people', value: avatars.length, atLeast: tested.length });
  const inputsOf = ({ sex, traits }) => [Number(sex === 'male'), traits.stature, traits.weightKg];
  for (const key of fitted.traits.filter((trait) => trait !== 'stature' && trait !== 'weightKg')) {
    const line = regress(
      taught.map(inputsOf),
      taught.map(({ traits }) => [traits[key]]),
    ).getColumn(0);
    const guessMm = mean(tested.map((row) => Math.abs(dot(line, [1, ...inputsOf(row)]) - row.traits[key])));
    const trials = avatars.map(({ line, measurements }) => {
      const { sex, traits } = tested[line];
      const trueMm = convertAnsur(traits, fitted.conversions[sex])[key];
      const missMm = Math.abs(measurements[key].valueMm - trueMm);
      // Errors are compared in the survey's own terms, so a converted column is converted back.
      return { missMm: (missMm * traits[key]) / trueMm, isHeld: missMm <= measurements[key].plusMinusMm };
    });
    const peer = { name: 'regression', value: guessMm };
    report({
      name: `${key}: mean error`,
      value: mean(trials.map(({ missMm }) => missMm)),
      unit: 'mm',
      atMost: ALLOWANCE * guessMm,
      peer,
    });
    report({
      name: `${key}: 90% range holds`,
      value: 100 * mean(trials.map(({ isHeld }) => Number(isHeld))),
      unit: '%',
      atLeast: 85,
      atMost: 95,
    });
  }
}) satisfies Suite;
