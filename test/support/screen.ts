// A kiosk's screen without a browser: a real socket that speaks the protocol.
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { ShopSettings } from '../../server/store/settings.ts';
import { openStore } from '../../server/store/store.ts';
import { scratchFolder } from './cli.ts';

export const TYPED = { kind: 'type', sex: 'female', valuesMm: { stature: 1683, hipGirth: 1017 } };

/** `heard` holds every event so far, and `state` the last state. */
export function connectScreen(url: string, options = {}) {
  const socket = io(url, { transports: ['websocket'], reconnection: false, forceNew: true, ...options });
  const screen = {
    socket,
    heard: [] as [string, unknown][],
    state: undefined,
    all: (event: string) => screen.heard.filter(([name]) => name === event).map(([, payload]) => payload),
    next: (event: string) => new Promise((resolve) => socket.once(event, resolve)),
    ask: (request: object) => socket.emitWithAck('request', request),
    /** Throws if any request is refused. */
    async do(...requests: object[]) {
      for (const request of requests) {
        const { error } = await screen.ask(request);
        if (error) throw new Error(error);
      }
    },
    async until(isMet: (state) => unknown) {
      while (!screen.state || !isMet(screen.state)) await screen.next('state');
      return screen.state;
    },
    type: () => screen.do({ kind: 'open', stage: 'typing' }, TYPED),
    scan: (isRecorded = false) =>
      screen.do(
        { kind: 'open', stage: 'consent' },
        { kind: 'consent', isRecorded },
        { kind: 'wear', wearing: { clothing: 'fitted', shoes: 'none', frontOnly: false } },
        { kind: 'scan' },
      ),
  };
  socket.onAny((event, payload) => {
    screen.heard.push([event, payload]);
    if (event === 'state') screen.state = payload;
  });
  return screen;
}

/** Closed when the test ends. */
export function openScreen(url: string, options = {}) {
  const screen = connectScreen(url, options);
  onTestFinished(() => void screen.socket.close());
  return screen;
}

/** A data folder in which the operator has already chosen these settings. */
export async function dataWith(settings: object) {
  const folder = scratchFolder();
  const store = await openStore(folder);
  await (await ShopSettings.load(store)).update(settings);
  await store.close();
  return folder;
}
