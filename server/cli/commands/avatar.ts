import type { Command } from 'commander';
import { jsonOption } from '../options.ts';
import { printResult, tableOf } from '../output.ts';

async function avatar(bodyPath: string, options: { out?: string; json?: boolean }): Promise<void> {
  const { checkAvatarPath, writeAvatar } = await import('../../formats/avatar-file.ts');
  if (options.out) checkAvatarPath(options.out);
  const { readBodyFile } = await import('../../formats/body-file.ts');
  const { makeAvatar } = await import('../../../models/body/avatar.ts');
  const model = (await import('../../load-model.ts')).loadBodyModel();
  const made = makeAvatar(model, await readBodyFile(bodyPath, model.population));
  if (options.out) await writeAvatar(options.out, made);
  printResult(options, { measurements: made.measurements }, tableOf(made.measurements));
}

export function addAvatar(program: Command): void {
  program
    .command('avatar')
    .description('make a rigged body that has the given measurements')
    .argument('<body.json>', 'what `scan` prints, or any subset, such as { "sex": "female", "stature": 1680 }')
    .option('--out <file>', 'save it skinned (.glb) or bare (.obj)')
    .addOption(jsonOption())
    .action(avatar);
}
