import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../server/paths.ts';
import { built, medianMs, type Suite } from '../support/figures.ts';
import { formatPly, refined } from '../support/meshes.ts';
import { measuredRun } from '../support/peak-memory.ts';

const BATCH_SIZE = 1000;
const LARGE_TRIANGLES = 500_000;

export default (async (report) => {
  const library = await built('server/index.ts');
  const { checkedAvatar, entered, followEdits, loadBodyModel, randomPerson } = library;
  const model = loadBodyModel();
  const people = Array.from({ length: 200 }, (_, index) => randomPerson(model.population, 3, index));
  report({
    name: 'a body from nothing, 22 values',
    value: await medianMs(people.length, (run) => checkedAvatar(model, people[run])),
    unit: 'ms',
    atMost: 30,
  });

  const drags = {
    waistGirth: { sex: 'female', known: { stature: entered(1680), waistGirth: entered(720) } },
    chestGirth: people[0],
    hipHeight: people[1],
  };
  for (const [key, person] of Object.entries(drags)) {
    const follow = followEdits(model);
    const edit = (run) => {
      const value = entered(person.known[key].valueMm * (1 + 0.04 * Math.sin(run / 10)));
      checkedAvatar(model, { ...person, known: { ...person.known, [key]: value } }, follow);
    };
    report({
      name: `one edit while dragging ${key}, ${Object.keys(person.known).length} values set`,
      value: await medianMs(150, edit),
      unit: 'ms',
      atMost: 8,
    });
  }

  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const body = packagePath('test', 'support', 'body.json');
  const reportRun = (name, { tookS, peakMb }, limits = {}) => {
    report({ name, value: tookS, unit: 's', atMost: limits.mostS });
    report({ name: '  its peak memory', value: peakMb, unit: 'MB', atMost: limits.mostMb });
  };
  try {
    const batch = measuredRun('avatar', '--random', `${BATCH_SIZE}`, '--out', folder);
    reportRun(`avatar --random: ${readdirSync(folder).length} GLB files`, batch, { mostS: 30, mostMb: 500 });
    const out = ['--out', join(folder, 'out.glb')];

    const small = checkedAvatar(model, people[0]);
    for (const avatar of [small, refined(small, LARGE_TRIANGLES)]) {
      const { triangles } = avatar.rig;
      const size = `${triangles.length / 3} triangles`;
      for (const format of avatar === small ? ['glb'] : ['obj', 'ply', 'glb']) {
        const path = join(folder, `mesh.${format}`);
        if (format === 'ply') writeFileSync(path, formatPly({ positions: avatar.body.positionsM, triangles }));
        else await library.writeAvatar(path, avatar);
        reportRun(`measure, ${size} as ${format}`, measuredRun('measure', path));
      }
      reportRun(
        `avatar --template, ${size}`,
        measuredRun('avatar', body, '--template', join(folder, 'mesh.glb'), ...out),
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}) satisfies Suite;
