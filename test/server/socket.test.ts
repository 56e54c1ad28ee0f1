import { get } from 'node:http';
import { expect, test } from 'vitest';
import { unpackAvatar } from '../../models/body/packed-avatar.ts';
import { isFromOwnPage, isOnThisMachine } from '../../server/web/own-pages.ts';
import { SAMPLE_STILLS, serve } from '../support/cli.ts';
import { openScreen } from '../support/screen.ts';

test('a replay gives silhouettes, progress and then the avatar with no request, and a late page gets it at once', async () => {
  const url = await serve('--source', SAMPLE_STILLS);
  const screen = openScreen(url);
  const packed = await screen.next('avatar');
  const glances = screen.all('glance');
  expect(glances[0].person.silhouette.shades.filter(Boolean).length).toBeGreaterThan(1000);
  expect(Math.max(...glances.map(({ progress }) => progress))).toBeGreaterThan(0.7);
  expect(unpackAvatar(packed).body.jointsM).toHaveLength(3 * 77);
  expect((await openScreen(url).next('avatar')).equals(packed)).toBe(true);
});

test('a visit reaches only the page that began it, survives its reload, and is not shown to its successor', async () => {
  const url = await serve('--interactive');
  const as = (screenId) => openScreen(url, { auth: { screenId } });
  const [own, early] = [as('own'), as('early')];
  await early.until(() => true);
  await own.type();
  const late = as('late');
  await late.next('elsewhere');
  await own.do({ kind: 'save' });
  for (const other of [early, late]) {
    expect((await other.ask({ kind: 'finish' })).error).toMatch(/Another screen/);
    expect(other.all('avatar')).toEqual([]);
    expect(other.all('state').filter(({ stage }) => stage !== 'invitation')).toEqual([]);
  }

  own.socket.close();
  const reloaded = as('own');
  await reloaded.next('avatar');
  expect(reloaded.state.saved.code).toBe(own.state.saved.code);

  reloaded.socket.close();
  await late.ask({ kind: 'touch' });
  const successor = as('successor');
  expect(await successor.until(() => true)).toMatchObject({ stage: 'invitation' });
  await successor.do({ kind: 'touch' });
  expect(successor.all('avatar')).toEqual([]);
});

test('another site, another name and a proxied page are turned away', async () => {
  const url = await serve();
  const statusWith = (headers) =>
    new Promise((resolve) => get(`${url}/healthz`, { headers }, (response) => resolve(response.resume().statusCode)));
  expect(await statusWith({})).toBe(200);
  for (const headers of [{ origin: 'https://shop.example' }, { origin: 'null' }, { host: 'shop.example' }])
    expect(await statusWith(headers)).toBe(403);
  for (const extraHeaders of [{ origin: 'https://shop.example' }, { 'x-forwarded-for': '192.0.2.7' }])
    expect(await openScreen(url, { extraHeaders }).next('connect_error')).toBeInstanceOf(Error);
});

test('opened to the network, the listener takes its own address but gives no other machine the screen', () => {
  const from = (remoteAddress, host) => ({ socket: { remoteAddress }, headers: { host } });
  expect(isFromOwnPage(from('192.0.2.7', '192.0.2.1:3000'), '0.0.0.0')).toBe(true);
  expect(isFromOwnPage(from('192.0.2.7', 'shop.example:3000'), '0.0.0.0')).toBe(false);
  expect(isFromOwnPage(from('127.0.0.1', '192.0.2.1:3000'), '127.0.0.1')).toBe(false);
  expect(isOnThisMachine(from('192.0.2.7', 'localhost:3000'))).toBe(false);
  expect(isOnThisMachine(from('::1', '[::1]:3000'))).toBe(true);

  const atOneAddress = (remoteAddress, host) =>
    isOnThisMachine({ socket: { remoteAddress, localAddress: '192.0.2.1', localPort: 3000 }, headers: { host } });
  expect(atOneAddress('192.0.2.1', '192.0.2.1:3000')).toBe(true);
  expect(atOneAddress('192.0.2.7', '192.0.2.1:3000')).toBe(false);
  expect(atOneAddress('192.0.2.1', '192.0.2.1:8080'), 'through a relay on this machine').toBe(false);
});
