// Saved profiles. Each is encrypted under its shopper's code, which is not stored: a copy of the database shows no body.
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Migration } from 'kysely';
import type { Profile } from '../web/profile-messages.ts';
import { newCode } from './profile-code.ts';
import type { Store } from './store.ts';

export interface ProfileRow {
  id: string;
  /** Base 64 of the nonce, the tag and the encrypted, deflated JSON. */
  sealed: string;
  expiresAtMs: number;
}

export interface SavedProfile {
  code: string;
  expiresAtMs: number;
}

export const createProfiles: Migration = {
  async up(db) {
    await db.schema
      .createTable('profiles')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('sealed', 'text', (column) => column.notNull())
      .addColumn('expiresAtMs', 'bigint', (column) => column.notNull())
      .execute();
    await db.schema.createIndex('profiles_by_expiry').on('profiles').column('expiresAtMs').execute();
  },
};

const FORMAT_VERSION = 1;
const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const DELETED_AT_ONCE = 100;
const MS_PER_HOUR = 3_600_000;

const derive = (code: string, purpose: 'id' | 'key'): Buffer =>
  Buffer.from(hkdfSync('sha256', code, 'fitkiosk profile', purpose, 32));
const idOf = (code: string): string => derive(code, 'id').toString('hex');

function seal(code: string, profile: Profile): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, derive(code, 'key'), nonce);
  const plain = deflateRawSync(JSON.stringify({ formatVersion: FORMAT_VERSION, profile }));
  const secret = [cipher.update(plain), cipher.final()];
  return Buffer.concat([nonce, cipher.getAuthTag(), ...secret]).toString('base64');
}

function unseal(code: string, sealed: string): Profile {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, derive(code, 'key'), bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  const plain = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
  return JSON.parse(inflateRawSync(plain).toString()).profile;
}

/** Resolves once the profile is on disk. With a `code`, it replaces what that code held. */
export async function saveProfile(
  store: Store,
  profile: Profile,
  keepDays: number,
  code = newCode(),
): Promise<SavedProfile> {
  // Rounded down to the hour, so that the row does not tell when its shopper stood at the kiosk.
  const expiresAtMs = MS_PER_HOUR * Math.floor(Date.now() / MS_PER_HOUR + 24 * keepDays);
  const content = { sealed: seal(code, profile), expiresAtMs };
  await store.shared((db) =>
    db
      .insertInto('profiles')
      .values({ id: idOf(code), ...content })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(content))
      .execute(),
  );
  return { code, expiresAtMs };
}

export async function findProfile(
  store: Store,
  code: string,
): Promise<(SavedProfile & { profile: Profile }) | undefined> {
  const row = await store.shared((db) =>
    db
      .selectFrom('profiles')
      .selectAll()
      .where('id', '=', idOf(code))
      .where('expiresAtMs', '>', Date.now())
      .executeTakeFirst(),
  );
  return row && { code, expiresAtMs: row.expiresAtMs, profile: unseal(code, row.sealed) };
}

/** Returns false if there was none. */
export async function deleteProfile(store: Store, code: string): Promise<boolean> {
  const result = await store.shared((db) => db.deleteFrom('profiles').where('id', '=', idOf(code)).executeTakeFirst());
  return result.numDeletedRows > 0;
}

/** A few at a time, since SQLite works on the thread that answers the shopper. */
export async function deleteExpiredProfiles(store: Store): Promise<void> {
  for (;;) {
    const { numDeletedRows } = await store.shared((db) => {
      const expired = db.selectFrom('profiles').select('id').where('expiresAtMs', '<=', Date.now());
      return db.deleteFrom('profiles').where('id', 'in', expired.limit(DELETED_AT_ONCE)).executeTakeFirst();
    });
    if (numDeletedRows < DELETED_AT_ONCE) return;
    await setImmediate();
  }
}

export async function countProfiles(store: Store): Promise<number> {
  const { count } = await store.shared((db) =>
    db.selectFrom('profiles').select(db.fn.countAll<number>().as('count')).executeTakeFirstOrThrow(),
  );
  return count;
}
