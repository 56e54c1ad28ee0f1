import type { Command } from 'commander';
import { jsonOption, numberBetween } from '../options.ts';
import { printResult, tableOf } from '../output.ts';

async function measure(path: string, options: { statureMm?: number; out?: string; json?: boolean }): Promise<void> {
  const { checkAvatarPath, writeAvatar } = await import('../../formats/avatar-file.ts');
  if (options.out) checkAvatarPath(options.out);
  const { measureMeshFile } = await import('../../measure/measure-mesh.ts');
  const measured = await measureMeshFile(path, options);
  if (options.out) await writeAvatar(options.out, measured);
  printResult(options, { measurements: measured.measurements }, tableOf(measured.measurements));
}

export function addMeasure(program: Command): void {
  program
    .command('measure')
    .description('measure a standing body from any scanner, whatever its unit and up axis')
    .argument('<mesh>', 'an .obj, .ply or .glb file')
    .option(
      '--stature-mm <number>',
      'for a mesh of no known unit, such as one made from photographs',
      numberBetween(1000, 2300),
    )
    .option('--out <file>', 'also save the fitted body, skinned (.glb) or bare (.obj)')
    .addOption(jsonOption())
    .action(measure);
}
