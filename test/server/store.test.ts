import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { byMeasurement } from '../../models/body/measurements.ts';
import { makeBackup } from '../../server/operator/backup.ts';
import { LOCAL_MIGRATIONS } from '../../server/store/migrations.ts';
import { newCode, parseCode } from '../../server/store/profile-code.ts';
import {
  countProfiles,
  deleteExpiredProfiles,
  deleteProfile,
  findProfile,
  saveProfile,
} from '../../server/store/profiles.ts';
import { ShopSettings } from '../../server/store/settings.ts';
import { openStore } from '../../server/store/store.ts';
import { countUsage, readUsage } from '../../server/store/usage.ts';
import { formatCard, parseCard } from '../../server/visit/card-text.ts';
import { SAMPLE_STILLS, scratchFolder } from '../support/cli.ts';
import { signedInKiosk } from '../support/operator.ts';
import { hasPostgres, startPostgres } from '../support/postgres.ts';
import { openScreen } from '../support/screen.ts';

const PROFILE = {
  measurements: byMeasurement((_, index) => ({ valueMm: 1683 - 50 * index, plusMinusMm: index, source: 'scanned' })),
  shortlist: [{ name: "亚麻衬衫'); DROP TABLE profiles; --", size: 'M' }],
};

async function open(folder = scratchFolder(), url = undefined) {
  const store = await openStore(folder, url);
  onTestFinished(store.close);
  return store;
}

function sharedTests(urlOf) {
  test('two kiosks share a profile, which only its code opens, replaces or deletes', async () => {
    const folder = scratchFolder();
    const [one, other] = [await open(folder, urlOf()), await open(urlOf() ? scratchFolder() : folder, urlOf())];
    const { code, expiresAtMs } = await saveProfile(one, PROFILE, 30);
    expect((expiresAtMs - Date.now()) / 86_400_000).toBeCloseTo(30, 0);
    expect(await findProfile(other, code)).toEqual({ code, expiresAtMs, profile: PROFILE });
    expect(await findProfile(other, newCode())).toBeUndefined();
    const rows = await one.shared((db) => db.selectFrom('profiles').selectAll().execute());
    expect(JSON.stringify(rows) + Buffer.from(rows[0].sealed, 'base64')).not.toMatch(new RegExp(`stature|${code}`));

    await saveProfile(other, { ...PROFILE, shortlist: [] }, 30, code);
    expect((await findProfile(one, code)).profile.shortlist).toEqual([]);
    expect(await countProfiles(one)).toBe(1);
    expect([await deleteProfile(one, code), await deleteProfile(other, code)]).toEqual([true, false]);
  });

  test('a backup holds every row, however many', async () => {
    const store = await open(scratchFolder(), urlOf());
    const rows = Array.from({ length: 2100 }, (_, row) => ({ id: `row ${row}`, sealed: '', expiresAtMs: 9e12 }));
    await store.shared((db) => db.deleteFrom('profiles').execute());
    await store.shared((db) => db.insertInto('profiles').values(rows).execute());
    const { profiles } = JSON.parse(gunzipSync(await makeBackup(store)).toString()).shared.tables;
    expect(profiles.map(({ id }) => id).sort()).toEqual(rows.map(({ id }) => id).sort());
    await store.shared((db) => db.updateTable('profiles').set({ expiresAtMs: 0 }).execute());
    await deleteExpiredProfiles(store);
    expect(await countProfiles(store)).toBe(0);
  });

  test('a profile expires', async () => {
    const store = await open(scratchFolder(), urlOf());
    const [brief, long] = [await saveProfile(store, PROFILE, 1), await saveProfile(store, PROFILE, 3)];
    vi.useFakeTimers({ toFake: ['Date'], now: brief.expiresAtMs });
    onTestFinished(() => void vi.useRealTimers());
    expect(await findProfile(store, brief.code)).toBeUndefined();
    await deleteExpiredProfiles(store);
    expect(await countProfiles(store)).toBe(1);
    expect(await deleteProfile(store, long.code)).toBe(true);
  });
}

