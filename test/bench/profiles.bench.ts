// The embedded store with 10,000 and 100,000 saved profiles.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { makeBackup, restoreBackup } from '../../server/operator/backup.ts';
import {
  countProfiles,
  deleteExpiredProfiles,
  deleteProfile,
  findProfile,
  saveProfile,
} from '../../server/store/profiles.ts';
import { openStore } from '../../server/store/store.ts';
import { shape } from '../../server/visit/avatar-worker.ts';
import { spawnServer } from '../support/cli.ts';
import { medianMs, type Suite } from '../support/figures.ts';

const RUNS = 21;
const { measurements } = shape({ person: { known: {} } });
const PROFILE = { measurements, shortlist: [{ name: 'Oxford shirt', size: 'M', colour: 'White', price: 49 }] };

/** Real profiles, each under its own code. One transaction spares a flush for each. */
const fill = (store, count) =>
  store.shared((db) =>
    db.transaction().execute(async (transaction) => {
      const codes = [];
      while (codes.length < count)
        codes.push((await saveProfile({ shared: (work) => work(transaction) }, PROFILE, 90)).code);
      return codes;
    }),
  );

/** How long the work took, and the longest that a shopper's touch would have waited for it. */
async function timed(work) {
  const delays = monitorEventLoopDelay({ resolution: 5 });
  delays.enable();
  await sleep(20);
  const totalMs = await medianMs(1, work);
  await sleep(20);
  delays.disable();
  return { totalMs, stallMs: delays.max / 1e6 };
}

async function measure(report, folder: string, count: number) {
  const figure = (name, value, unit, atMost) => report({ name: `${count} profiles: ${name}`, value, unit, atMost });
  const [store, newStore] = [await openStore(join(folder, 'old')), await openStore(join(folder, 'new'))];
  const codes = await fill(store, count);
  figure('database', statSync(join(store.folder, 'shared.db')).size / 1e6, 'MB');
  figure('save', await medianMs(RUNS, () => saveProfile(store, PROFILE, 90)), 'ms', 100);
  figure('recall', await medianMs(RUNS, (run) => findProfile(store, codes[run])), 'ms', 100);
  figure('delete', await medianMs(RUNS, (run) => deleteProfile(store, codes[run])), 'ms', 100);
  figure('count', await medianMs(RUNS, () => countProfiles(store)), 'ms', 100);
  let server: Awaited<ReturnType<typeof spawnServer>>;
  const start = async () => {
    server = await spawnServer('--data', store.folder);
  };
  figure('server ready', await medianMs(1, start), 'ms', 2000);
  await server.kill();

  let backup: Buffer;
  const backingUp = await timed(async () => {
    backup = await makeBackup(store);
  });
  figure('backup', backingUp.totalMs / 1000, 's');
  figure('longest stall of a backup', backingUp.stallMs, 'ms', 100);
  figure('restore', (await medianMs(1, () => restoreBackup(newStore, backup))) / 1000, 's');
  report({ name: `${count} profiles: restored`, value: await countProfiles(newStore), atLeast: count });

  await store.shared((db) => sql`update profiles set expiresAtMs = 0 where rowid % 10 = 0`.execute(db));
  figure('longest stall while a tenth expire', (await timed(() => deleteExpiredProfiles(store))).stallMs, 'ms', 100);
  await Promise.all([store.close(), newStore.close()]);
}

export default (async (report) => {
  for (const count of [10_000, 100_000]) {
    const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
    await measure(report, folder, count).finally(() => rmSync(folder, { recursive: true }));
  }
}) satisfies Suite;
