// Every table, and how it came to be. The lists are open: a feature adds its own lines.
// A released migration never changes. They run in the order of their names, so number each feature's own.
import type { Migration } from 'kysely';
import { type CatalogueRow, createCatalogue } from '../catalogue/table.ts';
import { type CalibrationRow, createOperatorTables, type TapeCheckRow } from '../operator/tables.ts';
import { createProfiles, type ProfileRow } from './profiles.ts';
import { createSettings, type SettingRow } from './settings.ts';
import { createUsage, type UsageRow } from './usage.ts';

/** What belongs to one kiosk. */
export interface LocalTables {
  settings: SettingRow;
  usage: UsageRow;
  /** A copy of the shared one. */
  catalogue: CatalogueRow;
  calibrations: CalibrationRow;
  tapeChecks: TapeCheckRow;
}

export const LOCAL_MIGRATIONS: Record<string, Migration> = {
  'catalogue-1': createCatalogue,
  'settings-1': createSettings,
  'usage-1': createUsage,
  'operator-1': createOperatorTables,
};

/** What a shop's kiosks have in common. The same queries run on SQLite and on PostgreSQL. */
export interface SharedTables {
  profiles: ProfileRow;
  catalogue: CatalogueRow;
}

export const SHARED_MIGRATIONS: Record<string, Migration> = {
  'catalogue-1': createCatalogue,
  'profiles-1': createProfiles,
};
