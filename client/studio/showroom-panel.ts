// The showroom from above, with what one figure sees, what it chose and why, and its path.
import './showroom-panel.css';
import { html, nothing, type TemplateResult } from 'lit-html';
import { bundledProducts } from '../../models/garments/sizing/product.ts';
import { InputError } from '../../models/input-error.ts';
import { LARGEST_SHOWROOM_BYTES, PHRASE_PROMPTS } from '../../models/showroom/file-terms.ts';
import type { Verdict } from '../../models/showroom/network.ts';
import { checkShowroom, parseShowroom } from '../../models/showroom/settings.ts';
import type { ShowroomPlan } from '../../server/web/showroom-messages.ts';
import { OVERLAY_COLOURS } from '../showroom/overlay-colours.ts';
import { Projector } from '../showroom/projector.ts';
import type { Report } from '../showroom/room-show.ts';
import { askKiosk, chip, filePicker, isSignedIn, readJson } from './controls.ts';
import type { StagePanel } from './lazy-panel.ts';
import type { Studio } from './panel.ts';

const SHOPPER = { xM: 0, zM: 1.2, heightM: 1.7 };
const KEY = { view: 'field of view', seen: 'seen', hidden: 'hidden', path: 'path' };

const listed = (names: string[]): string => names.join(', ') || 'nobody';

function weighing({ network, options }: Verdict): TemplateResult {
  const mostUtility = Math.max(1, options[0].expectedUtility);
  const rows = options.map(({ option, expectedUtility, parts }) => {
    const reasons = Object.entries(parts).filter(([, value]) => Math.abs(value) >= 0.5);
    return html`<tr><th scope="row">${option}</th>
      <td><meter max=${mostUtility} .value=${expectedUtility} aria-hidden="true"></meter></td><td>${expectedUtility.toFixed(1)}</td>
      <td class="note">${reasons.map(([name, value]) => `${name} ${Math.round(value)}`).join(', ')}</td></tr>`;
  });
  return html`<table class="weighing"><caption class="eyebrow">${network}: expected utility</caption>${rows}</table>`;
}

function thoughtsOf({
  index,
  seen,
  hidden,
  friend,
  pathM,
  act,
  wearing,
}: NonNullable<Report['thoughts']>): TemplateResult {
  return html`<h2>Figure ${index + 1}: ${act?.name ?? 'deciding'}</h2>
    <dl class="facts">
      <dt>Sees</dt><dd>${listed(seen)}</dd>
      <dt>Hidden from it</dt><dd>${listed(hidden)}</dd>
      <dt>Knows</dt><dd>${listed(friend === undefined ? [] : [String(friend + 1)])}</dd>
      <dt>Path</dt><dd>${pathM > 0 ? `${pathM.toFixed(1)} m to go` : 'none'}</dd>
      <dt>Wears</dt><dd>${wearing.join(', ') || 'the base layer'}</dd>
      <dt>Chose on</dt><dd>${Object.entries(act?.percepts ?? {})
        .map(([name, state]) => `${name}: ${state}`)
        .join(' · ')}</dd>
    </dl>
    ${act?.decision.verdicts.map(weighing)}`;
}

export function showroomPanel({ session, viewport, refresh }: Studio): StagePanel {
  const view = viewport.stage.renderer.domElement;
  let plan: ShowroomPlan = { ...parseShowroom(PHRASE_PROMPTS, 'The showroom'), stock: bundledProducts(), gestures: [] };
  let source = '';
  let projector: Projector | undefined;
  let report: Report | undefined;
  let [isOpen, hasShopper] = [false, false];

  async function start(): Promise<void> {
    projector?.close();
    [projector, report, hasShopper] = [undefined, undefined, false];
    refresh();
    if (!isOpen) return;
    const started = new Projector(view);
    projector = started;
    await started
      .showRoom({ ...plan, figures: Math.max(1, plan.figures) }, false, (fresh) => {
        report = fresh;
        refresh();
      })
      .catch((error: Error) => Promise.reject(new InputError(`The showroom could not open. ${error.message}`)));
    await started.work.inspect(0);
    view.after(Object.assign(started.canvas, { id: 'showroom-view', ariaLabel: 'The showroom from above' }));
  }

  async function tryFile(file: File): Promise<void> {
    const settings = parseShowroom(PHRASE_PROMPTS, file.name, await readJson(file, LARGEST_SHOWROOM_BYTES));
    await checkShowroom(settings);
    [plan, source] = [
      { ...plan, networks: undefined, ...settings },
      `This is ${file.name}. Load it in the console to use it in the kiosk.`,
    ];
    await start();
  }

  function toggleShopper(): void {
    hasShopper = !hasShopper;
    projector?.work.setShopper(hasShopper ? SHOPPER : undefined);
    refresh();
  }

  return {
    open() {
      isOpen = true;
      void session.attempt(async () => {
        if (!source && (await isSignedIn())) plan = await askKiosk('GET', 'showroom/plan');
        await start();
      });
    },
    close() {
      isOpen = false;
      void start();
    },
    render: () => html`<div class="thoughts">
      <div class="choices">
        <div class="chips">
          ${chip('A shopper at the window', toggleShopper, { isOn: hasShopper, isOff: !report })}
          ${filePicker('Try a showroom file', '.json', (file) => session.attempt(() => tryFile(file)))}
        </div>
        <p class="note">${Object.entries(KEY).map(([part, words]) => html`<i .style=${`background: ${OVERLAY_COLOURS[part as keyof typeof KEY]}`}></i>${words}`)}</p>
      </div>
      <p class="note">${report ? source || 'Tap a figure to follow it, or the floor to call. The kiosk’s own showroom shows here once you are signed in.' : 'Dressing the figures…'}</p>
      <div class="chips" role="group" aria-label="Figures">
        ${report?.acts.map((_, index) => chip(String(index + 1), () => projector?.work.inspect(index), { isOn: index === report?.thoughts?.index }))}
      </div>
      ${report?.thoughts ? thoughtsOf(report.thoughts) : nothing}
    </div>`,
  };
}
