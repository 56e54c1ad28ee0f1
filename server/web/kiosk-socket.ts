import type { Server } from 'socket.io';
import type { Visit } from '../visit/visit.ts';
import { type PageEvents, requestSchema, type ServerEvents } from './messages.ts';

/** A replay waits for the first page, so that somebody sees it. */
export function connectKiosk(io: Server<PageEvents, ServerEvents>, visit: Visit): void {
  visit.on('state', (state) => io.emit('state', state));
  visit.on('avatar', (packed) => io.emit('avatar', packed));
  // A slow page skips silhouettes instead of queueing them.
  visit.on('silhouette', (silhouette) => io.volatile.emit('silhouette', silhouette));
  io.once('connection', () => void visit.scan());
  io.on('connection', (socket) => {
    if (visit.packedAvatar) socket.emit('avatar', visit.packedAvatar);
    socket.emit('state', visit.state);
    socket.on('request', (message, reply) => {
      const request = requestSchema.safeParse(message);
      if (request.success) void visit.scan();
      if (typeof reply === 'function') reply(request.success ? {} : { error: request.error.issues[0].message });
    });
  });
}
