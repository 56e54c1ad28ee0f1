import type { Command } from 'commander';
import { dataOption, jsonOption } from '../options.ts';
import { printResult } from '../output.ts';

export function addResetPassword(program: Command): void {
  program
    .command('reset-password')
    .description("forget the operator's password, and print a setup code for choosing another")
    .addOption(dataOption())
    .addOption(jsonOption())
    .action(async (options: { data: string; json?: boolean }) => {
      const setupCode = await (await import('../../operator/password.ts')).resetPassword(options.data);
      printResult(
        options,
        { setupCode },
        `Every console is signed out. Open /operator and give this setup code: ${setupCode}`,
      );
    });
}
