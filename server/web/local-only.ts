import type { IncomingHttpHeaders } from 'node:http';

export const LOOPBACK = '127.0.0.1';
const LOCAL_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;

/** True for the kiosk's own pages and for local programs. Another site open in the same browser must not see a scan. */
export const isFromOwnPage = ({ host = '', origin }: IncomingHttpHeaders): boolean =>
  LOCAL_HOST.test(host) && (origin === undefined || origin.toLowerCase() === `http://${host.toLowerCase()}`);
