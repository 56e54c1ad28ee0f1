// `npm run try:package -- tarball|git`: installs the package in an empty folder, as a user would, and runs it there.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../server/paths.ts';

const LARGEST_MB = 40;
const folder = mkdtempSync(join(tmpdir(), 'fitkiosk-install-'));
// npm names its own script, which spares Windows a shell.
const npm = (cwd: string, ...args: string[]) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, encoding: 'utf8' });

const SOURCES = {
  git: () => `git+${pathToFileURL(packagePath())}`,
  tarball() {
    npm(packagePath(), 'pack', '--silent', '--pack-destination', folder);
    const tarball = join(folder, readdirSync(folder)[0]);
    const sizeMb = statSync(tarball).size / 1e6;
    console.log(`The tarball is ${sizeMb.toFixed(1)} MB.`);
    assert(sizeMb < LARGEST_MB);
    return tarball;
  },
};

async function tryServing(bin: string) {
  const server = spawn(process.execPath, [bin, 'serve', '--port', '0', '--data', 'data'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  try {
    const [line] = await Promise.race([once(server.stdout, 'data'), closed]);
    const [url] = String(line).match(/http:\S+/) ?? assert.fail('The server did not start.');
    for (const path of ['/healthz', '/', '/studio', '/operator']) assert((await fetch(new URL(path, url))).ok, path);
  } finally {
    server.kill();
    await closed;
  }
}

try {
  const kind = process.argv[2];
  assert(kind in SOURCES, 'Name the source: tarball or git.');
  const source = SOURCES[kind]();
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  npm(folder, 'install', '--no-audit', '--no-fund', source);
  const installed = join(folder, 'node_modules', 'fitkiosk');
  const sample = join(installed, 'recordings', 'simulated-turn');
  const scanned = JSON.parse(npm(folder, 'exec', '--no', '--', 'fitkiosk', 'scan', `${sample}.mcap`, '--json'));
  const truth = JSON.parse(readFileSync(`${sample}.truth.json`, 'utf8'));
  assert(Math.abs(scanned.measurements.hipGirth.valueMm - truth.measurements.hipGirth.valueMm) < 20);
  await tryServing(join(installed, JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')).bin.fitkiosk));
  console.log(`Installed from a ${kind}, it scans and serves.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
