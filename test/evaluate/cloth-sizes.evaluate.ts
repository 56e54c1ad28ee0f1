import { makeAvatar } from '../../models/body/avatar.ts';
import { randomPerson } from '../../models/body/random-person.ts';
import { STYLE_IDS } from '../../models/garments/styles.ts';
import { loadTailor } from '../../server/garments/load-tailor.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import type { Suite } from '../support/figures.ts';
import { contradictionsOf, girthErrorsOf, reversalsOf, sizeRun } from '../support/size-runs.ts';
import { BUILDS, wearerOf } from '../support/wearers.ts';

const RANDOM_BODIES = 6;

export default ((report) => {
  const [tailor, model] = [loadTailor(), loadBodyModel()];
  const wearers = [
    ...BUILDS.flatMap((build) => [wearerOf(build, 'female'), wearerOf(build, 'male')]),
    ...Array.from({ length: RANDOM_BODIES }, (_, index) => makeAvatar(model, randomPerson(model.population, 7, index))),
  ];
  const runs = STYLE_IDS.flatMap((style) => wearers.map((wearer) => sizeRun(tailor, wearer, style)));
  const worst = (what, rows, measure, figure) => {
    const [row] = rows.toSorted((a, b) => measure(b) - measure(a));
    report({ name: `${what} (${row.where})`, value: measure(row), ...figure });
  };
  const [reversals, girths] = [runs.flatMap(reversalsOf), runs.flatMap(girthErrorsOf)];
  report({ name: 'drapes', value: runs.flat().length });
  worst('most that strain rose with size', reversals, (row) => row.strainPercent, { unit: 'points', atMost: 1 });
  worst('most that a gap shrank with size', reversals, (row) => row.gapMm, { unit: 'mm', atMost: 5 });
  worst(`worst of ${girths.length} slack girths`, girths, (row) => Math.abs(row.errorMm), { unit: 'mm', atMost: 15 });
  const free = girths.filter(({ isStretchedByBody }) => !isStretchedByBody);
  worst(`  of the ${free.length} that rest on less body`, free, (row) => Math.abs(row.errorMm), {
    unit: 'mm',
    atMost: 15,
  });
  const contradictions = runs.flatMap(contradictionsOf);
  report({ name: 'regions where the drape contradicts the advice', value: contradictions.length, atMost: 0 });
  for (const line of contradictions) console.log(`       ${line}`);
}) satisfies Suite;
