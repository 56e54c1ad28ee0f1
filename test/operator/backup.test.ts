import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { InputError } from '../../models/input-error.ts';
import { makeBackup, restoreBackup } from '../../server/operator/backup.ts';
import { deleteProfile, findProfile, saveProfile } from '../../server/store/profiles.ts';
import { ShopSettings } from '../../server/store/settings.ts';
import { openStore } from '../../server/store/store.ts';
import { countUsage, readUsage } from '../../server/store/usage.ts';
import { scratchFolder } from '../support/cli.ts';

async function newStore() {
  const store = await openStore(scratchFolder());
  onTestFinished(store.close);
  return store;
}

async function usedStore() {
  const store = await newStore();
  await (await ShopSettings.load(store)).update({ shopName: '=北风' });
  await countUsage(store, 'started');
  await store.local.insertInto('tapeChecks').values({ atMs: Date.now(), clothing: 'fitted', json: '{}' }).execute();
  const { code } = await saveProfile(store, { note: 'a profile' }, 30);
  return { store, code, backup: await makeBackup(store) };
}

function edited(backup, edit) {
  const content = JSON.parse(gunzipSync(backup).toString());
  edit(content);
  return gzipSync(JSON.stringify(content));
}

test('a new kiosk gets everything back', async () => {
  const { code, backup } = await usedStore();
  const fresh = await newStore();
  expect(await restoreBackup(fresh, backup)).toMatchObject({ shopName: '=北风' });
  expect((await findProfile(fresh, code)).profile).toEqual({ note: 'a profile' });
  expect(gunzipSync(await makeBackup(fresh)).toString()).toBe(gunzipSync(backup).toString());
});

test('a restore neither brings back a deleted profile nor loses a newer one', async () => {
  const { store, code, backup } = await usedStore();
  await deleteProfile(store, code);
  await restoreBackup(store, backup);
  expect(await findProfile(store, code)).toBeUndefined();
  const newer = await saveProfile(store, {}, 30);
  await restoreBackup(store, backup);
  expect(await findProfile(store, newer.code)).toBeDefined();
});

test('a backup from before a migration is brought up to date', async () => {
  const { store, backup } = await usedStore();
  const older = edited(backup, ({ local }) => {
    local.migrations = ['settings-1', 'usage-1'];
    local.tables = { settings: local.tables.settings, usage: local.tables.usage };
  });
  await restoreBackup(store, older);
  expect(await store.local.selectFrom('tapeChecks').selectAll().execute()).toEqual([]);
  expect(await readUsage(store)).toMatchObject([{ event: 'started', count: 1 }]);
});

test('a backup that is cut off, damaged or from a later version is named, and changes nothing', async () => {
  const { store, backup } = await usedStore();
  await countUsage(store, 'typed');
  const before = await makeBackup(store);
  for (const [bytes, message] of [
    [backup.subarray(0, 100), /not a whole/],
    [Buffer.alloc(0), /not a whole/],
    [edited(backup, (content) => content.formatVersion++), /newer fitkiosk/],
    [edited(backup, ({ shared }) => shared.migrations.push('later-1')), /newer fitkiosk/],
    [edited(backup, ({ local }) => delete local.tables.usage), /damaged/],
    [edited(backup, ({ shared }) => shared.tables.profiles.push({ id: 'half a row' })), /damaged/],
    [edited(backup, ({ local }) => local.tables.settings.map((row) => Object.assign(row, { json: '{' }))), /damaged/],
  ])
    await expect(restoreBackup(store, bytes)).rejects.toThrow(message);
  expect(await makeBackup(store)).toEqual(before);
});

test('any spoilt backup is restored or refused', async () => {
  const { store, backup } = await usedStore();
  const json = gunzipSync(backup);
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat(json.length - 1)), fc.integer({ min: 32, max: 126 }), async (at, value) => {
      await restoreBackup(store, gzipSync(Buffer.from(json).fill(value, at, at + 1))).catch((error) =>
        expect(error).toBeInstanceOf(InputError),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});
