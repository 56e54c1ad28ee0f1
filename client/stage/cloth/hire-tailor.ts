import { BODY_MODEL_FILE } from '../../../models/body/body-model.ts';
import { fetchBodyModel } from '../../../models/body/fetch-model.ts';
import { CLOTH_KERNEL_FILE } from '../../../models/garments/cloth/kernel.ts';
import { Tailor } from '../../../models/garments/tailor.ts';

let hired: Promise<Tailor> | undefined;

/** One for each worker. After a failed download the next call tries again. */
export function hireTailor(modelFile = BODY_MODEL_FILE): Promise<Tailor> {
  hired ??= Promise.all([
    fetchBodyModel(`/assets/${modelFile}`),
    WebAssembly.compileStreaming(fetch(`/assets/${CLOTH_KERNEL_FILE}`)),
  ]).then(
    ([model, kernel]) => new Tailor(model, kernel),
    (error) => {
      hired = undefined;
      throw error;
    },
  );
  return hired;
}
