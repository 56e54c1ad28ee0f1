import { parseJson } from '../../models/validate.ts';
import { readLimited } from './read-limited.ts';

const LARGEST_JSON_BYTES = 16 * 2 ** 20;

export const readJson = async (path: string): Promise<unknown> =>
  parseJson(await readLimited(path, LARGEST_JSON_BYTES), path);
