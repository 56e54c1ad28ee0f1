import { io } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { unpackAvatar } from '../../models/body/packed-avatar.ts';
import { SAMPLE_STILLS, serve } from '../support/cli.ts';

function connect(url, extraHeaders = {}) {
  const socket = io(url, { transports: ['websocket'], reconnection: false, forceNew: true, extraHeaders });
  onTestFinished(() => void socket.close());
  return socket;
}
const next = (socket, event) => new Promise((resolve) => socket.once(event, resolve));

test('a page gets silhouettes, progress and then the avatar, and a late page gets it at once', async () => {
  const url = await serve('--source', SAMPLE_STILLS);
  const socket = connect(url);
  const progress = [];
  socket.on('state', (state) => state.stage === 'scanning' && progress.push(state.progress));
  const [silhouette, packed] = await Promise.all([next(socket, 'silhouette'), next(socket, 'avatar')]);
  expect(silhouette.shades.filter(Boolean).length).toBeGreaterThan(1000);
  expect(Math.max(...progress)).toBeGreaterThan(0.7);
  expect(unpackAvatar(packed).body.jointsM).toHaveLength(3 * 77);
  expect((await next(connect(url), 'avatar')).equals(packed)).toBe(true);
  expect(await socket.emitWithAck('request', { kind: 'unknown' })).toHaveProperty('error');
});

test("another site's page is turned away", async () => {
  const url = await serve();
  const headers = { origin: 'https://shop.example' };
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  expect((await fetch(`${url}/healthz`, { headers })).status).toBe(403);
  expect(await next(connect(url, headers), 'connect_error')).toBeInstanceOf(Error);
});
