import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { builtPath, packagePath } from '../../server/paths.ts';

export const BIN = builtPath('server/cli/main.ts');
export const SAMPLE_TURN = packagePath('recordings', 'simulated-turn.mcap');
export const SAMPLE_STILLS = packagePath('recordings', 'simulated-stills');

/** Runs the built command as a user would. */
export const fitkiosk = (...args: string[]) =>
  new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [BIN, ...args], { maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });

export async function fitkioskJson(...args: string[]) {
  const { code, stdout, stderr } = await fitkiosk(...args, '--json');
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts `fitkiosk serve` on a free port. `log()` is all that it has printed to standard error. */
export async function spawnServer(...args: string[]) {
  const server = spawn(process.execPath, [BIN, 'serve', '--port', '0', ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  server.stderr.on('data', (text) => {
    log += text;
  });
  const closed = once(server, 'close');
  const [line] = await Promise.race([
    once(server.stdout, 'data'),
    closed.then(() => Promise.reject(new Error(`The server stopped. ${log}`))),
  ]);
  const kill = async () => {
    server.kill('SIGKILL');
    await closed;
  };
  return { url: String(line).match(/http:\S+/)?.[0] ?? '', log: () => log, kill, pid: server.pid };
}

/** A server that runs until the test ends, with its own data folder unless `--data` names one. */
export async function runningServer(...args: string[]) {
  const server = await spawnServer('--data', scratchFolder(), ...args);
  onTestFinished(server.kill);
  return server;
}

export const serve = async (...args: string[]): Promise<string> => (await runningServer(...args)).url;
