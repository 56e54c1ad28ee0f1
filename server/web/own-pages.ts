// Who may talk to the kiosk's listener.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

const isLoopbackAddress = (address: string): boolean => /^((::ffff:)?127(\.\d+){3}|::1)$/.test(address);
const isLoopbackName = (name: string): boolean => name === 'localhost' || isLoopbackAddress(name);

const nameOf = ({ headers }: IncomingMessage): string =>
  (headers.host ?? '')
    .toLowerCase()
    .replace(/:\d+$/, '')
    .replace(/^\[(.*)\]$/, '$1');

/**
 * True for our own pages and for programs. Another site open in the same browser gives itself away by its origin,
 * or, if it has pointed its name at this machine, by that name.
 */
export function isFromOwnPage(request: IncomingMessage, listenHost: string): boolean {
  const { host = '', origin } = request.headers;
  const name = nameOf(request);
  const machineNames = [listenHost, hostname(), `${hostname()}.local`].map((own) => own.toLowerCase());
  const isOwnName =
    isLoopbackName(name) || (!isLoopbackName(listenHost) && (isIP(name) !== 0 || machineNames.includes(name)));
  return isOwnName && (origin === undefined || origin.toLowerCase().replace(/^https?:\/\//, '') === host.toLowerCase());
}

/** With `--host` set to one address of a network, the kiosk's own browser has no other by which to reach it. */
const callsItself = (request: IncomingMessage): boolean => {
  const { remoteAddress, localAddress, localPort } = request.socket;
  const port = Number(request.headers.host?.match(/:(\d+)$/)?.[1] ?? 80);
  return remoteAddress === localAddress && nameOf(request) === localAddress && port === localPort;
};

const callsLoopback = (request: IncomingMessage): boolean =>
  isLoopbackAddress(request.socket.remoteAddress ?? '') && isLoopbackName(nameOf(request));

/** A proxy on this machine connects from here too, but says whom it speaks for. */
export const isOnThisMachine = (request: IncomingMessage): boolean =>
  (callsLoopback(request) || callsItself(request)) &&
  !Object.keys(request.headers).some((header) => /^(forwarded|via|x-forwarded-|x-real-ip)/.test(header));
