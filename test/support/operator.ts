import { vi } from 'vitest';
import { runningServer, scratchFolder } from './cli.ts';

export const PASSWORD = 'tailor’s chalk';

export const setupCodeOf = (server) =>
  vi.waitUntil(() => server.log().match(/setup code: (\S+)/)?.[1], { timeout: 20_000 });

/** Calls the kiosk as a console does, keeping its cookie. A path without a leading slash is under /api/operator/. */
export function consoleOf(url) {
  const client = {
    cookie: '',
    async request(method, path, body = undefined) {
      const isFile = body instanceof Uint8Array;
      const response = await fetch(url + (path.startsWith('/') ? path : `/api/operator/${path}`), {
        method,
        headers: { cookie: client.cookie, 'content-type': isFile ? 'application/octet-stream' : 'application/json' },
        body: isFile ? body : JSON.stringify(body),
      });
      client.cookie = response.headers.get('set-cookie')?.split(';')[0] ?? client.cookie;
      return response;
    },
    /** The answer's JSON. It throws the server's message. */
    async ask(method, path, body = undefined) {
      const response = await client.request(method, path, body);
      const answer = await response.json();
      if (!response.ok) throw new Error(answer.error);
      return answer;
    },
  };
  return client;
}

/** A new kiosk, and a console that has set its password. */
export async function signedInKiosk(args = [], data = scratchFolder()) {
  const server = await runningServer('--data', data, ...args);
  const operator = consoleOf(server.url);
  await operator.ask('POST', '/api/access/setup', { code: await setupCodeOf(server), password: PASSWORD });
  return { server, data, operator };
}
