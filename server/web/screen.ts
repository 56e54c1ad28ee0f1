// The kiosk's own screen, as the server sees it. A visit belongs to the one page that began it.
import type { Server, Socket } from 'socket.io';
import type { z } from 'zod';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import type { ShopSettings } from '../store/settings.ts';
import { faultOf } from '../visit/refusal.ts';
import type { Visit } from '../visit/visit.ts';
import { type Reply, requestSchema } from './messages.ts';
import { isOnThisMachine } from './own-pages.ts';

const MOST_OPEN_REQUESTS = 16;
const MOST_UNSENT = 8;
const NOT_OWN_SCREEN =
  'Only a browser on the kiosk’s own computer may show it, at the address that the server printed. The console is at /operator.';

/** A page keeps its id across a reload. */
const screenIdOf = ({ handshake, id }: Socket): string =>
  typeof handshake.auth.screenId === 'string' ? handshake.auth.screenId : id;

export class Screen {
  private readonly handlers = new Map<string, (payload: unknown) => unknown>();
  /** Undefined at the invitation and in a replay, which every page on this machine may see. */
  private ownerId?: string;
  /** The page that a visit goes to if it begins now: the last to connect or to be touched. */
  private latest?: Socket;

  constructor(
    private readonly io: Server,
    private readonly visit: Visit,
    private readonly settings: ShopSettings,
  ) {
    io.use((socket, next) => next(isOnThisMachine(socket.request) ? undefined : new Error(NOT_OWN_SCREEN)));
    io.on('connection', (socket) => this.greet(socket));
    settings.on('change', (current) => io.emit('settings', current));
    visit
      .on('state', () => this.showState())
      .on('avatar', (packed) => this.emit('avatar', packed))
      .on('tag', (text) => this.emit('tag', text))
      .on('refusal', (fault) => this.emit('fault', fault))
      .on('glance', (glance) => this.stream('glance', glance))
      .on('skeleton', (skeleton) => this.stream('skeleton', skeleton));
    this.handle('request', requestSchema, (request) => visit.handle(request));
  }

  /** Reaches only the page that has the visit. */
  emit(event: string, payload: unknown): void {
    for (const socket of this.sockets) if (this.mayWatch(socket)) socket.emit(event, payload);
  }

  /** Answers that page's `ask`. An `InputError` reaches it as the reply's `error`. */
  handle<Schema extends z.ZodType>(
    event: string,
    schema: Schema,
    answer: (payload: z.output<Schema>) => unknown,
  ): void {
    this.handlers.set(event, (payload) => answer(validate(schema, payload, 'The request')));
  }

  private get sockets(): Socket[] {
    return [...this.io.sockets.sockets.values()];
  }

  private mayWatch(socket: Socket): boolean {
    return this.ownerId === undefined || this.ownerId === screenIdOf(socket);
  }

  /** A page that has stopped reading skips these, so that they do not pile up. */
  private stream(event: string, payload: unknown): void {
    for (const socket of this.sockets) {
      if (this.mayWatch(socket) && socket.data.unsentCount++ < MOST_UNSENT) socket.emit(event, payload);
    }
  }

  private showState(): void {
    const { state } = this.visit;
    const heir = this.latest?.connected ? this.latest : this.sockets.at(-1);
    // A visit that a device begins while no page is open belongs to no page.
    if (state.stage === 'invitation' || state.isReplay) this.ownerId = undefined;
    else this.ownerId ??= heir ? screenIdOf(heir) : state.visitId;
    for (const socket of this.sockets) {
      if (this.mayWatch(socket)) socket.emit('state', state);
      else socket.emit('elsewhere');
    }
  }

  private greet(socket: Socket): void {
    const { visit } = this;
    this.latest = socket;
    socket.data.unsentCount = 0;
    socket.conn.on('drain', () => {
      socket.data.unsentCount = 0;
    });
    socket.emit('settings', this.settings.current);
    // The page that had the visit is gone, as when the browser restarts. Its shopper is not shown to the next.
    if (!this.sockets.some((other) => this.mayWatch(other))) visit.end('walked-away');
    this.showState();
    if (visit.shopper.body && this.mayWatch(socket)) socket.emit('avatar', visit.shopper.body.packed);

    let openCount = 0;
    socket.onAny(async (event, payload, acknowledge) => {
      const reply =
        ++openCount > MOST_OPEN_REQUESTS
          ? { error: 'Too many requests at once.' }
          : await this.answer(socket, event, payload);
      openCount--;
      if (typeof acknowledge === 'function') acknowledge(reply);
    });
  }

  private async answer(socket: Socket, event: string, payload: unknown): Promise<Reply> {
    const handler = this.handlers.get(event);
    if (!handler) return { error: 'There is no such event.' };
    if (!this.mayWatch(socket)) return { error: 'Another screen has the visit.' };
    this.latest = socket;
    try {
      return { value: await handler(payload) };
    } catch (error) {
      const fault = faultOf(error);
      const isShoppers = error instanceof InputError && fault?.kind !== 'disk-full' && fault?.kind !== 'store-down';
      if (!isShoppers) this.visit.emit('fault', error);
      return { error: error instanceof InputError ? error.message : 'Something went wrong.', fault };
    }
  }
}
