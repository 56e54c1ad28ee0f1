import { type Remote, wrap } from 'comlink';
import type { ClothWork } from './cloth-worker.ts';

export const startClothWorker = (): Remote<ClothWork> =>
  wrap<ClothWork>(new Worker(new URL('./cloth-worker.ts', import.meta.url), { type: 'module' }));
