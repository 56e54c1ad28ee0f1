import { InputError } from '../../models/input-error.ts';
import { openStore } from '../store/store.ts';
import { Catalogue } from './catalogue.ts';
import { importFiles } from './import.ts';
import type { ImportJob, ImportOutcome } from './import-apart.ts';

async function run({ data, database, uploads, options }: ImportJob): Promise<ImportOutcome> {
  const store = await openStore(data, database);
  try {
    return { report: await importFiles(await Catalogue.open(store), uploads, options) };
  } finally {
    await store.close();
  }
}

process.once('message', async (job: ImportJob) => {
  const outcome = await run(job).catch((error: Error) =>
    error instanceof InputError ? { refusal: error.message } : { fault: error.message },
  );
  process.send?.(outcome, () => process.exit());
});
