// The parts that every page of the console is made of.
import { html, nothing, type TemplateResult } from 'lit-html';
import type { Grade } from '../../server/web/operator-messages.ts';
import { OPERATOR_API } from './api.ts';

const TOAST_MS = { news: 4000, fault: 12_000 };
let toastTimer = 0;

export function say(text: string, kind: keyof typeof TOAST_MS = 'news'): void {
  const toast = document.querySelector('#toast') as HTMLElement;
  toast.textContent = text;
  toast.className = kind;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => toast.replaceChildren(), TOAST_MS[kind]);
}

/** Runs one action at a time for a control, and tells the operator if it fails. */
async function run(control: Element, action: () => unknown): Promise<void> {
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  say('');
  try {
    await action();
  } catch (error) {
    if ((error as Error).name !== 'AbortError') say((error as Error).message, 'fault');
  } finally {
    control.ariaBusy = null;
  }
}

export const button = (label: string, action: () => unknown, kind: '' | 'primary' | 'quiet' = ''): TemplateResult =>
  html`<button type="button" class="button ${kind}" @click=${(event: Event) => run(event.currentTarget as Element, action)}>${label}</button>`;

export const submit = (label: string): TemplateResult => html`<button class="button primary">${label}</button>`;

/** `values` holds each control's text by its name. */
export function form(
  content: unknown,
  action: (values: Record<string, string>, element: HTMLFormElement) => unknown,
): TemplateResult {
  const send = (event: Event): void => {
    event.preventDefault();
    const element = event.currentTarget as HTMLFormElement;
    void run(element, () => action(Object.fromEntries(new FormData(element)) as Record<string, string>, element));
  };
  return html`<form @submit=${send}>${content}</form>`;
}

export function filePicker(label: string, accept: string, action: (file: File) => unknown): TemplateResult {
  const pick = async (event: Event): Promise<void> => {
    const input = event.currentTarget as HTMLInputElement;
    const file = input.files?.[0];
    if (file) await run(input.parentElement as Element, () => action(file));
    input.value = '';
  };
  return html`<label class="button">${label}<input class="visually-hidden" type="file" accept=${accept} @change=${pick}></label>`;
}

export const download = (label: string, path: string, kind: '' | 'primary' | 'quiet' = ''): TemplateResult =>
  html`<a class="button ${kind}" href=${OPERATOR_API + path} download>${label}</a>`;

export const card = (title: string, content: unknown): TemplateResult =>
  html`<section class="card"><h2>${title}</h2>${content}</section>`;

export const field = (label: string, input: unknown, hint?: string): TemplateResult =>
  html`<label class="field"><span>${label}</span>${input}${hint ? html`<small class="note">${hint}</small>` : nothing}</label>`;

export const select = (name: string, options: Record<string, string>, chosen?: string): TemplateResult =>
  html`<select name=${name}>${Object.entries(options).map(([value, label]) => html`<option value=${value} ?selected=${value === chosen}>${label}</option>`)}</select>`;

export const badge = (grade: Grade | 'none', text: string): TemplateResult =>
  html`<span class="badge ${grade}">${text}</span>`;

export const table = (headings: string[], rows: unknown[][], whenEmpty = 'Nothing yet.'): TemplateResult =>
  rows.length === 0
    ? html`<p class="note">${whenEmpty}</p>`
    : html`<div class="table" tabindex="0"><table>
        <thead><tr>${headings.map((heading) => html`<th scope="col">${heading || html`<span class="visually-hidden">Actions</span>`}</th>`)}</tr></thead>
        <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
      </table></div>`;
