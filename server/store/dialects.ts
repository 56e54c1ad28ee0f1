import { closeSync, openSync } from 'node:fs';
import { type Dialect, PostgresDialect, SqliteAdapter, SqliteDialect } from 'kysely';
import Database from 'libsql';
import { InputError } from '../../models/input-error.ts';

const PATIENCE_MS = 4000;

/** SQLite can roll back a change of schema, though Kysely assumes not. A power cut then never leaves half a migration. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function sqliteDialect(path: string): Dialect {
  closeSync(openSync(path, 'a', 0o600));
  const database = new Database(path, { timeout: PATIENCE_MS });
  try {
    // A rollback journal, unlike a write-ahead log, keeps no copy of a row after it is deleted.
    database.exec('PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON');
  } catch (error) {
    database.close();
    if (!/^SQLITE_(NOTADB|CORRUPT)/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(
      `${path} is damaged, and is left as it is. Start on a new --data folder and restore a backup.`,
    );
  }
  return Object.assign(new SqliteDialect({ database }), { createAdapter: () => new TransactionalAdapter() });
}

export async function postgresDialect(connectionString: string): Promise<Dialect> {
  const { Pool, TypeOverrides, types } = await import('pg');
  const asInSqlite = new TypeOverrides();
  asInSqlite.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString,
    types: asInSqlite,
    max: 4,
    connectionTimeoutMillis: PATIENCE_MS,
    query_timeout: 3 * PATIENCE_MS,
  });
  // A connection that drops would otherwise end the process. The query that meets it reports the fault.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}
