// The few controls that every screen is built from.
import { html, nothing, type TemplateResult } from 'lit-html';

/** The button looks busy until the action is done, so that a slow answer is never silence. */
const busyDuring =
  (action: () => unknown) =>
  async ({ currentTarget }: Event): Promise<void> => {
    const control = currentTarget as Element;
    control.ariaBusy = 'true';
    try {
      await action();
    } finally {
      control.ariaBusy = null;
    }
  };

export const button = (label: unknown, action: () => unknown, kind: '' | 'primary' | 'quiet' = ''): TemplateResult =>
  html`<button type="button" class="button ${kind}" @click=${busyDuring(action)}>${label}</button>`;

export const chip = (label: unknown, isOn: boolean, action: () => unknown): TemplateResult =>
  html`<button type="button" class="chip" aria-pressed=${isOn} @click=${action}>${label}</button>`;

/** Looks like a chip, but does something and is neither on nor off. */
export const actionChip = (label: unknown, action: () => unknown): TemplateResult =>
  html`<button type="button" class="chip" @click=${action}>${label}</button>`;

export const heading = (eyebrow: string, title: unknown, lead?: string): TemplateResult =>
  html`<div class="heading">
    <p class="eyebrow">${eyebrow}</p>
    <h1 tabindex="-1">${title}</h1>
    ${lead ? html`<p class="lead">${lead}</p>` : nothing}
  </div>`;

/** One of several. */
export const choice = <Value extends string | boolean | undefined>(
  legend: string,
  options: [Value, string][],
  chosen: Value,
  choose: (value: Value) => unknown,
): TemplateResult =>
  html`<fieldset class="choice">
    <legend class="eyebrow">${legend}</legend>
    <div class="chips">${options.map(([value, label]) => chip(label, value === chosen, () => choose(value)))}</div>
  </fieldset>`;
