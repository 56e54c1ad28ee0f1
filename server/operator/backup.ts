// A backup is gzipped JSON: the rows of both databases, with the migrations that they had been through.
// It is restored by way of a scratch database, which checks every row and brings an older backup up to date.
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { constants, createGzip, gunzip } from 'node:zlib';
import { Kysely, type Migration, SqliteDialect, sql } from 'kysely';
import Database from 'libsql';
import { z } from 'zod';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import { LOCAL_MIGRATIONS, SHARED_MIGRATIONS } from '../store/migrations.ts';
import { countProfiles, deleteExpiredProfiles } from '../store/profiles.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { type Settings, settingsSchema } from '../web/settings-messages.ts';
import { unpackCalibration } from './calibration-history.ts';

export const LARGEST_BACKUP_BYTES = 400 * 2 ** 20;
const FORMAT_VERSION = 1;
const ROWS_AT_ONCE = 200;
const ROWS_PER_PIECE = 1000;

const tablesSchema = z.record(z.string(), z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))));
const dumpSchema = z.object({ migrations: z.array(z.string()), tables: tablesSchema });
const backupSchema = z.object({
  formatVersion: z.int().max(FORMAT_VERSION, 'needs a newer fitkiosk'),
  installation: z.string(),
  local: dumpSchema,
  shared: dumpSchema,
});

type Tables = z.output<typeof tablesSchema>;
// biome-ignore lint/suspicious/noExplicitAny: a backup handles every table alike, whatever its columns
type AnyDatabase = Kysely<any>;

async function inScratch<Result>(work: (db: AnyDatabase) => Promise<Result>): Promise<Result> {
  const db: AnyDatabase = new Kysely({ dialect: new SqliteDialect({ database: new Database(':memory:') }) });
  return work(db).finally(() => db.destroy());
}

async function runMigrations(db: AnyDatabase, migrations: Record<string, Migration>, names: string[]): Promise<void> {
  for (const name of names.toSorted()) await migrations[name].up(db);
}

/** In the order of their making, so that a table comes after those that it refers to. */
async function tableNames(scratch: AnyDatabase): Promise<string[]> {
  const query = sql<{
    name: string;
  }>`select name from sqlite_master where type = 'table' and name not like 'sqlite%' order by rowid`;
  return (await query.execute(scratch)).rows.map(({ name }) => name);
}

async function readTables(db: AnyDatabase, names: string[]): Promise<Tables> {
  const tables: Tables = {};
  for (const name of names) tables[name] = await db.selectFrom(name).selectAll().execute();
  return tables;
}

const replaceTables = (db: AnyDatabase, tables: Tables): Promise<void> =>
  db.transaction().execute(async (transaction) => {
    for (const name of Object.keys(tables).toReversed()) await transaction.deleteFrom(name).execute();
    for (const [name, rows] of Object.entries(tables)) {
      for (let at = 0; at < rows.length; at += ROWS_AT_ONCE)
        await transaction
          .insertInto(name)
          .values(rows.slice(at, at + ROWS_AT_ONCE))
          .execute();
    }
  });

/** JSON in pieces, with a pause after each, so that a shopper at the kiosk is not kept waiting. */
async function dump(
  db: AnyDatabase,
  migrations: Record<string, Migration>,
  write: (json: string) => Promise<void>,
): Promise<void> {
  // A PostgreSQL database may hold other people's tables too.
  const keysByTable = await inScratch(async (scratch) => {
    await runMigrations(scratch, migrations, Object.keys(migrations));
    const keys = new Map<string, string[]>();
    for (const name of await tableNames(scratch)) {
      const query = sql<{ name: string }>`select name from pragma_table_info(${name}) where pk > 0 order by pk`;
      keys.set(
        name,
        (await query.execute(scratch)).rows.map((column) => column.name),
      );
    }
    return keys;
  });
  await write(`{"migrations":${JSON.stringify(Object.keys(migrations))},"tables":{`);
  await db
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (snapshot) => {
      for (const [index, [name, keys]] of [...keysByTable].entries()) {
        await write(`${index === 0 ? '' : ','}"${name}":[`);
        const key = sql.join(keys.map((column) => sql.ref(column)));
        const firstPage = snapshot.selectFrom(name).selectAll().orderBy(key).limit(ROWS_PER_PIECE);
        for (let page = firstPage; ; ) {
          const rows = await page.execute();
          if (rows.length === 0) break;
          await write((page === firstPage ? '' : ',') + JSON.stringify(rows).slice(1, -1));
          const lastKey = sql.join(keys.map((column) => rows[rows.length - 1][column]));
          page = firstPage.where(sql<boolean>`(${key}) > (${lastKey})`);
        }
        await write(']');
      }
    });
  await write('}}');
}

