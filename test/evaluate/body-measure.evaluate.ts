import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeAvatar } from '../../models/body/avatar.ts';
import { MEASUREMENT_KEYS } from '../../models/body/measurements.ts';
import { randomPerson } from '../../models/body/random-person.ts';
import { mean } from '../../models/math/scalar.ts';
import { loadBodyModel } from '../../server/load-model.ts';
import { measureMesh, measureMeshFile } from '../../server/measure/measure-mesh.ts';
import type { Suite } from '../support/figures.ts';
import { spread } from '../support/mannequins.ts';

const AUTHORS_NAMES = { chestGirth: 'bust', naturalWaistGirth: 'waist', hipGirth: 'hips' };
const SIMULATED_COUNT = 8;

export default (async (report, dataFolder) => {
  for (const name of ['mean_female', 'mean_male']) {
    const { measurements } = await measureMeshFile(join(dataFolder, 'bodies', `${name}.obj`));
    const figures = readFileSync(join(dataFolder, 'bodies', `${name}.yaml`), 'utf8');
    for (const [key, theirs] of Object.entries(AUTHORS_NAMES)) {
      const theirsMm = 10 * Number(figures.match(new RegExp(` ${theirs}: (\\S+)`))[1]);
      report({
        name: `${name}: ${key} less the authors' ${theirs}`,
        value: measurements[key].valueMm - theirsMm,
        unit: 'mm',
        atLeast: -12,
        atMost: 12,
      });
    }
  }

  const model = loadBodyModel();
  const trials = Array.from({ length: SIMULATED_COUNT }, (_, index) => {
    const avatar = makeAvatar(model, randomPerson(model.population, 7, index));
    const { positionsM } = spread(avatar, -0.3 + 0.16 * index, 0.01 * index);
    const { measurements } = measureMesh({ positions: positionsM, triangles: avatar.rig.triangles });
    return MEASUREMENT_KEYS.map((key) => ({
      key,
      ...measurements[key],
      missMm: Math.abs(measurements[key].valueMm - avatar.measurements[key].valueMm),
    }));
  }).flat();
  for (const key of ['stature', ...Object.keys(AUTHORS_NAMES)]) {
    const missesMm = trials.filter((trial) => trial.key === key).map(({ missMm }) => missMm);
    report({ name: `simulated, in other poses: ${key} mean error`, value: mean(missesMm), unit: 'mm' });
  }
  const held = trials.map(({ missMm, plusMinusMm }) => Number(missMm <= plusMinusMm));
  report({ name: 'simulated, in other poses: 90% ranges hold', value: 100 * mean(held), unit: '%', atLeast: 85 });
}) satisfies Suite;
