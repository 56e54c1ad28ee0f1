// Fields with keys on the screen, since a kiosk has no keyboard. A real one works as well.

import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import { meaningsOf } from '../../models/typed-number.ts';
import { MM_PER_UNIT } from '../../models/units.ts';
import type { VisitRequest } from '../../server/web/messages.ts';
import { locale, say, t, unitName, type Words } from './locale.ts';
import type { KioskPage, RequestRefused } from './page.ts';
import { describeFault, MEASUREMENT_WORDS } from './words.ts';

export const NUMBER_KEYS = '123456789.0';
export const LONGEST_NUMBER = 6;

const FEET = 'statureFeet';

/** Something typed that cannot be sent. `describe` tells the shopper, in whatever language is chosen by then. */
export class Mistyped extends Error {
  constructor(
    readonly field: string,
    readonly describe: () => string,
  ) {
    super(describe());
  }
}

/** Those who use inches know their height in feet as well. */
const isInFeet = (key: string): boolean => key === 'stature' && locale.units === 'in';

/** Where typing a measurement begins, and so where a complaint about it points. */
export const firstFieldOf = (key: MeasurementKey): string => (isInFeet(key) ? FEET : key);

export class EntryForm {
  readonly texts = new Map<string, string>();
  private active?: string;
  private complaint?: { field?: string; describe(): string };
  private isBusy = false;

  constructor(
    private readonly page: KioskPage,
    private readonly longest: number,
  ) {
    page.on('wipe', () => this.reset());
  }

  reset(): void {
    this.texts.clear();
    this.active = this.complaint = undefined;
  }

  field(name: string, label: unknown, unit = ''): TemplateResult {
    if (this.active === undefined || (this.active === FEET && !isInFeet('stature'))) this.active = name;
    const activate = (): void => {
      this.active = name;
      this.page.update();
    };
    return html`<label class="field entry" data-pressable ?data-active=${this.active === name} @click=${activate}>
      <span>${label} <small>${unit}</small></span>
      <input name=${name} inputmode="none" autocomplete="off" spellcheck="false" maxlength=${this.longest}
        aria-invalid=${this.complaint?.field === name} .value=${live(this.texts.get(name) ?? '')} @focus=${activate}
        @input=${(event: Event) => this.texts.set(name, (event.target as HTMLInputElement).value)}>
    </label>`;
  }

  lengthField(key: MeasurementKey): TemplateResult {
    const label = say(MEASUREMENT_WORDS[key]);
    if (!isInFeet(key)) return this.field(key, label, unitName());
    const unseenLabel = html`<span class="visually-hidden">${label}</span>`;
    return html`<div class="fields">${this.field(FEET, label, t('ft', '英尺'))}${this.field(key, unseenLabel, unitName())}</div>`;
  }

  keypad(keys: string): TemplateResult {
    const edit = (change: (text: string) => string) => (): void => {
      if (this.active) this.texts.set(this.active, change(this.texts.get(this.active) ?? '').slice(0, this.longest));
      this.page.update();
    };
    return html`<div class="keypad" role="group" aria-label=${t('Keypad', '键盘')} data-keys=${keys.length}>
      ${[...keys].map((key) => html`<button type="button" tabindex="-1" aria-label=${key === ' ' ? t('Space', '空格') : nothing} @click=${edit((text) => text + key)}>${key}</button>`)}
      <button type="button" tabindex="-1" aria-label=${t('Backspace', '退格')} @click=${edit((text) => text.slice(0, -1))}>←</button>
    </div>`;
  }

  /** Undefined if the field is empty. */
  number(name: string, label: Words): number | undefined {
    const text = this.texts.get(name)?.normalize('NFKC').trim();
    if (!text) return undefined;
    const meanings = meaningsOf(text);
    if (meanings.length === 1) return meanings[0];
    throw new Mistyped(name, () =>
      t(`${label.en}: please type a plain number, such as 82.5.`, `${label.zh}：请输入数字，例如 82.5。`),
    );
  }

  lengthsMm(keys: MeasurementKey[]): Partial<Record<MeasurementKey, number>> {
    return Object.fromEntries(
      keys.flatMap((key) => {
        const length = isInFeet(key) ? this.heightInches() : this.number(key, MEASUREMENT_WORDS[key]);
        return length === undefined ? [] : [[key, length * MM_PER_UNIT[locale.units]]];
      }),
    );
  }

  /** `compose` may throw `Mistyped`. `onDone` is called if the server agrees. */
  render(content: unknown, actions: unknown, compose: () => VisitRequest, onDone = (): void => {}): TemplateResult {
    const submit = async (event: Event): Promise<void> => {
      event.preventDefault();
      if (this.isBusy) return;
      [this.isBusy, this.complaint] = [true, undefined];
      this.page.update();
      try {
        await this.page.ask('request', compose());
        this.reset();
        onDone();
      } catch (error) {
        this.complain(error as Error);
      }
      this.isBusy = false;
      this.page.update();
      document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
    };
    return html`<form class="entry-form" aria-busy=${this.isBusy} @submit=${submit}>
      ${content}
      <p class="complaint" role="alert">${this.complaint?.describe() ?? nothing}</p>
      <div class="actions">${actions}</div>
    </form>`;
  }

  private heightInches(): number | undefined {
    const [feet, inches] = [FEET, 'stature'].map((name) => this.number(name, MEASUREMENT_WORDS.stature));
    if (feet === undefined) return inches;
    // 5.6 may mean five feet six.
    if (Number.isInteger(feet) && feet < 9) return 12 * feet + (inches ?? 0);
    throw new Mistyped(FEET, () =>
      t('Height: type whole feet here, and the inches beside them.', '身高：此处请填整数英尺，英寸填在旁边。'),
    );
  }

  private complain(error: Error): void {
    const { fault } = error as RequestRefused;
    if (error instanceof Mistyped) this.complaint = error;
    else if (fault?.kind === 'implausible') {
      // Beside feet, the inches alone say nothing of a mistaken unit.
      const hasFeet = isInFeet(fault.key) && Boolean(this.texts.get(FEET));
      const [typed] = hasFeet ? [] : meaningsOf(this.texts.get(fault.key) ?? '');
      this.complaint = {
        field: hasFeet ? FEET : fault.key,
        describe: () => `${describeFault(fault)} ${guessUnit(typed, fault.rangeMm)}`,
      };
    } else this.complaint = { describe: () => describeFault(fault) };
  }
}

function guessUnit(typed: number, [leastMm, mostMm]: [number, number]): string {
  const units: [number, string][] = [
    [MM_PER_UNIT.cm, t('centimetres', '厘米')],
    [MM_PER_UNIT.in, t('inches', '英寸')],
    [1, t('millimetres', '毫米')],
    [1000, t('metres', '米')],
    [12 * MM_PER_UNIT.in, t('feet', '英尺')],
  ];
  const unit = units.find(([millimetres]) => typed * millimetres >= leastMm && typed * millimetres <= mostMm)?.[1];
  return unit ? t(`Did you type it in ${unit}?`, `您输入的单位是${unit}吗？`) : '';
}

export const submitButton = (label: string): TemplateResult =>
  html`<button type="submit" class="button primary">${label}</button>`;
