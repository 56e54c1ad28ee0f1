import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, type Migration, Migrator } from 'kysely';
import { InputError } from '../../models/input-error.ts';
import { postgresDialect, sqliteDialect } from './dialects.ts';
import { LOCAL_MIGRATIONS, type LocalTables, SHARED_MIGRATIONS, type SharedTables } from './migrations.ts';

export interface Store {
  folder: string;
  recordingsFolder: string;
  local: Kysely<LocalTables>;
  /** Throws `StoreUnavailable` while the shared database is down or full, and works again once it is back. */
  shared<Result>(work: (db: Kysely<SharedTables>) => Promise<Result>): Promise<Result>;
  /** Why the last use of `shared` failed, if it was for the database's sake. */
  fault?: string;
  close(): Promise<void>;
}

const FAULT_MESSAGES = {
  'disk-full': 'The disk is full, so nothing was saved. Free some space and try again.',
  'store-down': 'The shared database cannot be reached. Check its server and address, and try again.',
};

export class StoreUnavailable extends InputError {
  constructor(
    readonly fault: keyof typeof FAULT_MESSAGES,
    cause: unknown,
  ) {
    super(`${FAULT_MESSAGES[fault]} (${(cause as Error).message || (cause as NodeJS.ErrnoException).code})`);
  }
}

const FULL_CODES = /^(ENOSPC|EDQUOT|SQLITE_FULL|53100)$/;
/** The network's errors, and PostgreSQL's classes for connections, logins, missing databases, resources and shutdowns. */
const DOWN_CODES = /^(E[A-Z_]+|(08|28|3D|53|57)\w{3})$/;
/** `pg` gives these no code. */
const DOWN_MESSAGES = /connection (terminated|error)|timeout/i;

/** A `StoreUnavailable` if the error means a full disk, and otherwise the error as it was. */
export const explainFullDisk = (error: unknown): unknown =>
  FULL_CODES.test((error as NodeJS.ErrnoException).code ?? '') ? new StoreUnavailable('disk-full', error) : error;

function explain(error: unknown): unknown {
  const { code = '', message } = error as NodeJS.ErrnoException;
  const isDown = !(error instanceof InputError) && (DOWN_CODES.test(code) || DOWN_MESSAGES.test(message));
  return isDown && !FULL_CODES.test(code) ? new StoreUnavailable('store-down', error) : explainFullDisk(error);
}

async function migrate<Tables>(db: Kysely<Tables>, migrations: Record<string, Migration>): Promise<void> {
  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider, allowUnorderedMigrations: true }).migrateToLatest();
  if (error instanceof Error && /previously executed migration .* is missing/.test(error.message))
    throw new InputError('The database was written by a later fitkiosk. Update this one; nothing was changed.');
  if (error) throw error;
}

/** Without a PostgreSQL URL, the shared tables are a second SQLite file in the folder. */
export async function openStore(folder: string, postgresUrl?: string): Promise<Store> {
  if (postgresUrl && !/^postgres(ql)?:\/\//.test(postgresUrl))
    throw new InputError('The database must be a URL such as postgres://user:password@host/name.');
  const recordingsFolder = join(folder, 'recordings');
  mkdirSync(recordingsFolder, { recursive: true, mode: 0o700 });
  const local = new Kysely<LocalTables>({ dialect: sqliteDialect(join(folder, 'kiosk.db')) });
  await migrate(local, LOCAL_MIGRATIONS).catch((error) => Promise.reject(explainFullDisk(error)));
  const db = new Kysely<SharedTables>({
    dialect: postgresUrl ? await postgresDialect(postgresUrl) : sqliteDialect(join(folder, 'shared.db')),
  });
  // Migrated on first use, so that a kiosk starts while the server is down.
  let migrated: Promise<void> | undefined;
  const store: Store = {
    folder,
    recordingsFolder,
    local,
    async shared(work) {
      migrated ??= migrate(db, SHARED_MIGRATIONS).catch((error) => {
        migrated = undefined;
        throw error;
      });
      try {
        await migrated;
        const result = await work(db);
        store.fault = undefined;
        return result;
      } catch (thrown) {
        const error = explain(thrown);
        if (error instanceof StoreUnavailable) store.fault = error.message;
        throw error;
      }
    },
    close: async () => void (await Promise.all([local.destroy(), db.destroy()])),
  };
  return store;
}
