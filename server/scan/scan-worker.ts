import { Worker } from 'node:worker_threads';
import { InputError } from '../../models/input-error.ts';
import { builtPath } from '../paths.ts';
import { ScanRefused } from './advice.ts';
import type { ScanPipeline } from './pipeline.ts';
import type { Reply } from './worker.ts';

/** Each frame is garbage at once, but is freed only when this fills. At Node's 48 MB, the peak is some 30 MB higher. */
const YOUNG_HEAP_MB = 8;

/** A `ScanPipeline` on its own thread. Calls are answered in the order that they are made. */
export class ScanWorker {
  private readonly thread = new Worker(builtPath('server/scan/worker.ts'), {
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private ending?: Reply;

  constructor() {
    this.thread.on('message', (reply: Reply) => this.waiting.shift()?.(reply));
    this.thread.on('error', (crash) => this.end(crash));
    this.thread.on('exit', () => this.end(new Error('The scan thread has stopped.')));
  }

  async call<Method extends keyof ScanPipeline>(
    method: Method,
    ...[argument]: Parameters<ScanPipeline[Method]>
  ): Promise<ReturnType<ScanPipeline[Method]>> {
    const reply =
      this.ending ??
      (await new Promise<Reply>((resolve) => {
        this.waiting.push(resolve);
        this.thread.postMessage({ method, argument });
      }));
    if ('value' in reply) return reply.value as ReturnType<ScanPipeline[Method]>;
    if ('refused' in reply) throw new ScanRefused(reply.refused);
    throw 'badInput' in reply ? new InputError(reply.badInput) : reply.crash;
  }

  async close(): Promise<void> {
    await this.thread.terminate();
  }

  private end(crash: unknown): void {
    this.ending ??= { crash };
    for (const resolve of this.waiting.splice(0)) resolve(this.ending);
  }
}
