// The recordings that shoppers agreed to: mended after a power cut, and deleted when their time is up.
import { open, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { MCAP_MAGIC } from '@mcap/core';
import { recoverMcap } from '../recording/recover.ts';
import type { RecordingEntry } from '../web/operator-messages.ts';
import type { OperatorContext } from './context.ts';

const MS_PER_HOUR = 3_600_000;
const MENDING = '.mending';

/** Newest first. */
export async function listRecordings(folder: string): Promise<RecordingEntry[]> {
  const entries: RecordingEntry[] = [];
  for (const name of await readdir(folder)) {
    // A visit may discard its recording at any moment.
    const found = name.endsWith('.mcap') && (await stat(join(folder, name)).catch(() => undefined));
    if (found) entries.push({ name, atMs: found.mtimeMs, sizeBytes: found.size });
  }
  return entries.sort((a, b) => b.atMs - a.atMs);
}

async function isWhole(path: string, sizeBytes: number): Promise<boolean> {
  const { length } = MCAP_MAGIC;
  const file = await open(path);
  const { buffer } = await file
    .read(Buffer.alloc(length), 0, length, Math.max(0, sizeBytes - length))
    .finally(() => file.close());
  return buffer.equals(Buffer.from(MCAP_MAGIC));
}

/** Returns a function that stops it. */
export function keepRecordings({ store: { recordingsFolder: folder }, settings, health }: OperatorContext): () => void {
  const startedMs = Date.now();
  async function expire(): Promise<void> {
    const oldestMs = Date.now() - 24 * MS_PER_HOUR * settings.current.keepRecordingsDays;
    for (const { name, atMs } of await listRecordings(folder))
      if (atMs < oldestMs) await rm(join(folder, name), { force: true });
  }
  async function mend(): Promise<void> {
    for (const name of await readdir(folder)) if (name.endsWith(MENDING)) await rm(join(folder, name));
    for (const { name, atMs, sizeBytes } of await listRecordings(folder)) {
      const path = join(folder, name);
      if (atMs > startedMs || (await isWhole(path, sizeBytes))) continue;
      await recoverMcap(path, path + MENDING)
        .then(() => utimes(path + MENDING, new Date(atMs), new Date(atMs)))
        .then(() => rename(path + MENDING, path))
        .then(() => health.note('A recording that was cut off has been mended.'), health.noteFault);
    }
  }
  const expireNow = (): void => void expire().catch(health.noteFault);
  expire().then(mend).catch(health.noteFault);
  settings.on('change', expireNow);
  const timer = setInterval(expireNow, MS_PER_HOUR);
  return () => clearInterval(timer);
}