describe('on SQLite', () => {
  sharedTests(() => undefined);

  test('a deleted profile leaves no bytes in a file that only its owner can read', async () => {
    const store = await open();
    const path = join(store.folder, 'shared.db');
    const { code } = await saveProfile(store, PROFILE, 1);
    const { id } = await store.shared((db) => db.selectFrom('profiles').select('id').executeTakeFirst());
    expect(readFileSync(path).includes(id)).toBe(true);
    await deleteProfile(store, code);
    expect(readFileSync(path).includes(id)).toBe(false);
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0);
  });

  test('a failed migration leaves nothing, and a database from a later release is refused', async () => {
    const folder = scratchFolder();
    const create = (db) => sql`create table later (id integer)`.execute(db);
    onTestFinished(() => void delete LOCAL_MIGRATIONS['later-1']);
    LOCAL_MIGRATIONS['later-1'] = { up: (db) => create(db).then(() => Promise.reject(new Error('power cut'))) };
    await expect(openStore(folder)).rejects.toThrow('power cut');
    LOCAL_MIGRATIONS['later-1'] = { up: create };
    await open(folder);
    delete LOCAL_MIGRATIONS['later-1'];
    await expect(openStore(folder)).rejects.toThrow('written by a later fitkiosk');
  });

  test('settings are checked and kept, and usage is counted by day', async () => {
    const store = await open();
    const settings = await ShopSettings.load(store);
    await settings.update({ currency: 'cny' });
    await expect(settings.update({ shopName: 'Other', accent: 'red' })).rejects.toThrow(/accent: must be a colour/);
    expect((await ShopSettings.load(store)).current).toMatchObject({ currency: 'CNY', shopName: 'fitkiosk' });
    for (const hour of [0, 23, 24]) await countUsage(store, 'typed', new Date(2030, 0, 1, hour));
    expect(await readUsage(store)).toEqual([
      { day: '2030-01-01', event: 'typed', count: 2 },
      { day: '2030-01-02', event: 'typed', count: 1 },
    ]);
  });
});

describe.runIf(hasPostgres)('on PostgreSQL', () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.remove());
  sharedTests(() => postgres.url);

  test('a kiosk starts and scans while the server is down, and saves whenever it is back', async () => {
    postgres.stop();
    const { server, operator } = await signedInKiosk([
      '--interactive',
      '--source',
      SAMPLE_STILLS,
      '--database',
      postgres.url,
    ]);
    const screen = openScreen(server.url);
    await screen.scan();
    await screen.next('avatar');
    for (let outage = 0; outage < 2; outage++) {
      expect((await screen.ask({ kind: 'save' })).fault).toEqual({ kind: 'store-down' });
      expect((await operator.ask('GET', 'health')).databaseFault).toMatch(/cannot be reached/);
      postgres.start();
      await screen.do({ kind: 'save' });
      expect(await operator.ask('GET', 'health')).not.toHaveProperty('databaseFault');
      const store = await openStore(scratchFolder(), postgres.url);
      expect(await findProfile(store, screen.state.saved.code)).toBeDefined();
      await store.close();
      postgres.stop();
    }
  });
});

test('a code is read however it is typed, and a garment’s tag is not taken for one', () => {
  for (const typed of [
    'fk-01ab-cdef-ghjk-mnpq',
    ' OlAB CDEF GHJK MNPQ\n',
    'ＦＫ01ABCDEFGHJKMNPQ',
    'https://a.example/#FK-01AB-CDEF-GHJK-MNPQ',
  ])
    expect(parseCode(typed)).toBe('FK-01AB-CDEF-GHJK-MNPQ');
  expect(parseCode('FKAB-CDEF-GHJK-MNPQ')).toBe('FK-FKAB-CDEF-GHJK-MNPQ');
  expect(parseCode('FK-01AB-CDEF-GHJK-MNP')).toBeUndefined();
  expect(parseCode('4006381333931000', { needsPrefix: true })).toBeUndefined();
});

test('a card’s text gives back its measurements, even in capitals, and a damaged one is refused (seed 1)', () => {
  const shortlist = [{ name: 'Shirt | linen; new', size: 'M', colour: 'Sand' }];
  const text = formatCard({ ...PROFILE, shortlist });
  expect(parseCard(text)).toEqual({ ...PROFILE, shortlist: [{ ...shortlist[0], name: 'Shirt linen new' }] });
  expect(parseCard(text.toUpperCase()).measurements).toEqual(PROFILE.measurements);
  expect(() => parseCard(text.slice(0, 200))).toThrow('cannot be read');
  const isReadOrRefused = (at, cut, insert) => {
    try {
      const card = parseCard(text.slice(0, at) + insert + text.slice(at + cut));
      return Object.values(card?.measurements ?? {}).every(({ valueMm }) => Number.isFinite(valueMm));
    } catch (error) {
      return error.fault?.kind === 'bad-card';
    }
  };
  fc.assert(fc.property(fc.nat(text.length), fc.nat(9), fc.string(), isReadOrRefused), { seed: 1, numRuns: 500 });
});
