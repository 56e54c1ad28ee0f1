// Workbooks are read in a worker with a small heap: a few bytes can describe a sheet of billions of empty cells.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../models/input-error.ts';
import { builtPath } from '../paths.ts';
import type { Sheet, Upload } from './sheets.ts';

const HEAP_MB = 400;

export async function parseWorkbook({ name, bytes }: Upload): Promise<Sheet[]> {
  const worker = new Worker(builtPath('server/catalogue/workbook-worker.ts'), {
    workerData: bytes,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  try {
    const [sheetsJson] = await once(worker, 'message');
    return JSON.parse(sheetsJson);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'it has too many cells' : message;
    throw new InputError(`${name} cannot be read as an Excel workbook: ${cause}. Try saving it as CSV.`);
  }
}
