import { type Command, Option } from 'commander';
import type { AvatarFormat } from '../../../models/formats/avatar-bytes.ts';
import { InputError } from '../../../models/input-error.ts';
import type { Order } from '../../batch/make-avatars.ts';
import { jsonOption, parseSeed, wholeBetween } from '../options.ts';
import { endProgress, printResult, showProgress, tableOf } from '../output.ts';

interface Options {
  out?: string;
  template?: string;
  random?: number;
  seed: number;
  format?: AvatarFormat;
  json?: boolean;
}

const MOST_RANDOM = 50_000;

const loadModel = async () => (await import('../../load-model.ts')).loadBodyModel();
const loadMannequin = async ({ template }: Options) =>
  template ? (await import('../../formats/mannequin-file.ts')).readMannequinFile(template) : undefined;

async function makeOne(path: string, options: Options): Promise<void> {
  const { checkAvatarPath, writeAvatar } = await import('../../formats/avatar-file.ts');
  const format = options.out && checkAvatarPath(options.out);
  if (options.format && options.format !== format)
    throw new InputError(`--format is for many avatars. For one, give --out FILE.${options.format}.`);
  const { readBodyFile } = await import('../../formats/body-file.ts');
  const { checkedAvatar } = await import('../../../models/body/checked-avatar.ts');
  const model = await loadModel();
  const person = await readBodyFile(path, model.population);
  const mannequin = await loadMannequin(options);
  const avatar = checkedAvatar(mannequin ?? model, person);
  if (options.out) await writeAvatar(options.out, avatar, mannequin?.parts);
  const { measurements, warnings } = avatar;
  printResult(options, { measurements, warnings }, [tableOf(measurements), ...warnings].join('\n'));
}

async function ordersOf(
  path: string | undefined,
  { random = 0, seed }: Options,
): Promise<{ people: Order[]; warnings: string[] }> {
  const { population } = await loadModel();
  if (path) return (await import('../../formats/people-table.ts')).readPeople(path, population);
  const { randomPerson } = await import('../../../models/body/random-person.ts');
  const people = Array.from({ length: random }, (_, index) => ({ read: () => randomPerson(population, seed, index) }));
  return { people, warnings: [] };
}

async function makeMany(path: string | undefined, options: Options): Promise<void> {
  const { out, format } = options;
  if (!out && !options.json)
    throw new InputError('Name a folder for the avatars with --out, or add --json for their measurements alone.');
  if (out && /\.(glb|obj)$/i.test(out))
    throw new InputError('For many avatars --out names a folder, and --format the kind of file.');
  const { people, warnings } = await ordersOf(path, options);
  const { makeAvatars } = await import('../../batch/make-avatars.ts');
  const { avatars, errors } = await makeAvatars(people, {
    folder: out,
    format,
    mannequin: await loadMannequin(options),
    onProgress: (share) => showProgress('Making avatars', share),
  });
  endProgress();
  const placeOf = ({ line }: { line?: number }): string => (path ? `${path}, line ${line}: ` : '');
  for (const warning of warnings) console.error(warning);
  for (const avatar of avatars) for (const warning of avatar.warnings) console.error(placeOf(avatar) + warning);
  for (const error of errors) console.error(`fitkiosk: ${placeOf(error)}${error.message}`);
  printResult(options, { avatars, errors, warnings }, `Wrote ${avatars.length} of ${people.length} avatars to ${out}.`);
  if (errors.length > 0) process.exitCode = 1;
}

function avatar(path: string | undefined, options: Options): Promise<void> {
  if (!path === !options.random) throw new InputError('Give one of BODY.json, PEOPLE.csv and --random N.');
  if (path && /\.xlsx?$/i.test(path)) throw new InputError(`${path} is a workbook. Save it as CSV.`);
  return path && !/\.(csv|tsv|txt)$/i.test(path) ? makeOne(path, options) : makeMany(path, options);
}

export function addAvatar(program: Command): void {
  program
    .command('avatar')
    .description('make rigged bodies that have the given measurements')
    .argument('[file]', 'BODY.json, such as { "sex": "female", "stature": 1680 }, or PEOPLE.csv with one person a row')
    .option('--out <path>', 'for one body, a skinned .glb or a bare .obj; for many, a folder')
    .option('--template <file>', 'reshape this rigged glTF mannequin in place of our own mesh')
    .option('--random <count>', 'that many imaginary adults', wholeBetween(1, MOST_RANDOM))
    .option('--seed <number>', 'chooses the imaginary adults', parseSeed, 1)
    .addOption(new Option('--format <kind>', 'of the files in a folder (default: glb)').choices(['glb', 'obj']))
    .addOption(jsonOption())
    .action(avatar);
}
