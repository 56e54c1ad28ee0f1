import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { io } from 'socket.io-client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Access } from '../../server/operator/access.ts';
import { writeSecret } from '../../server/operator/password.ts';
import { ROUTES } from '../../server/operator/routes.ts';
import { createApp, listen } from '../../server/web/listener.ts';
import { fitkiosk, fitkioskJson, runningServer, scratchFolder } from '../support/cli.ts';
import { consoleOf, PASSWORD, setupCodeOf, signedInKiosk } from '../support/operator.ts';

const next = (socket, event) => new Promise((resolve) => socket.once(event, resolve));

function connect(url, cookie) {
  const socket = io(`${url}/operator`, { transports: ['websocket'], extraHeaders: { cookie }, forceNew: true });
  onTestFinished(() => void socket.close());
  return socket;
}

test('the first password needs the setup code, which then stops working', async () => {
  const data = scratchFolder();
  const server = await runningServer('--data', data);
  const code = await setupCodeOf(server);
  const { ask, request } = consoleOf(server.url);
  expect(await ask('GET', '/api/access')).toEqual({ state: 'needs-setup' });
  expect((await request('POST', '/api/access/sign-in', { password: code })).status).toBe(401);
  expect((await request('POST', '/api/access/setup', { code: '', password: PASSWORD })).status).toBe(401);
  await expect(ask('POST', '/api/access/setup', { code, password: 'short' })).rejects.toThrow(/8 characters/);
  const accepted = await request('POST', '/api/access/setup', {
    code: ` ${code.toLowerCase().replaceAll('-', ' ')}`,
    password: PASSWORD,
  });
  expect(accepted.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);
  expect(await ask('GET', '/api/access')).toEqual({ state: 'signed-in' });
  expect((await request('POST', '/api/access/setup', { code, password: 'another one' })).status).toBe(401);
  expect(readFileSync(join(data, 'operator-password.json'), 'utf8') + server.log()).not.toContain('chalk');
});

test('every operator route and event answers 401 without the password, and after signing out', async () => {
  const { server, operator } = await signedInKiosk();
  const socket = connect(server.url, operator.cookie);
  expect(await next(socket, 'health')).toMatchObject({ sensor: { isLive: false } });
  const stranger = consoleOf(server.url);
  const formerCookie = operator.cookie;
  await Promise.all([next(socket, 'disconnect'), operator.ask('POST', '/api/access/sign-out')]);

  const paths = [
    ...Object.keys(ROUTES),
    '/catalogue',
    '/health',
    '/diagnostics.json',
    '/recordings/a.mcap',
    '/unknown',
  ];
  for (const cookie of ['', formerCookie]) {
    stranger.cookie = cookie;
    for (const method of ['GET', 'POST', 'PUT', 'PATCH', 'DELETE']) {
      for (const path of paths) expect((await stranger.request(method, `/api/operator${path}`)).status).toBe(401);
    }
    expect(await next(connect(server.url, cookie), 'connect_error')).toMatchObject({ data: { status: 401 } });
  }
});

test('the reset command signs everyone out of a running kiosk, and gives a new setup code', async () => {
  const { data, operator } = await signedInKiosk();
  const { setupCode } = await fitkioskJson('reset-password', '--data', data);
  expect((await operator.request('GET', 'health')).status).toBe(401);
  await expect(operator.ask('POST', '/api/access/sign-in', { password: PASSWORD })).rejects.toThrow(/not the password/);
  await operator.ask('POST', '/api/access/setup', { code: setupCode, password: 'another one' });
  expect((await operator.request('GET', 'health')).status).toBe(200);
  expect((await fitkiosk('reset-password', '--data', scratchFolder())).stderr).toMatch(/holds no kiosk/);
});

async function guardedApp() {
  const folder = scratchFolder();
  await writeSecret(folder, 'password', PASSWORD);
  const access = new Access(folder);
  const server = createServer(createApp().use('/api/access', access.routes()));
  onTestFinished(() => void server.close());
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const url = `http://127.0.0.1:${await listen(server, '127.0.0.1', 0, '')}`;
  return () => consoleOf(url);
}

test('wrong passwords are limited, even when they come together', async () => {
  const { request } = (await guardedApp())();
  const statusOf = async (password) => (await request('POST', '/api/access/sign-in', { password })).status;
  const statuses = await Promise.all(Array.from({ length: 8 }, () => statusOf('a wrong one')));
  expect(statuses.sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
  expect(await statusOf(PASSWORD)).toBe(429);
  vi.advanceTimersByTime(5000);
  expect(await statusOf('a wrong one')).toBe(401);
  vi.advanceTimersByTime(5000);
  expect(await statusOf(PASSWORD)).toBe(429);
  vi.advanceTimersByTime(5000);
  expect(await statusOf(PASSWORD)).toBe(200);
});

test('a session ends when the password is changed elsewhere, or after 15 idle minutes', async () => {
  const open = await guardedApp();
  const [first, second] = [open(), open()];
  const states = () => Promise.all([first, second].map(async ({ ask }) => (await ask('GET', '/api/access')).state));
  for (const { ask } of [first, second]) await ask('POST', '/api/access/sign-in', { password: PASSWORD });
  await expect(
    first.ask('POST', '/api/access/password', { current: 'a guess', password: 'another one' }),
  ).rejects.toThrow(/not the password/);
  await first.ask('POST', '/api/access/password', { current: PASSWORD, password: 'another one' });
  expect(await states()).toEqual(['signed-in', 'signed-out']);
  vi.advanceTimersByTime(15 * 60_000);
  expect(await states()).toEqual(['signed-out', 'signed-out']);
});

test('the desk’s console waits through a working day', async () => {
  const { ask } = (await guardedApp())();
  await ask('POST', '/api/access/sign-in', { password: PASSWORD, isAtDesk: true });
  vi.advanceTimersByTime(11 * 3_600_000);
  expect(await ask('GET', '/api/access')).toEqual({ state: 'signed-in' });
  vi.advanceTimersByTime(3_600_000);
  expect(await ask('GET', '/api/access')).toEqual({ state: 'signed-out' });
});
