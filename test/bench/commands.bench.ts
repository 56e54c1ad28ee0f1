import { execFileSync } from 'node:child_process';
import { builtPath, packagePath } from '../../server/paths.ts';
import { medianMs, type Suite } from '../support/figures.ts';

const run = (...args) => execFileSync(process.execPath, [builtPath('server/cli/main.ts'), ...args], { stdio: 'pipe' });

export default (async (report) => {
  report({ name: 'fitkiosk --help', value: await medianMs(9, () => run('--help')), unit: 'ms', atMost: 150 });
  const body = packagePath('test', 'support', 'body.json');
  report({
    name: 'fitkiosk avatar, whole process',
    value: await medianMs(5, () => run('avatar', body)),
    unit: 'ms',
    atMost: 700,
  });
}) satisfies Suite;
