import { readFileSync } from 'node:fs';
import { CLOTH_KERNEL_FILE } from '../../models/garments/cloth/kernel.ts';
import { Tailor } from '../../models/garments/tailor.ts';
import { loadBodyModel } from '../load-model.ts';
import { assetPath } from '../paths.ts';

export const loadTailor = (): Tailor =>
  new Tailor(loadBodyModel(), new WebAssembly.Module(readFileSync(assetPath(CLOTH_KERNEL_FILE))));
