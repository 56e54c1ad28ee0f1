// Anonymous figures: how often each thing happened each day. No time of day is kept, so no row points to a person.
import type { Migration } from 'kysely';
import type { Store } from './store.ts';

export interface UsageRow {
  /** YYYY-MM-DD, by the kiosk's own clock. */
  day: string;
  event: string;
  count: number;
}

export const createUsage: Migration = {
  up: (db) =>
    db.schema
      .createTable('usage')
      .addColumn('day', 'text', (column) => column.notNull())
      .addColumn('event', 'text', (column) => column.notNull())
      .addColumn('count', 'integer', (column) => column.notNull())
      .addPrimaryKeyConstraint('usage_key', ['day', 'event'])
      .execute(),
};

export async function countUsage({ local }: Store, event: string, now = new Date()): Promise<void> {
  const day = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  await local
    .insertInto('usage')
    .values({ day, event, count: 1 })
    .onConflict((conflict) =>
      conflict.columns(['day', 'event']).doUpdateSet((row) => ({ count: row('count', '+', 1) })),
    )
    .execute();
}

export const readUsage = ({ local }: Store): Promise<UsageRow[]> =>
  local.selectFrom('usage').selectAll().orderBy('day').orderBy('event').execute();
