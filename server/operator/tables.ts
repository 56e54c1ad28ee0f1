import type { Generated, Migration } from 'kysely';
import type { CalibrationEntry } from '../web/operator-messages.ts';

export interface CalibrationRow {
  id: Generated<number>;
  atMs: number;
  /** `live`, or the mark of the recording that it was rehearsed on. */
  source: string;
  origin: CalibrationEntry['origin'];
  json: string;
  /** Base 64 of the deflated little-endian millimetres. */
  emptyRoom: string;
}

export interface TapeCheckRow {
  id: Generated<number>;
  atMs: number;
  clothing: string;
  /** The scan less the tape, in millimetres by measurement. Neither value is kept. */
  json: string;
}

export const createOperatorTables: Migration = {
  async up({ schema }) {
    const tables = { calibrations: ['source', 'origin', 'json', 'emptyRoom'], tapeChecks: ['clothing', 'json'] };
    for (const [name, texts] of Object.entries(tables)) {
      const table = schema
        .createTable(name)
        .addColumn('id', 'integer', (column) => column.primaryKey())
        .addColumn('atMs', 'bigint', (column) => column.notNull());
      await texts.reduce((built, text) => built.addColumn(text, 'text', (column) => column.notNull()), table).execute();
    }
  },
};
