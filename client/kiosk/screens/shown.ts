// Beside the avatar: one panel at a time, with the tabs below it, in reach.
import { html, nothing } from 'lit-html';
import { afresh } from '../../design/afresh.ts';
import { say, t } from '../locale.ts';
import type { KioskPage, View } from '../page.ts';

export const shownScreen =
  (page: KioskPage): View =>
  () => {
    const open = page.panels.find(({ id }) => id === page.openPanelId) ?? page.panels[0];
    const content = html`<div class="panel" id="panel-${open.id}" role="region" aria-labelledby="panel-title" tabindex="0">
      ${page.avatar ? open.render() : nothing}
    </div>`;
    return html`<h1 id="panel-title" tabindex="-1">${say(open.title)}</h1>
      ${afresh(open.id, content)}
      <nav class="tabs" aria-label=${t('Fitting room', '试衣间')}>
        ${page.panels.map(({ id, title }) => html`<button type="button" aria-current=${id === open.id} @click=${() => page.openPanel(id)}>${say(title)}</button>`)}
      </nav>`;
  };
