// The shop's goods, held in memory and kept in step with the shared database.
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { SizeChart } from '../../models/garments/sizing/chart.ts';
import type { Product } from '../../models/garments/sizing/product.ts';
import { STYLES } from '../../models/garments/styles.ts';
import { InputError } from '../../models/input-error.ts';
import type { Store } from '../store/store.ts';
import type { StoredProduct } from '../web/shop-messages.ts';
import {
  batchesOf,
  type CatalogueDb,
  type CatalogueRow,
  catalogueIn,
  keyOf,
  REVISION_KEY,
  readRows,
  readStamps,
  writeRows,
} from './table.ts';

export interface NamedChart {
  name: string;
  chart: SizeChart;
}

export interface Change {
  products?: StoredProduct[];
  charts?: NamedChart[];
  files?: { name: string; bytes: Uint8Array }[];
  removedIds?: string[];
}

const MOST_ATTEMPTS = 5;

export class Catalogue {
  /** These two are keyed in lower case. */
  readonly products = new Map<string, StoredProduct>();
  readonly charts = new Map<string, NamedChart>();
  /** Grows whenever what is in memory changes. */
  version = 0;
  private stamps = new Map<string, string>();
  private turn: Promise<unknown> = Promise.resolve();

  /** With `copy`, the kiosk's own database, whatever is read is also kept there. */
  private constructor(
    private readonly store: Store,
    private readonly copy?: CatalogueDb,
  ) {}

  /** As the shared database has it now. */
  static async open(store: Store): Promise<Catalogue> {
    const catalogue = new Catalogue(store);
    await catalogue.refresh();
    return catalogue;
  }

  /** As this kiosk last saw it, without waiting for the shared database. */
  static async openCopy(store: Store): Promise<Catalogue> {
    const catalogue = new Catalogue(store, catalogueIn(store.local));
    await catalogue.readCopy();
    return catalogue;
  }

  get fileNames(): string[] {
    return [...this.stamps.keys()].filter((key) => key.startsWith('file:')).map((key) => key.slice('file:'.length));
  }

  stampOf(kind: 'product' | 'file', name: string): string | undefined {
    return this.stamps.get(keyOf(kind, name));
  }

  stored(id: string): StoredProduct {
    const product = this.products.get(id.toLowerCase());
    if (!product) throw new InputError(`There is no product “${id}” in the catalogue.`);
    return product;
  }

  withChart(product: StoredProduct): Product {
    return {
      ...product,
      chart: this.charts.get(product.chart?.toLowerCase() ?? '')?.chart ?? STYLES[product.style].chart,
    };
  }

  async file(name: string): Promise<Buffer | undefined> {
    const keys = [keyOf('file', name)];
    const [row] = await (this.copy ? readRows(this.copy, keys) : this.shared((db) => readRows(db, keys)));
    return row && Buffer.from(row.content, 'base64');
  }

