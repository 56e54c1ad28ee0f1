import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quantile } from '../../models/math/scalar.ts';
import { crashRepeatedly } from '../support/crashes.ts';
import type { Suite } from '../support/figures.ts';

const KILLS = 100;

export default (async (report) => {
  const data = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  const { saves, lost, corrupt, shownAgain, restartsMs } = await crashRepeatedly(data, KILLS, 1).finally(() =>
    rmSync(data, { recursive: true }),
  );
  report({ name: `saves acknowledged across ${KILLS} kills`, value: saves, atLeast: KILLS });
  report({ name: 'profiles that lost an acknowledged save', value: lost, atMost: 0 });
  report({ name: 'restarts with a damaged database', value: corrupt, atMost: 0 });
  report({ name: 'restarts that showed the last shopper', value: shownAgain, atMost: 0 });
  report({ name: 'from start to the invitation, median', value: quantile(restartsMs, 0.5), unit: 'ms' });
  report({ name: 'from start to the invitation, slowest', value: Math.max(...restartsMs), unit: 'ms', atMost: 5000 });
}) satisfies Suite;
