import { readFile } from 'node:fs/promises';
import type { z } from 'zod';
import { InputError } from '../../models/input-error.ts';

/** `what` names the thing for the user, such as a file's path. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
  const result = schema.safeParse(value, { error: (issue) => (issue.input === undefined ? 'is missing' : undefined) });
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  throw new InputError(`${what} is not valid. ${faults.join('; ')}`);
}

export const readText = async (path: string): Promise<string> => new TextDecoder().decode(await readFile(path));

export async function readJson(path: string): Promise<unknown> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not JSON in UTF-8: ${(error as Error).message}`);
  }
}
