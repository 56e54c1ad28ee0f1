import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../../models/input-error.ts';

const INPUT_OPTIONS = ['template', 'motion', 'calibration'];

/** The same for one file under any of its names: through a link, or in another letter case where that counts alike. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : undefined;
}

/** Refuses an --out that is one of the files that the command reads. */
export function spareInputs(command: Command): void {
  const options = command.opts<Record<string, string | undefined>>();
  const out = options.out && identityOf(options.out);
  if (!out) return;
  const inputs = [...command.args, ...INPUT_OPTIONS.map((name) => options[name])];
  const lost = inputs.find((path) => path && identityOf(path) === out);
  if (lost) throw new InputError(`--out would overwrite ${lost}, which this command reads. Name another file.`);
}