  /** Throws `StoreUnavailable` while the shared database is down, and keeps what it had. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.catchUp());
  }

  /** Writes all that `plan` returns, or nothing. It is asked again if another kiosk wrote meanwhile. */
  change(plan: () => Promise<Change | undefined>): Promise<void> {
    return this.inTurn(async () => {
      for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        await this.catchUp();
        const change = await plan();
        if (!change || (await this.write(change))) return;
      }
      throw new InputError('Others keep changing the catalogue, so nothing was saved. Try again.');
    });
  }

  private shared<Result>(work: (db: CatalogueDb) => Promise<Result>): Promise<Result> {
    return this.store.shared((db) => work(catalogueIn(db)));
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }

  /** Does nothing unless the copy differs from memory, as at the start and after a backup is restored. */
  private async readCopy(): Promise<void> {
    const { copy } = this;
    if (!copy || (await readRows(copy, [REVISION_KEY]))[0]?.stamp === this.stamps.get(REVISION_KEY)) return;
    const rows = await copy.selectFrom('catalogue').selectAll().where('key', 'not like', 'file:%').execute();
    const stamps = await readStamps(copy);
    await this.remember(
      rows,
      [...this.stamps.keys()].filter((key) => !stamps.has(key)),
      stamps,
    );
  }

  private async catchUp(): Promise<void> {
    await this.readCopy();
    const [revision] = await this.shared((db) => readRows(db, [REVISION_KEY]));
    if (revision?.stamp === this.stamps.get(REVISION_KEY)) return;
    const stamps = await this.shared(readStamps);
    const changedKeys = [...stamps.keys()].filter(
      (key) => key !== REVISION_KEY && stamps.get(key) !== this.stamps.get(key),
    );
    // The revision is the one read first, so a write that lands during this is fetched next time.
    const rows = revision ? [revision] : [];
    for (const keys of batchesOf(changedKeys, String)) {
      const isFile = keys[0].startsWith('file:');
      if (!isFile) rows.push(...(await this.shared((db) => readRows(db, keys))));
      else if (this.copy) await writeRows(this.copy, await this.shared((db) => readRows(db, keys)), []);
      await setImmediate();
    }
    await this.adopt(
      rows,
      [...this.stamps.keys()].filter((key) => !stamps.has(key)),
      stamps,
    );
  }

  private async write({ products = [], charts = [], files = [], removedIds = [] }: Change): Promise<boolean> {
    const stamp = randomUUID();
    const revision = { key: REVISION_KEY, stamp, content: '' };
    const rows: CatalogueRow[] = [
      ...products.map((product) => ({ key: keyOf('product', product.id), stamp, content: JSON.stringify(product) })),
      ...charts.map(({ name, chart }) => ({
        key: keyOf('chart', name),
        stamp,
        content: JSON.stringify({ name, chart }),
      })),
      ...files.map(({ name, bytes }) => ({
        key: keyOf('file', name),
        stamp,
        content: Buffer.from(bytes).toString('base64'),
      })),
    ];
    const removedKeys = removedIds.map((id) => keyOf('product', id));
    const isWritten = await this.shared((db) =>
      db.transaction().execute(async (transaction) => {
        const { numInsertedOrUpdatedRows } = await transaction
          .insertInto('catalogue')
          .values(revision)
          .onConflict((conflict) =>
            conflict
              .column('key')
              .doUpdateSet({ stamp })
              .where('catalogue.stamp', '=', this.stamps.get(REVISION_KEY) ?? ''),
          )
          .executeTakeFirstOrThrow();
        if (numInsertedOrUpdatedRows) await writeRows(transaction, rows, removedKeys);
        return Boolean(numInsertedOrUpdatedRows);
      }),
    );
    if (isWritten) await this.adopt([revision, ...rows], removedKeys, this.stamps);
    return isWritten;
  }

  private async adopt(rows: CatalogueRow[], removedKeys: string[], stamps: Map<string, string>): Promise<void> {
    await this.copy?.transaction().execute((transaction) => writeRows(transaction, rows, removedKeys));
    await this.remember(rows, removedKeys, stamps);
  }

  private async remember(rows: CatalogueRow[], removedKeys: string[], stamps: Map<string, string>): Promise<void> {
    const mapFor = (key: string) => ({ product: this.products, chart: this.charts })[key.slice(0, key.indexOf(':'))];
    const nameIn = (key: string): string => key.slice(key.indexOf(':') + 1);
    // They are parsed in batches, so that the screen is not kept waiting, and then change all at once.
    const parsed = new Map();
    for (const batch of batchesOf(
      rows.filter(({ key }) => mapFor(key)),
      ({ key }) => key,
    )) {
      for (const { key, content } of batch) parsed.set(key, JSON.parse(content));
      await setImmediate();
    }
    for (const key of removedKeys) {
      mapFor(key)?.delete(nameIn(key));
      stamps.delete(key);
    }
    for (const { key, stamp } of rows) {
      mapFor(key)?.set(nameIn(key), parsed.get(key));
      stamps.set(key, stamp);
    }
    this.stamps = stamps;
    this.version++;
  }
}
