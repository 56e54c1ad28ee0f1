import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { InputError } from '../../models/input-error.ts';
import { explainFullDisk } from './store.ts';

const UNWRITABLE_CODES = /^(EACCES|EPERM|EROFS|ENOTDIR|EEXIST)$/;

/**
 * Keeps any other kiosk out of the data folder, until the function that it returns is called.
 * A second would replace this one's setup code, and mend a recording that is still being written.
 */
export function claimFolder(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    // SQLite's lock is the system's own, so a kiosk that is killed leaves none behind. The file stays empty.
    const lock = new Database(join(folder, 'kiosk.lock'), { timeout: 0 });
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => void lock.close();
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (code === 'SQLITE_BUSY')
      throw new InputError(`Another kiosk is running on ${folder}. Stop it, or give this one its own --data folder.`);
    if (UNWRITABLE_CODES.test(code))
      throw new InputError(`${folder} is not a folder that can be written (${code}). Choose another with --data.`);
    throw explainFullDisk(error);
  }
}
