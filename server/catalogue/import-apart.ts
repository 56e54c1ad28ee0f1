// A running kiosk imports in a process of its own, so that a scan goes on meanwhile and the memory is given back.
import { fork } from 'node:child_process';
import { InputError } from '../../models/input-error.ts';
import { builtPath } from '../paths.ts';
import type { ImportReport } from '../web/shop-messages.ts';
import type { ImportOptions } from './import.ts';
import type { Upload } from './sheets.ts';

export interface ImportJob {
  data: string;
  database?: string;
  uploads: Upload[];
  options: ImportOptions;
}

export type ImportOutcome = { report: ImportReport } | { refusal: string } | { fault: string };

export const importApart = (job: ImportJob): Promise<ImportReport> =>
  new Promise((resolve, reject) => {
    fork(builtPath('server/catalogue/import-process.ts'), { serialization: 'advanced', execArgv: [] })
      .on('message', (outcome: ImportOutcome) => {
        if ('report' in outcome) resolve(outcome.report);
        else reject('refusal' in outcome ? new InputError(outcome.refusal) : new Error(outcome.fault));
      })
      .on('error', reject)
      .on('close', () => reject(new InputError('The import stopped short. Try it in smaller parts.')))
      .send(job);
  });
