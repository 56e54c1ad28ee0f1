#!/usr/bin/env node
// Each command declares itself here and loads its work only when it runs, so that --help is quick.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { InputError } from '../../models/input-error.ts';
import { packagePath } from '../paths.ts';
import { addAnimate } from './commands/animate.ts';
import { addAvatar } from './commands/avatar.ts';
import { addCalibrate } from './commands/calibrate.ts';
import { addCatalogue } from './commands/catalogue.ts';
import { addMeasure } from './commands/measure.ts';
import { addRecord, addRecover } from './commands/record.ts';
import { addResetPassword } from './commands/reset-password.ts';
import { addScan } from './commands/scan.ts';
import { addServe } from './commands/serve.ts';
import { addSimulate } from './commands/simulate.ts';
import { addSize } from './commands/size.ts';
import { addTryon } from './commands/tryon.ts';
import { endProgress } from './output.ts';
import { spareInputs } from './spare-inputs.ts';

const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: 'No such file or folder',
  EEXIST: 'This already exists, and is left as it is',
  EACCES: 'Permission denied',
  EISDIR: 'This is a folder, not a file',
  ENOTDIR: 'Part of this path is a file, not a folder',
  ENOSPC: 'The disk is full',
};

function describe(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const { code = '', path, message } = error as NodeJS.ErrnoException;
  return code in SYSTEM_FAULTS ? [SYSTEM_FAULTS[code], path].filter(Boolean).join(': ') : message;
}

function fail(error: unknown): void {
  endProgress();
  console.error(`fitkiosk: ${describe(error)}`);
  if (process.env.FITKIOSK_DEBUG) console.error(error);
  process.exitCode = 1;
}

const { description, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
const program = new Command('fitkiosk')
  .description(description)
  .version(version)
  .hook('preAction', (_, command) => spareInputs(command))
  .showHelpAfterError('Add --help to see the options.');
addServe(program);
addScan(program);
addCalibrate(program);
addRecord(program);
addRecover(program);
addResetPassword(program);
addAvatar(program);
addSize(program);
addCatalogue(program);
addMeasure(program);
addTryon(program);
addAnimate(program);
addSimulate(program);

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
});

try {
  await program.parseAsync();
} catch (error) {
  fail(error);
}
