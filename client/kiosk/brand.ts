import { html, type TemplateResult } from 'lit-html';
import { Color } from 'three';
import type { Settings } from '../../server/web/settings-messages.ts';

/** Black and white contrast equally with a colour of this luminance. */
const MIDDLE_LUMINANCE = 0.18;

function isDark(hex: string): boolean {
  const { r, g, b } = new Color(hex);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b < MIDDLE_LUMINANCE;
}

/** Takes the shop's colours, and picks text that can be read on them. */
export function applyBrand({ accent, paper, shopName }: Settings): void {
  const { style } = document.documentElement;
  style.setProperty('--accent', accent);
  style.setProperty('--on-accent', isDark(accent) ? '#fff' : '#000');
  style.setProperty('--paper', paper);
  document.documentElement.toggleAttribute('data-dark', isDark(paper));
  document.title = shopName;
}

export const wordmark = ({ logo, shopName }: Settings): TemplateResult =>
  logo ? html`<img class="logo" src=${logo} alt=${shopName}>` : html`<span class="wordmark">${shopName}</span>`;
