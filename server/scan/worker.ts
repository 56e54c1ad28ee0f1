// The thread that scans. `ScanWorker` is its other half.
import { parentPort } from 'node:worker_threads';
import { InputError } from '../../models/input-error.ts';
import { type Prompt, ScanRefused } from './advice.ts';
import type { Network } from './guess/network.ts';
import { ScanPipeline } from './pipeline.ts';

export interface Request {
  method: keyof ScanPipeline;
  argument?: unknown;
}
/** An error's class does not survive the trip between threads, so its kind travels beside it. */
export type Reply = { value: unknown } | { refused: Prompt } | { badInput: string } | { crash: unknown };

const loadNetwork = async (): Promise<Network> => (await import('./guess/load-network.ts')).loadNetwork();
const pipeline = new ScanPipeline(process.env.FITKIOSK_NETWORK === 'off' ? undefined : await loadNetwork());

function answer({ method, argument }: Request): Reply {
  try {
    return { value: pipeline[method](argument as never) };
  } catch (error) {
    if (error instanceof ScanRefused) return { refused: error.prompt };
    return error instanceof InputError ? { badInput: error.message } : { crash: error };
  }
}

parentPort?.on('message', (request: Request) => parentPort?.postMessage(answer(request)));
