import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseJson } from '../../models/validate.ts';
import { readLimited } from './read-limited.ts';

export { validate } from '../../models/validate.ts';

const LARGEST_TEXT_BYTES = 16 * 2 ** 20;

export const readText = async (path: string): Promise<string> =>
  legacyHookDecode(await readLimited(path, LARGEST_TEXT_BYTES), 'utf-8');

export const readJson = async (path: string): Promise<unknown> =>
  parseJson(await readLimited(path, LARGEST_TEXT_BYTES), path);
