import type { Command } from 'commander';
import type { TryOnOptions } from '../../garments/try-on-from-files.ts';
import { databaseOption, jsonOption } from '../options.ts';
import { printResult } from '../output.ts';

async function tryon(bodyPath: string, options: TryOnOptions & { json?: boolean }): Promise<void> {
  const { tryOnFromFiles } = await import('../../garments/try-on-from-files.ts');
  const { tableOfTryOn } = await import('../../garments/try-on-report.ts');
  const report = await tryOnFromFiles(bodyPath, options);
  printResult(options, report, tableOfTryOn(report));
  if (options.out && !report.isWearable) console.error(`It cannot be worn, so ${options.out} was not written.`);
}

export function addTryon(program: Command): void {
  program
    .command('tryon')
    .description('drape a garment on a body, and say how it fits')
    .argument('<body.json>', 'what `scan` prints, or any subset of measurements')
    .requiredOption(
      '--garment <id>',
      't-shirt, shirt, blouse, jumper, jacket, jeans, slim-jeans, trousers, skirt or dress',
    )
    .option('--size <label>', 'the advised size, if none is given')
    .option('--colour <name>', 'one of the garment’s colours')
    .option('--out <file.glb>', 'save the body and the drape, skinned')
    .option('--fit-map', 'colour the saved drape by strain and gap')
    .option('--data <folder>', 'take the garment from this kiosk’s catalogue, by its product id')
    .addOption(databaseOption())
    .addOption(jsonOption())
    .action(tryon);
}