function upToDate(
  { migrations: done, tables }: z.output<typeof dumpSchema>,
  migrations: Record<string, Migration>,
): Promise<Tables> {
  if (done.some((name) => !Object.hasOwn(migrations, name)))
    throw new InputError('That backup needs a newer fitkiosk.');
  return inScratch(async (scratch) => {
    await runMigrations(scratch, migrations, done);
    if ((await tableNames(scratch)).some((name) => !tables[name])) throw new Error('a table is missing');
    await replaceTables(scratch, tables);
    await runMigrations(
      scratch,
      migrations,
      Object.keys(migrations).filter((name) => !done.includes(name)),
    );
    return readTables(scratch, await tableNames(scratch));
  }).catch((error: Error) =>
    Promise.reject(new InputError(`That backup is damaged (${error.message}), so nothing was changed.`)),
  );
}

const installationOf = (store: Store): Promise<string | undefined> => readSetting(store, 'installation', z.string());

export async function makeBackup(store: Store): Promise<Buffer> {
  const installation = (await installationOf(store)) ?? randomUUID();
  await writeSetting(store, 'installation', installation);
  const zipper = createGzip({ level: constants.Z_BEST_SPEED });
  const zipped = zipper.toArray();
  let sizeBytes = 0;
  const write = (json: string): Promise<void> => {
    sizeBytes += Buffer.byteLength(json);
    if (sizeBytes > LARGEST_BACKUP_BYTES)
      throw new InputError('There is more than the 400 MB that a backup holds. Copy the data folder instead.');
    return new Promise((resolve) => zipper.write(json, () => resolve()));
  };
  try {
    await write(`{"formatVersion":${FORMAT_VERSION},"installation":${JSON.stringify(installation)},"local":`);
    await dump(store.local, LOCAL_MIGRATIONS, write);
    await write(',"shared":');
    await store.shared((db) => dump(db, SHARED_MIGRATIONS, write));
    await write('}');
  } finally {
    zipper.end();
  }
  return Buffer.concat(await zipped);
}

async function parseBackup(bytes: Buffer): Promise<z.output<typeof backupSchema>> {
  const value = await promisify(gunzip)(bytes, { maxOutputLength: LARGEST_BACKUP_BYTES })
    .then((json) => JSON.parse(json.toString()))
    .catch(() =>
      Promise.reject(new InputError('That is not a whole fitkiosk backup of at most 400 MB, so nothing was changed.')),
    );
  return validate(backupSchema, value, 'That backup');
}

/** The kiosk reads these tables' JSON when it starts, so none that is broken may get in. */
function settingsIn({ settings, calibrations, tapeChecks, catalogue }: Tables, shared: Tables): Settings {
  try {
    for (const { key, content } of [...catalogue, ...shared.catalogue])
      if (/^(product|chart):/.test(String(key))) JSON.parse(String(content));
    for (const { json } of [...settings, ...tapeChecks]) JSON.parse(String(json));
    for (const { json, emptyRoom } of calibrations) unpackCalibration(String(json), String(emptyRoom));
    return settingsSchema.parse(JSON.parse(String(settings.find(({ key }) => key === 'shop')?.json ?? '{}')));
  } catch {
    throw new InputError('That backup has damaged settings, calibrations or products, so nothing was changed.');
  }
}

/** Returns the shop's settings as restored. */
export async function restoreBackup(store: Store, bytes: Buffer): Promise<Settings> {
  const backup = await parseBackup(bytes);
  const local = await upToDate(backup.local, LOCAL_MIGRATIONS);
  const { profiles, ...rest } = await upToDate(backup.shared, SHARED_MIGRATIONS);
  const settings = settingsIn(local, rest);
  // A profile that its shopper has deleted must stay deleted, so profiles return only to a new, empty kiosk.
  const isNew = (await installationOf(store)) !== backup.installation && (await countProfiles(store)) === 0;
  await store.shared((db) => replaceTables(db, isNew ? { profiles, ...rest } : rest));
  await replaceTables(store.local, local);
  await deleteExpiredProfiles(store);
  return settings;
}
