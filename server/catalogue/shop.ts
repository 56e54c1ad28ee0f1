// The catalogue as a running kiosk holds it: its own copy, kept up with the shared one.
import { EventEmitter } from 'node:events';
import { InputError } from '../../models/input-error.ts';
import { StoreUnavailable } from '../store/store.ts';
import type { Catalogue } from './catalogue.ts';
import { Errands } from './errands.ts';
import { Shelves } from './shelves.ts';

export class Shop extends EventEmitter<{ change: []; fault: [unknown] }> {
  readonly shelves: Shelves;
  readonly errands = new Errands();
  /** Why the catalogue could not be refreshed, if the last try failed. */
  outage?: string;
  private announcedVersion: number;
  private isImporting = false;

  constructor(readonly catalogue: Catalogue) {
    super();
    this.shelves = new Shelves(catalogue);
    this.announcedVersion = catalogue.version;
  }

  /** Never throws: the kiosk sells on from its copy. */
  async refresh(): Promise<void> {
    // SQLite would make the whole kiosk wait for the import's lock.
    if (this.isImporting) return;
    try {
      await this.catalogue.refresh();
      this.outage = undefined;
    } catch (error) {
      this.outage = (error as Error).message;
      if (!(error instanceof StoreUnavailable)) this.emit('fault', error);
    }
    if (this.catalogue.version === this.announcedVersion) return;
    this.announcedVersion = this.catalogue.version;
    this.emit('change');
  }

  async whileImporting<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.isImporting) throw new InputError('Another import is under way. Try again when it has finished.');
    this.isImporting = true;
    try {
      return await work();
    } finally {
      this.isImporting = false;
      await this.refresh();
    }
  }
}
