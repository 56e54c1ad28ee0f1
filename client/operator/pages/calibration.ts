import { html, nothing } from 'lit-html';
import type { CalibrationEntry, CalibrationSummary } from '../../../server/web/operator-messages.ts';
import { api } from '../api.ts';
import { holdKiosk } from '../connection.ts';
import { liveDepth } from '../depth-view.ts';
import { formatSigned, formatTime, inWords, typedNumber } from '../format.ts';
import type { Page } from '../pages.ts';
import { badge, button, card, download, field, form, say, submit, table } from '../widgets.ts';

const STEPS = { room: 'Empty room', mark: 'Mark and lens', ball: 'Depth bias', verdict: 'Verdict' };
type Step = keyof typeof STEPS;
/** Time to walk out of the picture, or onto the mark. */
const COUNTDOWN_S = 5;
const ORIGINS = { staff: 'Staff', automatic: 'The kiosk', rollback: 'Rollback' };

const mountCells = ({ mount, depthOffsetMm }: CalibrationSummary): string[] => [
  `${mount.heightM.toFixed(3)} m`,
  `${formatSigned(mount.pitchDownDeg, 2)}°`,
  `${formatSigned(mount.rollDeg, 2)}°`,
  depthOffsetMm === undefined ? 'Not measured' : `${formatSigned(depthOffsetMm, 1)} mm`,
];

const describeMount = ({ mount: { heightM, pitchDownDeg, rollDeg } }: CalibrationSummary): string =>
  `${heightM.toFixed(2)} m up, tilted ${Math.abs(pitchDownDeg).toFixed(1)}° ${pitchDownDeg < 0 ? 'up' : 'down'} and rolled ${formatSigned(rollDeg, 1)}°`;

const checksOf = ({ checks }: CalibrationSummary) =>
  html`<ul class="checks">${checks.map(({ name, grade, finding }) => html`<li>${badge(grade, inWords(grade))}<p><strong>${name}.</strong> ${finding}</p></li>`)}</ul>`;

export const calibrationPage: Page = async ({ show, signal }) => {
  const view = liveDepth(signal);
  let history: CalibrationEntry[] = [];
  let run: { step: Step; draft?: CalibrationSummary; waiting?: string; ending: AbortController } | undefined;

  function update(change: Partial<NonNullable<typeof run>>): void {
    if (run) Object.assign(run, change);
    draw();
  }

  function start(): void {
    run?.ending.abort();
    run = { step: 'room', ending: new AbortController() };
    holdKiosk(AbortSignal.any([signal, run.ending.signal]));
    draw();
  }

  async function finish(): Promise<void> {
    run?.ending.abort();
    run = undefined;
    history = await api('GET', 'calibrations');
    draw();
  }

  async function capture(step: Step, next: Step, body = {}): Promise<void> {
    const ended = AbortSignal.any([signal, run?.ending.signal ?? signal]);
    try {
      for (let leftS = COUNTDOWN_S; leftS > 0; leftS--) {
        update({ waiting: String(leftS) });
        await new Promise((resolve) => setTimeout(resolve, 1000));
        ended.throwIfAborted();
      }
      update({ waiting: 'Looking' });
      update({ draft: await api('POST', `calibrations/draft/${step}`, body, ended), step: next });
    } finally {
      update({ waiting: undefined });
    }
  }

  async function change(path: string, news: string): Promise<void> {
    await api('POST', path, {});
    await finish();
    say(news);
  }

  const instructions: Record<Step, (draft?: CalibrationSummary) => unknown> = {
    room: () => html`<p>Clear the floor in front of the sensor. Press the button, then step out of the picture.</p>
      <div class="actions">${button('Look at the room', () => capture('room', 'mark'), 'primary')}</div>`,
    mark: () => html`<p>Press the button, walk onto the shoppers' mark, and stand still with your arms out. This sets the scan zone, and tells a Kinect its lens.</p>
      <div class="actions">${button('Look at the mark', () => capture('mark', 'ball'), 'primary')} ${button('Keep the zone', () => update({ step: 'ball' }), 'quiet')}</div>`,
    ball: () =>
      form(
        html`<p>Put a firm, matt ball, such as a basketball, on a stool 1 m from the sensor and wholly in view. Press the button and step away.</p>
          ${field("The ball's girth, in cm", html`<input name="girth" inputmode="decimal" required autocomplete="off">`, 'Measure it with a tape, to the millimetre.')}
          <div class="actions">${submit('Look at the ball')} ${button('Skip', () => update({ step: 'verdict' }), 'quiet')}</div>`,
        ({ girth }) => capture('ball', 'verdict', { girthMm: 10 * typedNumber(girth, "The ball's girth") }),
      ),
    verdict: (draft) =>
      draft &&
      html`<p class="banner ${draft.verdict}"><strong>${inWords(draft.verdict)}.</strong> The sensor is ${describeMount(draft)}.</p>
        ${checksOf(draft)}
        <div class="actions">${draft.verdict === 'poor' ? nothing : button('Save', () => change('calibrations', 'The calibration is saved.'), 'primary')} ${button('Start again', start)}</div>`,
  };

  const guide = ({ step, draft, waiting }: NonNullable<typeof run>) => html`
    <ol class="steps">${Object.entries(STEPS).map(([id, title]) => html`<li aria-current=${id === step ? 'step' : nothing}>${title}</li>`)}</ol>
    <div class="stack" ?hidden=${waiting}>${instructions[step](draft)}</div>
    <p class="countdown" role="status">${waiting}</p>
    <div class="actions">${button('Cancel', finish, 'quiet')}</div>`;

  const overview = ([current]: CalibrationEntry[]) => html`
    ${current ? checksOf(current) : html`<p>The sensor has not been calibrated yet.</p>`}
    <p class="note">It takes under a minute, and pauses the kiosk. Let the sensor warm up for half an hour first.</p>
    <div class="actions">${button('Calibrate', start, 'primary')} ${current ? download('Download', 'calibrations/current.json', 'quiet') : nothing}</div>`;

  function draw(): void {
    const rows = history.map((entry, index) => [
      formatTime(entry.atMs),
      ORIGINS[entry.origin],
      badge(entry.verdict, inWords(entry.verdict)),
      ...mountCells(entry),
      index === 0
        ? html`<strong>In use</strong>`
        : button(
            'Go back to this',
            () => change(`calibrations/${entry.id}/restore`, 'The earlier calibration is in use.'),
            'quiet',
          ),
    ]);
    show(html`
      <div class="columns">${card('Live depth', view)} ${run ? card('Calibrating', guide(run)) : card('In use', overview(history))}</div>
      ${card('History', table(['When', 'By', 'Verdict', 'Height', 'Tilt down', 'Roll', 'Depth bias', ''], rows))}`);
  }
  await finish();
};
