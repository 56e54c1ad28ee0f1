import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtPath, packagePath } from '../../server/paths.ts';
import { medianMs, type Suite } from '../support/figures.ts';

const run = (...args) => execFileSync(process.execPath, [builtPath('server/cli/main.ts'), ...args], { stdio: 'pipe' });

export default (async (report) => {
  report({ name: 'fitkiosk --help', value: await medianMs(9, () => run('--help')), unit: 'ms', atMost: 150 });
  const body = packagePath('test', 'support', 'body.json');
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const avatarMs = await medianMs(5, () => run('avatar', body, '--out', join(folder, 'body.glb')));
  rmSync(folder, { recursive: true });
  report({ name: 'fitkiosk avatar --out FILE.glb, whole process', value: avatarMs, unit: 'ms', atMost: 700 });
}) satisfies Suite;
