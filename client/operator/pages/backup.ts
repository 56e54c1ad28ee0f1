import { html } from 'lit-html';
import { api } from '../api.ts';
import type { Page } from '../pages.ts';
import { card, download, filePicker, say } from '../widgets.ts';

async function restore(file: File): Promise<void> {
  if (
    !confirm(`Replace this kiosk's settings, calibrations, catalogue, gestures and figures with those in ${file.name}?`)
  )
    return;
  await api('PUT', 'backup', file);
  say('The backup is restored.');
}

export const backupPage: Page = async ({ show }) =>
  show(html`<div class="columns even">
    ${card(
      'Back up',
      html`
      <p>One file holds the settings, calibrations, tape checks, usage figures, catalogue, showroom and gestures, and the saved profiles, which only their shoppers' codes can open. It holds no recording and no password.</p>
      <div class="actions">${download('Download a backup', 'backup', 'primary')}</div>`,
    )}
    ${card(
      'Restore',
      html`
      <p>This replaces what the kiosk holds, and the catalogue of any kiosks that share its database. Saved profiles return only to a new, empty kiosk, so that one deleted here stays deleted.</p>
      <div class="actions">${filePicker('Restore from a backup', '.gz', restore)}</div>`,
    )}
    ${card(
      'Diagnostics',
      html`
      <p>For whoever helps you with a fault: versions, devices, calibrations, recent events and counts. It holds nothing about anybody's body, and you can read it before you send it.</p>
      <div class="actions">${download('Download diagnostics', 'diagnostics.json')}</div>`,
    )}
  </div>`);
