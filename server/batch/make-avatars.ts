// Many bodies, on all cores.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Piscina } from 'piscina';
import type { Person } from '../../models/body/avatar.ts';
import type { Measurements } from '../../models/body/measurements.ts';
import type { AvatarFormat } from '../../models/formats/avatar-bytes.ts';
import { InputError } from '../../models/input-error.ts';
import type { Mannequin } from '../../models/mannequin/read-mannequin.ts';
import { builtPath } from '../paths.ts';
import type { Outcome, Task } from './worker.ts';

export interface Order {
  /** In the table that it came from. */
  line?: number;
  /** Names the file. */
  id?: string;
  read(): Person;
}

export interface BatchOptions {
  /** Without it nothing is written. */
  folder?: string;
  format?: AvatarFormat;
  mannequin?: Mannequin;
  onProgress?(share: number): void;
}

type Label = Pick<Order, 'line' | 'id'>;
export interface Batch {
  avatars: (Label & { file?: string; measurements: Measurements; warnings: string[] })[];
  errors: (Label & { message: string })[];
}

/** A thread costs about as much time as this many bodies, and 90 MB, so their number grows as the root of the batch. */
const BODIES_PER_THREAD_START = 64;

/** Distinct and safe on every file system, whatever the ids hold. */
function fileNamesOf(orders: Order[]): string[] {
  const taken = new Set<string>();
  return orders.map(({ id = '' }, index) => {
    const number = String(index + 1).padStart(Math.max(4, String(orders.length).length), '0');
    let name =
      id
        .normalize()
        .replace(/[^\p{L}\p{N}_-]+/gu, '-')
        .slice(0, 50)
        .replace(/^-+|-+$/g, '') || number;
    while (taken.has(name.toLowerCase()) || /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name)) name += `-${number}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** An order that is at fault is listed in `errors`, and the others are still made. */
export async function makeAvatars(
  orders: Order[],
  { folder, format = 'glb', mannequin, onProgress }: BatchOptions = {},
): Promise<Batch> {
  const threads = Math.min(availableParallelism(), Math.ceil(Math.sqrt((orders.length + 1) / BODIES_PER_THREAD_START)));
  const pool = new Piscina<Task, Outcome>({
    filename: builtPath('server/batch/worker.ts'),
    minThreads: threads,
    maxThreads: threads,
    // One body is made while the last is written.
    concurrentTasksPerWorker: 2,
    workerData: mannequin,
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  });
  const files = fileNamesOf(orders).map((name) => (folder ? join(folder, `${name}.${format}`) : undefined));
  const outcomes: Outcome[] = [];
  const waiting = orders.entries();
  let doneCount = 0;
  const work = async (): Promise<void> => {
    for (const [index, order] of waiting) {
      try {
        outcomes[index] = await pool.run({ person: order.read(), file: files[index] });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        outcomes[index] = { fault: error.message };
      }
      onProgress?.(++doneCount / orders.length);
    }
  };
  await Promise.all(Array.from({ length: 4 * threads }, work)).finally(() => pool.destroy());

  const batch: Batch = { avatars: [], errors: [] };
  outcomes.forEach((outcome, index) => {
    const { line, id } = orders[index];
    if ('fault' in outcome) batch.errors.push({ line, id, message: outcome.fault });
    else batch.avatars.push({ line, id, file: files[index], ...outcome });
  });
  return batch;
}
