import { Worker } from 'node:worker_threads';
import { builtPath } from '../paths.ts';
import type { ScanPipeline } from './pipeline.ts';
import { type Reply, unwrap } from './reply.ts';

const THRIFTY_LIMITS = { maxYoungGenerationSizeMb: 8 };

/** A `ScanPipeline` on its own thread. Calls are answered in the order that they are made. */
export class ScanWorker {
  private readonly thread: Worker;
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private ending?: Reply;

  /** A thrifty thread frees spent frames sooner. It peaks some 30 MB lower, but ends a scan about 15% later. */
  constructor({ isThrifty = false } = {}) {
    const resourceLimits = isThrifty ? THRIFTY_LIMITS : {};
    this.thread = new Worker(builtPath('server/scan/worker.ts'), { execArgv: [], resourceLimits });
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
    return unwrap(reply) as ReturnType<ScanPipeline[Method]>;
  }

  async close(): Promise<void> {
    await this.thread.terminate();
  }

  private end(crash: unknown): void {
    this.ending ??= { crash };
    for (const resolve of this.waiting.splice(0)) resolve(this.ending);
  }
}
