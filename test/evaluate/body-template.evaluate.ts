// Three meshes that owe nothing to ours, and a doll of loose parts, as templates for imaginary adults.
import { join } from 'node:path';
import { readMeshFile } from '../../server/formats/mesh-file.ts';
import { loadBodyModel, makeAvatar, measureMesh, randomPerson, readMannequin } from '../../server/index.ts';
import type { Suite } from '../support/figures.ts';
import { doll, riggedLike } from '../support/mannequins.ts';

const PEOPLE_COUNT = 50;

export default (async (report, dataFolder) => {
  const model = loadBodyModel();
  const people = Array.from({ length: PEOPLE_COUNT }, (_, index) => randomPerson(model.population, 9, index));
  const files = { doll: await doll() };
  for (const name of ['mean_female', 'mean_male', 'f_smpl_average_A40']) {
    const mesh = await readMeshFile(join(dataFolder, 'bodies', `${name}.obj`));
    files[name] = await riggedLike(mesh, measureMesh(mesh));
  }
  for (const [name, file] of Object.entries(files)) {
    const mannequin = await readMannequin(model, file);
    const exact = people.filter((person) => {
      const { measurements } = makeAvatar(mannequin, person);
      return Object.entries(person.known).every(
        ([key, { valueMm }]) => Math.abs(measurements[key].valueMm - valueMm) <= 1,
      );
    });
    report({
      name: `${name}: all 22 values met within 1 mm, of ${PEOPLE_COUNT}`,
      value: (100 * exact.length) / PEOPLE_COUNT,
      unit: '%',
      atLeast: 95,
    });
  }
}) satisfies Suite;
