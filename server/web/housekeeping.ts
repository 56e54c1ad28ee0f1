import { deleteExpiredProfiles } from '../store/profiles.ts';
import { countUsage } from '../store/usage.ts';
import type { Closer, Kiosk } from './kiosk.ts';

const SWEEP_EVERY_MS = 600_000;

export function keepHouse({ visit, store }: Kiosk): Closer {
  const report = (error: unknown): boolean => visit.emit('fault', error);
  visit.on('usage', (event) => countUsage(store, event).catch(report));
  const sweep = (): Promise<unknown> => deleteExpiredProfiles(store).catch(report);
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS);
  const first = sweep();
  return () => {
    clearInterval(sweeper);
    return first;
  };
}
