import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtPath } from '../../server/paths.ts';
import { medianMs, type Suite } from '../support/figures.ts';
import { doll } from '../support/mannequins.ts';

const BATCH_SIZE = 1000;
/** Threads share their process, so this covers them. */
const PRINT_PEAK_KB = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

export default (async (report) => {
  // The built library, as users import it.
  const library = await import(pathToFileURL(builtPath('server/index.ts')).href);
  const { checkedAvatar, entered, followEdits, loadBodyModel, measureMesh, randomPerson, readMannequin } = library;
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

  const { body, rig } = checkedAvatar(model, people[0]);
  report({
    name: 'measuring a mesh',
    value: await medianMs(3, () => measureMesh({ positions: body.positionsM, triangles: rig.triangles })),
    unit: 'ms',
  });
  const template = await doll();
  report({ name: 'preparing a template', value: await medianMs(3, () => readMannequin(model, template)), unit: 'ms' });

  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const command = [
    '--import',
    PRINT_PEAK_KB,
    builtPath('server/cli/main.ts'),
    'avatar',
    '--random',
    `${BATCH_SIZE}`,
    '--out',
    folder,
  ];
  try {
    const startMs = performance.now();
    const printed = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: 'pipe' });
    const tookS = (performance.now() - startMs) / 1000;
    report({ name: `${readdirSync(folder).length} GLB files, whole process`, value: tookS, unit: 's', atMost: 30 });
    report({
      name: 'its peak memory',
      value: Number(printed.trim().split('\n').at(-1)) / 1024,
      unit: 'MB',
      atMost: 500,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}) satisfies Suite;
