import { io, type Socket } from 'socket.io-client';

/** Kept across a reload, so that the visit is too. It says nothing of the shopper. */
function screenId(): string {
  sessionStorage.screenId ??= crypto.getRandomValues(new Uint32Array(4)).join('-');
  return sessionStorage.screenId;
}

export const connect = (): Socket =>
  io({ transports: ['websocket'], auth: { screenId: screenId() }, reconnectionDelay: 300, reconnectionDelayMax: 1000 });
