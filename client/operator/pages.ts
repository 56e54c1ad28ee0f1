// The console's pages, in the order of its menu. The list is open: a feature adds its own line.

/** Calls `show` with a lit-html template whenever it has changed. `signal` aborts when the operator leaves. */
export type Page = (view: { show(content: unknown): void; signal: AbortSignal }) => Promise<void>;

export const PAGES: { id: string; title: string; load(): Promise<Page> }[] = [
  { id: 'status', title: 'Status', load: async () => (await import('./pages/status.ts')).statusPage },
  {
    id: 'calibration',
    title: 'Calibration',
    load: async () => (await import('./pages/calibration.ts')).calibrationPage,
  },
  { id: 'tape-check', title: 'Tape check', load: async () => (await import('./pages/tape-check.ts')).tapeCheckPage },
  { id: 'catalogue', title: 'Catalogue', load: async () => (await import('./catalogue/page.ts')).cataloguePage },
  { id: 'recordings', title: 'Recordings', load: async () => (await import('./pages/recordings.ts')).recordingsPage },
  { id: 'showroom', title: 'Showroom', load: async () => (await import('./pages/showroom.ts')).showroomPage },
  { id: 'usage', title: 'Usage', load: async () => (await import('./pages/usage.ts')).usagePage },
  { id: 'settings', title: 'Settings', load: async () => (await import('./pages/settings.ts')).settingsPage },
  { id: 'backup', title: 'Backup', load: async () => (await import('./pages/backup.ts')).backupPage },
];
