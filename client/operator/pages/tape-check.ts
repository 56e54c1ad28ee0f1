import { html, nothing } from 'lit-html';
import { MEASUREMENT_KEYS, type MeasurementKey } from '../../../models/body/measurements.ts';
import { MM_PER_UNIT } from '../../../models/units.ts';
import type { TapeCheck } from '../../../server/web/operator-messages.ts';
import type { Settings } from '../../../server/web/settings-messages.ts';
import { api } from '../api.ts';
import { listen } from '../connection.ts';
import { liveDepth } from '../depth-view.ts';
import { formatTime, inWords, typedNumber } from '../format.ts';
import type { Page } from '../pages.ts';
import { button, card, download, field, form, say, select, submit, table } from '../widgets.ts';
import { biasTable } from './tape-bias.ts';

const USUAL_KEYS: MeasurementKey[] = ['stature', 'chestGirth', 'waistGirth', 'hipGirth', 'thighGirth', 'inseam'];
const CLOTHES = { fitted: 'Close-fitting', street: 'Everyday' };
const SHOES = { none: 'None', flat: 'Flat', heels: 'Heels' };

export const tapeCheckPage: Page = async ({ show, signal }) => {
  const view = liveDepth(signal);
  const { units } = await api<Settings>('GET', 'settings');
  let checks: TapeCheck[] = [];
  let panel: unknown;

  function draw(latest = panel): void {
    panel = latest;
    const rows = checks
      .toReversed()
      .map(({ id, atMs, clothing, differencesMm }) => [
        formatTime(atMs),
        CLOTHES[clothing as keyof typeof CLOTHES],
        Object.keys(differencesMm).length,
        button(
          'Delete',
          () => confirm('Delete this tape check?') && api('DELETE', `tape-checks/${id}`).then(() => reload(panel)),
          'quiet',
        ),
      ]);
    show(html`
      <div class="columns">${card('Live depth', view)} ${card('New check', panel)}</div>
      ${card('Scan less tape', html`${biasTable(checks)}<p class="note">A positive bias means that the kiosk measures larger than the tape. Only these differences are kept.</p>`)}
      ${rows.length > 0 ? card('Checks', html`${table(['When', 'Clothes', 'Measurements', ''], rows)}<div class="actions">${download('Download as CSV', 'tape-checks/differences.csv')}</div>`) : nothing}`);
  }

  async function reload(next: unknown): Promise<void> {
    checks = await api('GET', 'tape-checks');
    draw(next);
  }

  async function scan(answers: Record<string, string>): Promise<void> {
    const cancelling = new AbortController();
    const ended = AbortSignal.any([signal, cancelling.signal]);
    const coach = ({ advice, progress }: { advice: string; progress: number }): void =>
      draw(html`<p class="coaching" role="status">${advice}</p><progress aria-label="The turn" value=${progress}></progress>
        <div class="actions">${button('Cancel', () => cancelling.abort(), 'quiet')}</div>`);
    coach({ advice: 'Step onto the mark, and turn slowly all the way round.', progress: 0 });
    listen('coaching', coach, ended);
    let next = asking;
    try {
      await api('POST', 'tape-checks/scan', answers, ended);
      next = typing;
    } finally {
      cancelling.abort();
      draw(next);
    }
  }

  async function save(values: Record<string, string>): Promise<void> {
    const typed = Object.entries(values).filter(([, text]) => text.trim());
    const tapeMm = Object.fromEntries(
      typed.map(([key, text]) => [key, MM_PER_UNIT[units] * typedNumber(text, inWords(key))]),
    );
    await api('POST', 'tape-checks', { tapeMm });
    await reload(asking);
    say('The tape check is saved.');
  }

  const inputs = (keys: readonly MeasurementKey[]) =>
    html`<div class="fields">${keys.map((key) => field(`${inWords(key)}, ${units}`, html`<input name=${key} inputmode="decimal" autocomplete="off">`))}</div>`;
  const asking = form(
    html`<p>Scan a colleague who agrees to it, then measure them with a tape. The kiosk pauses during the scan.</p>
      <div class="fields">${field('Clothes', select('clothing', CLOTHES))} ${field('Shoes', select('shoes', SHOES))}</div>
      <div class="actions">${submit('Start the scan')}</div>`,
    scan,
  );
  const typing = form(
    html`<p>The scan is done. Type what the tape says, and leave the rest empty.</p>
      ${inputs(USUAL_KEYS)}
      <details><summary>More measurements</summary>${inputs(MEASUREMENT_KEYS.filter((key) => !USUAL_KEYS.includes(key)))}</details>
      <div class="actions">${submit('Compare')} ${button('Cancel', () => draw(asking), 'quiet')}</div>`,
    save,
  );
  await reload(asking);
};
