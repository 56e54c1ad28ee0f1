import { io, type Socket } from 'socket.io-client';
import type { ConsoleEvents, ConsoleRequests } from '../../server/web/operator-messages.ts';

export const socket: Socket<ConsoleEvents, ConsoleRequests> = io('/operator', {
  transports: ['websocket'],
  autoConnect: false,
});

export function listen<Name extends keyof ConsoleEvents>(
  name: Name,
  listener: ConsoleEvents[Name],
  signal: AbortSignal,
): void {
  const events = socket as Socket;
  events.on(name as string, listener);
  signal.addEventListener('abort', () => events.off(name as string, listener));
}

/** Pauses the kiosk until `signal` aborts. */
export function holdKiosk(signal: AbortSignal): void {
  const hold = (): void => void socket.emit('hold', true);
  hold();
  socket.on('connect', hold);
  signal.addEventListener('abort', () => socket.off('connect', hold).emit('hold', false));
}
