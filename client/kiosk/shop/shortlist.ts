// What the shopper wants to remember. The visit holds it, so that it goes home on the card and in the profile.
import { html, nothing } from 'lit-html';
import { LONGEST_SHORTLIST, type Variant } from '../../../models/garments/sizing/product.ts';
import type { Shortlist } from '../../../server/web/profile-messages.ts';
import { button } from '../controls.ts';
import { formatMoney, t } from '../locale.ts';
import type { KioskPage, Panel } from '../page.ts';
import type { Errands } from './errands.ts';
import type { Choice } from './goods.ts';
import type { Shop } from './shop.ts';
import { colourName, nameOf } from './words.ts';

const HEART = html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 20.5C6.5 16.5 3 13.2 3 9.1A4.7 4.7 0 0 1 12 7.2 4.7 4.7 0 0 1 21 9.1C21 13.2 17.5 16.5 12 20.5Z"></path></svg>`;

export function shortlistToggle(page: KioskPage, { product }: Choice, { sku, colour, size, price }: Variant): unknown {
  const { shortlist } = page.state;
  const others = shortlist.filter((item) => item.sku !== sku);
  const isListed = others.length < shortlist.length;
  const toggle = (): unknown => {
    if (isListed) return page.setShortlist(others);
    if (others.length >= LONGEST_SHORTLIST)
      return page.notify(t('Your shortlist is full. Remove something first.', '心选清单已满，请先移除一件。'));
    return page.setShortlist([...others, { name: nameOf(product), colour: colourName(colour), size, sku, price }]);
  };
  return html`<button type="button" class="button heart" aria-pressed=${isListed} @click=${toggle}>${HEART}${isListed ? t('Shortlisted', '已加入心选') : t('Add to shortlist', '加入心选')}</button>`;
}

function row(shop: Shop, errands: Errands, item: Shortlist[number]): unknown {
  const { page } = shop;
  const { name, size, colour, sku, price } = item;
  const remove = (): unknown => page.setShortlist(page.state.shortlist.filter((other) => other !== item));
  return html`<li>
    <b class="size">${size}</b>
    <div>
      <h2>${name}</h2>
      <p class="note">${[colour, price === undefined ? '' : formatMoney(price)].filter(Boolean).join(' · ')}</p>
    </div>
    ${sku ? [button(t('Try on', '试穿'), () => shop.readTag(sku), 'quiet'), errands.button(sku)] : nothing}
    <button type="button" class="button quiet remove" aria-label=${t(`Remove ${name}`, `移除${name}`)} @click=${remove}>✕</button>
  </li>`;
}

export const shortlistPanel = (shop: Shop, errands: Errands): Panel => ({
  id: 'shortlist',
  title: { en: 'Shortlist', zh: '心选' },
  order: 30,
  render() {
    const { page } = shop;
    const { shortlist } = page.state;
    if (shortlist.length === 0)
      return html`<div class="empty"><p class="lead">${t('Add what you like as you try it on, and take the list home with your sizes.', '试穿时把喜欢的商品加入心选，即可连同尺码一起带回家。')}</p></div>`;
    return html`<ul class="picks">${shortlist.map((item) => row(shop, errands, item))}</ul>
      <div class="wishes panel-foot">${button(t('Take this list home', '把清单带回家'), () => page.openPanel('take-home'), 'primary')}</div>`;
  },
});
