// A throwaway PostgreSQL cluster, from the programs on this machine.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN = '/usr/lib/postgresql';
const programs = [
  ...(process.env.PATH ?? '').split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
].find((folder) => ['postgres', 'postgres.exe'].some((name) => existsSync(join(folder, name))));

export const hasPostgres = programs !== undefined;
if (!hasPostgres) console.warn('PostgreSQL is not installed, so the store is tested on SQLite alone.');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-postgres-'));
  // PostgreSQL does not run as root, so in a container it runs as the account that its package made.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const account = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (account) chownSync(folder, account.uid, account.gid);
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ['-D', join(folder, 'data'), ...args], {
      ...account,
      cwd: folder,
      stdio: 'ignore',
    });
  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off`;
  const start = () => run('pg_ctl', 'start', '-w', '-l', join(folder, 'log'), '-o', options);
  const stop = () => run('pg_ctl', 'stop', '-w', '-m', 'fast');
  run('initdb', '-U', 'kiosk', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  start();
  return {
    url: `postgres://kiosk@127.0.0.1:${port}/postgres`,
    start,
    stop,
    remove() {
      if (existsSync(join(folder, 'data', 'postmaster.pid'))) stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
