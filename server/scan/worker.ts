// The thread that scans. `ScanWorker` is its other half.
import { parentPort } from 'node:worker_threads';
import type { Network } from './guess/impression.ts';
import { ScanPipeline } from './pipeline.ts';
import { type Reply, replyOfError } from './reply.ts';

export interface Request {
  method: keyof ScanPipeline;
  argument?: unknown;
}

const loadNetwork = async (): Promise<Network> => (await import('./guess/load-network.ts')).loadNetwork();
const pipeline = new ScanPipeline(process.env.FITKIOSK_NETWORK === 'off' ? undefined : await loadNetwork());

function answer({ method, argument }: Request): Reply {
  try {
    return { value: pipeline[method](argument as never) };
  } catch (error) {
    return replyOfError(error);
  }
}

parentPort?.on('message', (request: Request) => parentPort?.postMessage(answer(request)));
