import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../models/input-error.ts';
import { isAttachment } from './files.ts';
import { checkImportSize } from './import.ts';
import { readUpload, type Upload } from './sheets.ts';

/** Excel and file managers leave hidden and lock files beside the real ones. */
const isImportable = (name: string): boolean =>
  !/^[.~]/.test(name) && (isAttachment(name) || /\.(csv|tsv|xlsx)$/i.test(name));

/** A folder stands for the sheets, pictures and meshes in it. */
export async function readUploads(paths: string[]): Promise<Upload[]> {
  const files: string[] = [];
  for (const path of paths) {
    const names = (await stat(path)).isDirectory() && (await readdir(path)).filter(isImportable).sort();
    if (names && names.length === 0) throw new InputError(`${path} holds no sheets, pictures or meshes.`);
    files.push(...(names ? names.map((name) => join(path, name)) : [path]));
  }
  checkImportSize((await Promise.all(files.map((file) => stat(file)))).map(({ size }) => size));
  const uploads: Upload[] = [];
  for (const file of files) uploads.push(await readUpload(file));
  return uploads;
}
