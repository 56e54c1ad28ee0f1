// One database's rows as JSON, whatever its tables, and back again.
// They return by way of a scratch database, which checks every row and brings an older dump up to date.
import { Kysely, type Migration, SqliteDialect, sql } from 'kysely';
import Database from 'libsql';
import { z } from 'zod';
import { InputError } from '../../models/input-error.ts';

const ROWS_AT_ONCE = 200;
const ROWS_PER_PIECE = 1000;

const tablesSchema = z.record(z.string(), z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))));
export const dumpSchema = z.object({ migrations: z.array(z.string()), tables: tablesSchema });

export type Tables = z.output<typeof tablesSchema>;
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

export const replaceTables = (db: AnyDatabase, tables: Tables): Promise<void> =>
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
export async function dump(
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

export function upToDate(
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
