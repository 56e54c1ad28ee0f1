// What the kiosk's listener and the phones' have in common.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler, type Express } from 'express';
import { InputError } from '../../models/input-error.ts';
import { explainFullDisk, StoreUnavailable } from '../store/store.ts';

const SAFETY_HEADERS = {
  'Content-Security-Policy':
    "default-src 'self'; img-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Resource-Policy': 'same-origin',
};

export function createApp(): Express {
  return express()
    .disable('x-powered-by')
    .use((request, response, next) => {
      response.set(SAFETY_HEADERS);
      if (/^\/api\//i.test(request.path)) response.set('Cache-Control', 'no-store');
      next();
    });
}

/** Mount it last. A body parser's message may quote the body, so it is neither logged nor sent. */
export const answerFaults =
  (log: (error: unknown) => void): ErrorRequestHandler =>
  (thrown, _request, response, _next) => {
    const error = explainFullDisk(thrown);
    const status = error instanceof StoreUnavailable ? 503 : error instanceof InputError ? 400 : (thrown.status ?? 500);
    if (status >= 500) log(error);
    const plain =
      status === 413 ? 'That is too large.' : status < 500 ? 'The request is malformed.' : 'Something went wrong.';
    if (response.headersSent) response.destroy();
    else response.status(status).json({ error: error instanceof InputError ? error.message : plain });
  };

/** Returns the port, which the system chooses if it is given as 0. `option` names it for the user. */
export async function listen(server: Server, host: string, port: number, option: string): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE') throw new InputError(`Port ${port} is in use. Choose another with ${option}.`);
    if (error.code === 'EACCES')
      throw new InputError(`This account may not open port ${port}. Choose another with ${option}.`);
    const isForeign = error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo';
    throw isForeign ? new InputError(`${host} is not an address of this machine.`) : error;
  });
  return (server.address() as AddressInfo).port;
}
