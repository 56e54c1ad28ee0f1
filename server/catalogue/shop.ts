// The catalogue as a running kiosk serves it to its own screen.
import { extname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { LAYERS } from '../../models/garments/styles.ts';
import { InputError } from '../../models/input-error.ts';
import { StoreUnavailable } from '../store/store.ts';
import type { Feature, Kiosk } from '../web/kiosk.ts';
import { Catalogue } from './catalogue.ts';
import { Errands } from './errands.ts';
import { isMeshName } from './files.ts';
import { Shelves } from './shelves.ts';

export interface Shop {
  catalogue: Catalogue;
  shelves: Shelves;
  errands: Errands;
  /** Why the catalogue could not be refreshed, if the last try failed. */
  outage?: string;
}

const REFRESH_EVERY_MS = 3000;
/** A database that is down must not keep the kiosk from starting. */
const FIRST_REFRESH_WAIT_MS = 1000;

const code = z.string().max(200);
const querySchema = z.object({
  layer: z.enum(LAYERS).optional(),
  words: code.optional(),
  offset: z.int().min(0),
  count: z.int().min(1).max(48),
});

const shops = new WeakMap<Kiosk['store'], Shop>();

/** For the console's routes, which belong to another feature. */
export function shopOf({ store }: Kiosk): Shop {
  const shop = shops.get(store);
  if (!shop) throw new InputError('The catalogue is not open yet. Try again in a moment.');
  return shop;
}

export const openShop: Feature = async ({ app, screen, store, visit }) => {
  const catalogue = await Catalogue.openCopy(store);
  const shop: Shop = { catalogue, shelves: new Shelves(catalogue), errands: new Errands() };
  const { shelves, errands } = shop;
  shops.set(store, shop);

  screen.handle('shop:browse', querySchema, (query) => shelves.browse(query));
  screen.handle('shop:tag', code, (text) => shelves.findTag(text));
  screen.handle('shop:bring', code, (sku) => {
    const tagged = shelves.findTag(sku);
    if (!tagged) throw new InputError('That is no longer in the catalogue.');
    return errands.ask(tagged);
  });
  errands.on('answer', ({ id, status }) => screen.emit('shop:errand', { id, status }));

  app.get('/catalogue/:name', async ({ params: { name } }, response) => {
    const bytes = await catalogue.file(name);
    if (!bytes) return void response.sendStatus(404);
    response
      .set('Cache-Control', 'no-cache')
      .type(isMeshName(name) ? 'application/cbor' : extname(name))
      .send(bytes);
  });

  let shownVersion = catalogue.version;
  let refreshing: Promise<void> | undefined;
  const refresh = async (): Promise<void> => {
    try {
      await catalogue.refresh();
      shop.outage = undefined;
    } catch (error) {
      shop.outage = (error as Error).message;
      if (!(error instanceof StoreUnavailable)) visit.emit('fault', error);
    }
    if (catalogue.version !== shownVersion) screen.emit('shop:changed', null);
    shownVersion = catalogue.version;
    refreshing = undefined;
  };
  refreshing = refresh();
  await Promise.race([refreshing, setTimeout(FIRST_REFRESH_WAIT_MS, undefined, { ref: false })]);
  const timer = setInterval(() => {
    refreshing ??= refresh();
  }, REFRESH_EVERY_MS);
  return () => {
    clearInterval(timer);
    return refreshing;
  };
};
