import { type Command, Option } from 'commander';
import type { Preference } from '../../../models/garments/sizing/advice.ts';
import type { SizeOptions } from '../../catalogue/advise-from-files.ts';
import { jsonOption, numberBetween } from '../options.ts';
import { printResult } from '../output.ts';

export const withChartOptions = (command: Command): Command =>
  command
    .addOption(new Option('--unit <unit>', 'for a chart that names none').choices(['cm', 'in', 'mm']))
    .addOption(
      new Option('--measures <what>', 'for a chart that does not say what it measures').choices([
        'body',
        'garment',
        'flat',
      ]),
    );

async function size(chartPath: string, bodyPath: string, options: SizeOptions & { json?: boolean }): Promise<void> {
  const { adviseFromFiles } = await import('../../catalogue/advise-from-files.ts');
  const advice = await adviseFromFiles(chartPath, bodyPath, options);
  const width = Math.max(...advice.sizes.map((each) => each.size.length));
  const rows = advice.sizes.map(
    (each) => `${each.size === advice.recommended ? '>' : ' '} ${each.size.padEnd(width)}  ${each.words}`,
  );
  printResult(options, advice, [advice.reason, '', ...rows, '', ...advice.notes].join('\n'));
}

export function addSize(program: Command): void {
  const preferences: Preference[] = ['close', 'regular', 'loose'];
  withChartOptions(program.command('size'))
    .description('advise on a size from a retailer’s chart')
    .argument('<chart>', 'a CSV or XLSX file, or the id of a bundled garment')
    .argument('<body.json>', 'what `scan` prints, or any subset of measurements')
    .addOption(new Option('--fit <preference>', 'how the shopper likes it').choices(preferences).default('regular'))
    .option('--style <id>', 'take ease and stretch from this bundled garment')
    .option('--stretch <percent>', 'how far the fabric stretches', numberBetween(0, 100))
    .option('--name <name>', 'which chart, of several in the file')
    .addOption(jsonOption())
    .action(size);
}
