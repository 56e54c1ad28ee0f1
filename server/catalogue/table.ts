// The catalogue's one table. The shared database holds it, and each kiosk keeps a copy for when that is out of reach.
import { setImmediate } from 'node:timers/promises';
import type { Kysely, Migration } from 'kysely';

export type Kind = 'product' | 'chart' | 'file' | 'revision';

export interface CatalogueRow {
  /** The kind, a colon, and the name in lower case. */
  key: string;
  /** New with every write, so a kiosk fetches only the rows that changed. */
  stamp: string;
  /** JSON, or a file in base64. */
  content: string;
}

export type CatalogueDb = Kysely<{ catalogue: CatalogueRow }>;

/** Kysely's types do not let a database stand for one with fewer tables. */
export const catalogueIn = <Tables extends { catalogue: CatalogueRow }>(db: Kysely<Tables>): CatalogueDb =>
  db as unknown as CatalogueDb;

export const keyOf = (kind: Kind, name: string): string => `${kind}:${name.toLowerCase()}`;
/** Every change restamps this row first, which makes writers take turns. */
export const REVISION_KEY = keyOf('revision', '');

export const createCatalogue: Migration = {
  up: (db) =>
    db.schema
      .createTable('catalogue')
      .addColumn('key', 'text', (column) => column.primaryKey())
      .addColumn('stamp', 'text', (column) => column.notNull())
      .addColumn('content', 'text', (column) => column.notNull())
      .execute(),
};

const ROWS_PER_QUERY = 500;

/** Files are large, so each travels alone. */
export function* batchesOf<Item>(items: Item[], keyFor: (item: Item) => string): Generator<Item[]> {
  const isFile = (item: Item): boolean => keyFor(item).startsWith('file:');
  for (const file of items.filter(isFile)) yield [file];
  const rest = items.filter((item) => !isFile(item));
  for (let at = 0; at < rest.length; at += ROWS_PER_QUERY) yield rest.slice(at, at + ROWS_PER_QUERY);
}

export async function writeRows(db: CatalogueDb, rows: CatalogueRow[], removedKeys: string[]): Promise<void> {
  for (const keys of batchesOf(removedKeys, String))
    await db.deleteFrom('catalogue').where('key', 'in', keys).execute();
  for (const batch of batchesOf(rows, ({ key }) => key)) {
    await db
      .insertInto('catalogue')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .column('key')
          .doUpdateSet(({ ref }) => ({ stamp: ref('excluded.stamp'), content: ref('excluded.content') })),
      )
      .execute();
    // SQLite answers at once, so without this a large catalogue would hold up the kiosk's screen.
    await setImmediate();
  }
}

export const readStamps = async (db: CatalogueDb): Promise<Map<string, string>> =>
  new Map((await db.selectFrom('catalogue').select(['key', 'stamp']).execute()).map(({ key, stamp }) => [key, stamp]));

export const readRows = (db: CatalogueDb, keys: string[]): Promise<CatalogueRow[]> =>
  db.selectFrom('catalogue').selectAll().where('key', 'in', keys).execute();
