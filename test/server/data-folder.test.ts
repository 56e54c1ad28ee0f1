import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimFolder } from '../../server/store/claim-folder.ts';
import { openStore } from '../../server/store/store.ts';
import { runningServer, scratchFolder } from '../support/cli.ts';
import { consoleOf, PASSWORD, setupCodeOf } from '../support/operator.ts';

test('a second server on one data folder is refused and changes nothing, and a killed one leaves it free', async () => {
  const data = scratchFolder();
  const first = await runningServer('--data', data);
  await expect(runningServer('--data', data)).rejects.toThrow(/Another kiosk is running on/);
  await consoleOf(first.url).ask('POST', '/api/access/setup', { code: await setupCodeOf(first), password: PASSWORD });
  await first.kill();
  const release = claimFolder(data);
  expect(() => claimFolder(data)).toThrow(/Another kiosk/);
  release();
  claimFolder(data)();
});

test('a folder that cannot be written, and a damaged database, are named', async () => {
  const data = scratchFolder();
  const file = join(data, 'kiosk.db');
  writeFileSync(file, 'not a database '.repeat(100));
  for (const path of [file, join(file, 'below')])
    expect(() => claimFolder(path)).toThrow(`${path} is not a folder that can be written`);
  await expect(openStore(data)).rejects.toThrow(`${file} is damaged`);
});
