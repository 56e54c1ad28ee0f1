// Wires a whole kiosk together: the sensor, the store, the visit, the listener and the features.
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Express } from 'express';
import { Server } from 'socket.io';
import { assetPath, packagePath } from '../paths.ts';
import type { Station } from '../sensors/station.ts';
import { UsbDevices } from '../sensors/usb/usb-devices.ts';
import { claimFolder } from '../store/claim-folder.ts';
import { ShopSettings } from '../store/settings.ts';
import { openStore, type Store } from '../store/store.ts';
import { AvatarMaker } from '../visit/avatar-maker.ts';
import { Lookout } from '../visit/lookout.ts';
import { Visit } from '../visit/visit.ts';
import { FEATURES } from './features.ts';
import { answerFaults, createApp, listen } from './listener.ts';
import { isFromOwnPage } from './own-pages.ts';
import { pageFiles } from './page-files.ts';
import { Screen } from './screen.ts';

export interface KioskOptions {
  /** The folder for the databases and recordings. */
  data: string;
  /** A PostgreSQL URL. */
  database?: string;
  host: string;
  port: number;
  publicUrl?: string;
  publicHost: string;
  publicPort: number;
  /** Makes a recording wait for a shopper, as a live sensor does. */
  interactive?: boolean;
}

export interface Kiosk {
  options: KioskOptions;
  app: Express;
  /** Its main namespace is the screen's. Reach that through `screen`, and take a namespace of your own for the rest. */
  io: Server;
  screen: Screen;
  visit: Visit;
  station: Station;
  usb: UsbDevices;
  store: Store;
  settings: ShopSettings;
}

export type Closer = () => unknown;
export type Feature = (kiosk: Kiosk) => Closer | undefined | Promise<Closer | undefined>;

const LARGEST_MESSAGE_BYTES = 64 * 1024;
const REACHED_AS_LOCALHOST = ['127.0.0.1', '0.0.0.0', '::', '::1'];

function screenUrlOf({ address, port }: AddressInfo): string {
  if (REACHED_AS_LOCALHOST.includes(address)) return `http://localhost:${port}`;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

/** The kiosk owns the station from here on, and closes it. */
export async function openKiosk(
  station: Station,
  options: KioskOptions,
): Promise<Kiosk & { url: string; close(): Promise<void> }> {
  const lookout = new Lookout(station);
  const avatarMaker = new AvatarMaker();
  const usb = new UsbDevices();
  const closers: (Closer | undefined)[] = [() => lookout.close(), () => avatarMaker.close(), () => usb.close()];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer?.();
  };
  try {
    closers.unshift(claimFolder(options.data));
    const store = await openStore(options.data, options.database);
    closers.push(store.close);
    const settings = await ShopSettings.load(store);
    const visit = new Visit({ lookout, avatarMaker, store, settings, publicUrl: options.publicUrl });
    closers.push(() => visit.close());
    visit.setPause(station.pause);
    station.on('pause', (pause) => visit.setPause(pause)).on('setup', () => lookout.rewatch());
    usb
      .on('weight', (weightKg) => visit.weigh(weightKg))
      .on('code', (text) => visit.readBarcode(text))
      .on('button', () => visit.pressButton());

    const app = createApp().use((request, response, next) => {
      if (isFromOwnPage(request, options.host)) next();
      else response.status(403).type('text').send('The kiosk answers only to its own pages.');
    });
    const http = createServer(app);
    const io = new Server(http, {
      serveClient: false,
      transports: ['websocket'],
      maxHttpBufferSize: LARGEST_MESSAGE_BYTES,
      allowRequest: (request, decide) => decide(null, isFromOwnPage(request, options.host)),
    });
    const kiosk = { options, app, io, screen: new Screen(io, visit, settings), visit, station, usb, store, settings };
    // A replay waits for the first page, so that somebody sees it.
    if (!station.isLive && !options.interactive) io.once('connection', () => visit.replay());

    app.get('/healthz', (_request, response) => response.json({ status: 'ok' }));
    for (const feature of FEATURES) closers.push(await feature(kiosk));
    app.use('/assets', pageFiles(assetPath()));
    app.use(pageFiles(packagePath('dist', 'pages')));
    app.use(answerFaults((error) => visit.emit('fault', error)));

    await listen(http, options.host, options.port, '--port');
    closers.push(() => {
      http.closeAllConnections();
      return io.close();
    });
    return { ...kiosk, url: screenUrlOf(http.address() as AddressInfo), close };
  } catch (error) {
    await close();
    throw error;
  }
}
