// The measurements: hidden until asked for, each with its tape on the avatar, and each open to correction.
import { html, nothing } from 'lit-html';
import type { MeasurementKey, Measurements } from '../../../models/body/measurements.ts';
import { actionChip, button, chip } from '../controls.ts';
import { EntryForm, firstFieldOf, LONGEST_NUMBER, Mistyped, NUMBER_KEYS, submitButton } from '../entry-form.ts';
import { say, t } from '../locale.ts';
import type { KioskPage } from '../page.ts';
import { readingOf, readingsNote } from '../readings.ts';
import { LISTED_KEYS, MEASUREMENT_WORDS, WARNING_WORDS } from '../words.ts';

export function addMeasurementsPanel(page: KioskPage): void {
  const form = new EntryForm(page, LONGEST_NUMBER);
  let chosen: MeasurementKey | undefined;
  let isCorrecting = false;

  function choose(key?: MeasurementKey, correcting = false): void {
    [chosen, isCorrecting] = [key, correcting];
    form.reset();
    page.room.showTapes(key ? [key] : []);
    page.update();
    if (correcting) document.querySelector<HTMLElement>('.panel input')?.focus();
  }
  page.on('wipe', () => {
    [chosen, isCorrecting] = [undefined, false];
  });
  page.on('avatar', () => page.room.showTapes(chosen ? [chosen] : []));
  page.on('panel', () => chosen && choose());

  function toggleNumbers(): void {
    page.areNumbersShown = !page.areNumbersShown;
    page.update();
  }

  const correction = (key: MeasurementKey): unknown =>
    form.render(
      html`<div class="entries">
        <div>${form.lengthField(key)}<p class="note">${t('Type what your own tape says. The avatar will follow it.', '请输入您自己量得的尺寸，形象会随之调整。')}</p></div>
        ${form.keypad(NUMBER_KEYS)}
      </div>`,
      [submitButton(t('Use this', '确定')), button(t('Back', '返回'), () => choose(key))],
      () => {
        const valuesMm = form.lengthsMm([key]);
        if (!(key in valuesMm)) throw new Mistyped(firstFieldOf(key), () => t('Please type a number.', '请输入数字。'));
        return { kind: 'correct', valuesMm };
      },
      () => page.avatar && choose(key),
    );

  const row = (key: MeasurementKey, measurements: Measurements): unknown =>
    html`<li><button type="button" aria-pressed=${key === chosen} @click=${() => choose(key === chosen ? undefined : key)}>
      ${say(MEASUREMENT_WORDS[key])} ${page.areNumbersShown ? readingOf(measurements[key]) : html`<i aria-hidden="true"></i>`}
    </button></li>`;

  const list = (measurements: Measurements): unknown =>
    html`<p class="note">
        ${page.areNumbersShown ? readingsNote() : t('Touch one to see where it is taken, or to correct it.', '点选任一项，可查看测量位置或修改。')}
        ${page.state.warnings.map((warning) => say(WARNING_WORDS[warning])).join(' ')}
      </p>
      <ul id="measurements" class="readings">${LISTED_KEYS.map((key) => row(key, measurements))}</ul>
      <div class="chips panel-foot">
        ${chip(t('Show numbers', '显示数字'), page.areNumbersShown, toggleNumbers)}
        ${chosen ? actionChip(t('Correct it', '修改此项'), () => choose(chosen, true)) : nothing}
        ${page.state.pause ? nothing : actionChip(t('New scan', '重新扫描'), () => page.request({ kind: 'open', stage: 'consent' }))}
      </div>`;

  page.addPanel({
    id: 'measurements',
    title: { en: 'Measurements', zh: '我的尺寸' },
    order: 50,
    render: () => (chosen && isCorrecting ? correction(chosen) : page.avatar && list(page.avatar.measurements)),
  });
}
