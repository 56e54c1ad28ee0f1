import { EventEmitter } from 'node:events';
import type { Migration } from 'kysely';
import type { z } from 'zod';
import { validate } from '../../models/validate.ts';
import { type Settings, settingsSchema } from '../web/settings-messages.ts';
import type { Store } from './store.ts';

export interface SettingRow {
  key: string;
  json: string;
}

export const createSettings: Migration = {
  up: (db) =>
    db.schema
      .createTable('settings')
      .addColumn('key', 'text', (column) => column.primaryKey())
      .addColumn('json', 'text', (column) => column.notNull())
      .execute(),
};

export async function readSetting<Schema extends z.ZodType>(
  { local }: Store,
  key: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  const row = await local.selectFrom('settings').select('json').where('key', '=', key).executeTakeFirst();
  return row && validate(schema, JSON.parse(row.json), `The stored setting “${key}”`);
}

export async function writeSetting({ local }: Store, key: string, value: unknown): Promise<void> {
  const json = JSON.stringify(value);
  await local
    .insertInto('settings')
    .values({ key, json })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ json }))
    .execute();
}

/** How this kiosk looks and behaves. */
export class ShopSettings extends EventEmitter<{ change: [Settings] }> {
  private constructor(
    private readonly store: Store,
    public current: Settings,
  ) {
    super();
  }

  static async load(store: Store): Promise<ShopSettings> {
    return new ShopSettings(store, (await readSetting(store, 'shop', settingsSchema)) ?? settingsSchema.parse({}));
  }

  /** Changes nothing if any of it is refused. */
  async update(patch: object): Promise<Settings> {
    const settings = validate(settingsSchema, { ...this.current, ...patch }, 'That setting');
    await writeSetting(this.store, 'shop', settings);
    this.current = settings;
    this.emit('change', settings);
    return settings;
  }
}
