import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { Server } from 'socket.io';
import { InputError } from '../../models/input-error.ts';
import { assetPath, packagePath } from '../paths.ts';
import type { Visit } from '../visit/visit.ts';
import { connectKiosk } from './kiosk-socket.ts';
import { isFromOwnPage, LOOPBACK } from './local-only.ts';

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

const LARGEST_MESSAGE_BYTES = 64 * 1024;
const CONTENT_POLICY =
  "default-src 'self'; img-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'";

/** Listens on this machine alone. Port 0 takes any that is free. */
export async function startServer(visit: Visit, port: number): Promise<RunningServer> {
  const app = express().disable('x-powered-by').set('env', 'production');
  app.use((request, response, next) => {
    if (isFromOwnPage(request.headers)) return void next();
    response.status(403).type('text').send('The kiosk answers only to its own pages, on localhost.');
  });
  app.use((_request, response, next) => {
    response.set({ 'Content-Security-Policy': CONTENT_POLICY, 'X-Content-Type-Options': 'nosniff' });
    next();
  });
  app.get('/healthz', (_request, response) => void response.json({ status: 'ok' }));
  app.use('/assets', express.static(assetPath()));
  app.use(express.static(packagePath('dist', 'pages'), { extensions: ['html'] }));

  const http = createServer(app);
  const io = new Server(http, {
    serveClient: false,
    transports: ['websocket'],
    maxHttpBufferSize: LARGEST_MESSAGE_BYTES,
    allowRequest: (request, decide) => decide(null, isFromOwnPage(request.headers)),
  });
  connectKiosk(io, visit);
  await once(http.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new InputError(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  return {
    url: `http://localhost:${(http.address() as AddressInfo).port}`,
    async close() {
      http.closeAllConnections();
      await io.close();
    },
  };
}
