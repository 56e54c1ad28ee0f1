import { entered, makeAvatar } from '../../models/body/avatar.ts';
import { bundledGarment } from '../../models/garments/garment.ts';
import { advise } from '../../models/garments/sizing/advice.ts';
import { STYLES } from '../../models/garments/styles.ts';
import { loadBodyModel } from '../../server/load-model.ts';

/** Stature in millimetres and weight in kilograms: BMIs of about 19, 26 and 44. */
const PEOPLE = {
  slight: { female: [1570, 46], male: [1680, 54] },
  average: { female: [1640, 69], male: [1760, 81] },
  'very heavy': { female: [1650, 120], male: [1770, 138] },
};
export const BUILDS = Object.keys(PEOPLE);

export function wearerOf(build, sex) {
  const [statureMm, weightKg] = PEOPLE[build][sex];
  return makeAvatar(loadBodyModel(), { sex, weightKg, known: { stature: entered(statureMm) } });
}

/** The advised size (or the nearest, if none fits), or the one `step` from it; undefined past the chart's ends. */
export function advisedGarment(wearer, id, step = 0) {
  const { chart, cut } = STYLES[id];
  const { recommended, nearest } = advise(chart, cut, wearer.measurements, 'regular');
  const size = chart.sizes[chart.sizes.findIndex(({ label }) => label === (recommended ?? nearest)) + step];
  return size && bundledGarment(id, size.label);
}
