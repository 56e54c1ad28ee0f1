import { spawnSync } from 'node:child_process';
import { BIN } from './cli.ts';

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** A process inherits its parent's peak, so a small one stands between. */
const RELAY =
  'process.exitCode = child_process.spawnSync(process.execPath, process.argv.slice(1), { stdio: "inherit" }).status';

/** Runs the built command, and gives its time, its peak memory and what it printed. */
export function measuredRun(...args: string[]) {
  const startMs = performance.now();
  const command = ['-e', RELAY, '--', '--import', PRINT_PEAK, BIN, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const peaksKb = [...stderr.matchAll(/peak (\d+)/g)].map(([, kb]) => Number(kb));
  return { tookS: (performance.now() - startMs) / 1000, peakMb: Math.max(...peaksKb) / 1024, stdout };
}
