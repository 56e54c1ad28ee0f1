import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { builtPath } from '../paths.ts';
import type { Made, Order, shape } from './avatar-worker.ts';
import { Refusal } from './refusal.ts';

const LONGEST_QUEUE = 8;

/** Makes avatars from numbers on its own thread, so that frames and touches are not kept waiting. */
export class AvatarMaker {
  private readonly pool = new Piscina({
    filename: pathToFileURL(builtPath('server/visit/avatar-worker.ts')).href,
    execArgv: [],
    minThreads: 1,
    maxThreads: 1,
    maxQueue: LONGEST_QUEUE,
  });

  get isOverloaded(): boolean {
    return this.pool.queueSize >= LONGEST_QUEUE - 1;
  }

  async shape(order: Order): Promise<Made> {
    if (this.isOverloaded) throw new Refusal({ kind: 'not-now' });
    const made: ReturnType<typeof shape> = await this.pool.run(order, { name: 'shape' });
    if ('fault' in made) throw new Refusal(made.fault);
    return made;
  }

  toGlb(packed: Uint8Array): Promise<Uint8Array> {
    return this.pool.run(packed, { name: 'toGlb' });
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
