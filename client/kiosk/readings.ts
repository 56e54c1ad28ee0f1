// Measurements and a shortlist, as the kiosk, the card and the phone all show them.
import { html, nothing } from 'lit-html';
import type { Measurement, Measurements } from '../../models/body/measurements.ts';
import type { Shortlist } from '../../server/web/profile-messages.ts';
import { formatMoney, inUnits, locale, say, t, unitName } from './locale.ts';
import { LISTED_KEYS, MEASUREMENT_WORDS } from './words.ts';

export const readingOf = ({ valueMm, plusMinusMm, source }: Measurement): unknown =>
  html`<b>${source === 'inferred' ? '≈' : ''}${inUnits(valueMm)}</b><small>${plusMinusMm > 0 ? `±${inUnits(plusMinusMm)}` : ''}</small>`;

export const readingsNote = (): string =>
  t(
    `In ${locale.units === 'in' ? 'inches' : 'cm'}. Nine times in ten, a tape falls within the ±. Values with ≈ are estimated from the rest.`,
    `单位：${unitName()}。卷尺实测值九成落在 ± 范围内；带 ≈ 的为估算值。`,
  );

export const readingsTable = (measurements: Measurements): unknown =>
  html`<ul class="readings">
      ${LISTED_KEYS.map((key) => html`<li><div>${say(MEASUREMENT_WORDS[key])} ${readingOf(measurements[key])}</div></li>`)}
    </ul>
    <p class="note">${readingsNote()}</p>`;

export const shortlistTable = (shortlist: Shortlist): unknown =>
  shortlist.length === 0
    ? nothing
    : html`<h2 class="eyebrow">${t('Your shortlist', '心选清单')}</h2>
      <ul class="shortlist">
        ${shortlist.map(
          ({ name, size, colour, sku, price }) =>
            html`<li><span>${name} <small>${[colour, sku].filter(Boolean).join(' · ')}</small></span>
              <b>${size}</b><span>${price === undefined ? nothing : formatMoney(price)}</span></li>`,
        )}
      </ul>`;
