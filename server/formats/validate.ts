import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { z } from 'zod';
import { InputError } from '../../models/input-error.ts';
import { readLimited } from './read-limited.ts';

const LARGEST_TEXT_BYTES = 16 * 2 ** 20;

/** `what` names the thing for the user, such as a file's path. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? 'is missing' : undefined) });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  throw new InputError(`${what} is not valid. ${faults.join('; ')}`);
}

export const readText = async (path: string): Promise<string> =>
  legacyHookDecode(await readLimited(path, LARGEST_TEXT_BYTES), 'utf-8');

export async function readJson(path: string): Promise<unknown> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not JSON in UTF-8: ${(error as Error).message}`);
  }
}
