import { html, nothing } from 'lit-html';
import { MEASUREMENT_KEYS, type Measurements } from '../../../models/body/measurements.ts';
import type { DepthPicture, RecordingEntry } from '../../../server/web/operator-messages.ts';
import type { Settings } from '../../../server/web/settings-messages.ts';
import { api } from '../api.ts';
import { depthCanvas, drawDepth } from '../depth-view.ts';
import { formatBytes, formatTime, inWords } from '../format.ts';
import type { Page } from '../pages.ts';
import { button, card, download, table } from '../widgets.ts';

type StoredPicture = Omit<DepthPicture, 'shades'> & { timeS: number; shades: string };

const pathOf = (name: string): string => `recordings/${encodeURIComponent(name)}`;

/** Plays once. Dragging the slider takes over. */
function player(pictures: StoredPicture[], signal: AbortSignal) {
  const canvas = depthCanvas('The recording. Nearer is brighter.');
  const slider = Object.assign(document.createElement('input'), {
    type: 'range',
    max: pictures.length - 1,
    ariaLabel: 'Position in the recording',
  });
  let timer = 0;
  function showAt(index: number, playsOn: boolean): void {
    clearTimeout(timer);
    const [picture, next] = pictures.slice(index);
    if (!picture || signal.aborted) return;
    slider.valueAsNumber = index;
    drawDepth(canvas, { ...picture, shades: Uint8Array.from(atob(picture.shades), (letter) => letter.charCodeAt(0)) });
    if (playsOn && next) timer = window.setTimeout(() => showAt(index + 1, true), 1000 * (next.timeS - picture.timeS));
  }
  slider.addEventListener('input', () => showAt(slider.valueAsNumber, false));
  showAt(0, true);
  return html`${canvas}<div class="actions">${button('Play', () => showAt(0, true))}${slider}</div>`;
}

export const recordingsPage: Page = async ({ show, signal }) => {
  const { keepRecordingsDays, offersRecording } = await api<Settings>('GET', 'settings');
  let entries: RecordingEntry[] = [];
  let open: { name: string; film: unknown; result?: unknown } | undefined;

  async function replay(name: string): Promise<void> {
    open = { name, film: player(await api('GET', `${pathOf(name)}/pictures`), signal) };
    draw();
  }

  async function measure(opened: NonNullable<typeof open>): Promise<void> {
    const { measurements, warnings } = await api<{ measurements: Measurements; warnings: string[] }>(
      'POST',
      `${pathOf(opened.name)}/scan`,
    );
    const items = MEASUREMENT_KEYS.map((key) => {
      const { valueMm, plusMinusMm } = measurements[key];
      return html`<li>${inWords(key)} <span>${valueMm.toFixed(0)} ± ${plusMinusMm.toFixed(0)}</span></li>`;
    });
    opened.result = html`<ul class="values">${items}</ul><p class="note">In millimetres. ${warnings.join(' ')}</p>`;
    draw();
  }

  async function remove(name: string): Promise<void> {
    if (!confirm('Delete this recording for good?')) return;
    await api('DELETE', pathOf(name));
    if (open?.name === name) open = undefined;
    await reload();
  }

  const replayCards = (opened: NonNullable<typeof open>) => html`<div class="columns">
    ${card('Replay', opened.film)}
    ${card('Measurements', opened.result ?? html`<p>Run the scan on this recording again, as the kiosk did.</p><div class="actions">${button('Measure', () => measure(opened), 'primary')}</div>`)}
  </div>`;

  function draw(): void {
    const rows = entries.map(({ name, atMs, sizeBytes }) => [
      formatTime(atMs),
      formatBytes(sizeBytes),
      html`<div class="actions">${button('Replay', () => replay(name), 'quiet')}${download('Download', pathOf(name), 'quiet')}${button('Delete', () => remove(name), 'quiet')}</div>`,
    ]);
    show(html`
      <p>Shoppers are ${offersRecording ? '' : 'not '}asked whether their scan may be recorded, and a recording is deleted after ${keepRecordingsDays} ${keepRecordingsDays === 1 ? 'day' : 'days'}. Both are in <a href="#settings">Settings</a>.</p>
      ${open ? replayCards(open) : nothing}
      ${card('Kept on this kiosk', table(['When', 'Size', ''], rows, 'There are no recordings.'))}`);
  }

  async function reload(): Promise<void> {
    entries = await api('GET', 'recordings');
    draw();
  }
  await reload();
};
