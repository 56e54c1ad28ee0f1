// The operator's secret: a setup code until a password has been chosen. It has a file of its own, so that the reset
// command works beside a running kiosk, and no backup holds it.
import { randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { InputError } from '../../models/input-error.ts';

const secretSchema = z.object({
  formatVersion: z.literal(1),
  kind: z.enum(['setup-code', 'password']),
  salt: z.hex(),
  hash: z.hex().length(64),
});
export type Secret = z.output<typeof secretSchema>;

/** One of OWASP's recommended settings, and part of the file's format. */
const SCRYPT = { N: 2 ** 14, r: 8, p: 5 };
/** No 0, O, 1 or I. */
const CODE_LETTERS = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';

const pathIn = (folder: string): string => join(folder, 'operator-password.json');

function hashOf(kind: Secret['kind'], typed: string, salt: string): Promise<Buffer> {
  const text =
    kind === 'setup-code'
      ? typed
          .normalize('NFKC')
          .toUpperCase()
          .replace(/[^A-Z0-9]/g, '')
      : typed.normalize('NFKC');
  return new Promise((resolve, reject) =>
    scrypt(text, salt, 32, SCRYPT, (error, hash) => (error ? reject(error) : resolve(hash))),
  );
}

/** A file that is missing or damaged lets nobody in, until a setup code replaces it. */
export function readSecret(folder: string): Secret | undefined {
  try {
    return secretSchema.parse(JSON.parse(readFileSync(pathIn(folder), 'utf8')));
  } catch {
    return undefined;
  }
}

export async function writeSecret(folder: string, kind: Secret['kind'], text: string): Promise<void> {
  const salt = randomBytes(16).toString('hex');
  const secret: Secret = { formatVersion: 1, kind, salt, hash: (await hashOf(kind, text, salt)).toString('hex') };
  await writeFileAtomic(pathIn(folder), JSON.stringify(secret), { mode: 0o600 });
}

export const matches = async ({ kind, salt, hash }: Secret, typed: string): Promise<boolean> =>
  timingSafeEqual(await hashOf(kind, typed, salt), Buffer.from(hash, 'hex'));

/** Replaces any password with a new setup code, which it returns. */
export async function resetPassword(folder: string): Promise<string> {
  if (!existsSync(join(folder, 'kiosk.db')))
    throw new InputError(`${folder} holds no kiosk. Give the --data folder that the kiosk runs with.`);
  const group = (): string => Array.from({ length: 4 }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]).join('');
  const code = [group(), group(), group()].join('-');
  await writeSecret(folder, 'setup-code', code);
  return code;
}
