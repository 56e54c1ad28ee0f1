// A backup is gzipped JSON: the rows of both databases, with the migrations that they had been through.
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { constants, createGzip, gunzip } from 'node:zlib';
import { z } from 'zod';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import { LOCAL_MIGRATIONS, SHARED_MIGRATIONS } from '../store/migrations.ts';
import { countProfiles, deleteExpiredProfiles } from '../store/profiles.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { type Settings, settingsSchema } from '../web/settings-messages.ts';
import { unpackCalibration } from './calibration-history.ts';
import { dump, dumpSchema, replaceTables, type Tables, upToDate } from './database-dump.ts';

export const LARGEST_BACKUP_BYTES = 400 * 2 ** 20;
const LARGEST_BACKUP = `${LARGEST_BACKUP_BYTES / 2 ** 20} MB`;
const FORMAT_VERSION = 1;

const backupSchema = z.object({
  formatVersion: z.int().max(FORMAT_VERSION, 'needs a newer fitkiosk'),
  installation: z.string(),
  local: dumpSchema,
  shared: dumpSchema,
});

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
      throw new InputError(
        `There is more than the ${LARGEST_BACKUP} that a backup holds. Copy the data folder instead.`,
      );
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
      Promise.reject(
        new InputError(`That is not a whole fitkiosk backup of at most ${LARGEST_BACKUP}, so nothing was changed.`),
      ),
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
