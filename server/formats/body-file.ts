import type { Person } from '../../models/body/avatar.ts';
import { parsePerson } from '../../models/body/person.ts';
import type { Population } from '../../models/body/population.ts';
import { readJson } from './json-file.ts';

export const readBodyFile = async (path: string, population: Population): Promise<Person> =>
  parsePerson(population, await readJson(path));
