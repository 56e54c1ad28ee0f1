// Checks on what users supply, for the server and the pages alike.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { z } from 'zod';
import { InputError } from './input-error.ts';

/** `what` names the thing for the user, such as a file's path. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? 'is missing' : undefined) });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  throw new InputError(`${what} is not valid. ${faults.join('; ')}`);
}

export function parseJson(bytes: Uint8Array, what: string): unknown {
  try {
    return JSON.parse(legacyHookDecode(bytes, 'utf-8'));
  } catch (error) {
    throw new InputError(`${what} is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

/** For a JSON file that says what it is. */
export function checkVersion(value: unknown, ours: { format: string; version: number }, what: string): void {
  const { format, version } = (value ?? {}) as Partial<typeof ours>;
  if (format !== ours.format)
    throw new InputError(`${what} is another kind of file: it lacks "format": "${ours.format}".`);
  if (typeof version === 'number' && version > ours.version)
    throw new InputError(`${what} is of version ${version}, from a later fitkiosk. Update this one to open it.`);
  if (version !== ours.version) throw new InputError(`${what} lacks "version": ${ours.version}.`);
}
