// One piece of the outfit at a time: its colour, its size, the advice, and what to do with it.
import { html, nothing } from 'lit-html';
import { type Advice, PREFERENCES, type Preference } from '../../../models/garments/sizing/advice.ts';
import { percentSure } from '../../../models/garments/sizing/describe-fit.ts';
import { button, chip } from '../controls.ts';
import { formatMoney, say, t, type Words } from '../locale.ts';
import type { Panel } from '../page.ts';
import type { Errands } from './errands.ts';
import type { Fitting, Piece } from './fitting.ts';
import { picture, swatch, variantOf } from './goods.ts';
import type { Shop } from './shop.ts';
import { shortlistToggle } from './shortlist.ts';
import { colourName, fitWords, nameOf, priceOf, stockWords } from './words.ts';

const PREFERENCE_WORDS: Record<Preference, Words> = {
  close: { en: 'Close', zh: '修身' },
  regular: { en: 'Regular', zh: '合身' },
  loose: { en: 'Loose', zh: '宽松' },
};

function headline(shop: Shop, fitting: Fitting, piece: Piece): unknown {
  const { product } = piece;
  const variant = variantOf(piece);
  const price = variant?.price === undefined ? priceOf(product) : formatMoney(variant.price);
  const stock = variant ? stockWords(variant.stock) : t('Not made in this colour and size', '此颜色没有该尺码');
  return html`<div class="headline">
    <div>
      <h2>${nameOf(product)}</h2>
      <p><b class="price">${price}</b> <span class="stock" ?data-out=${!variant || variant.stock === 0}>${stock}</span></p>
    </div>
    <div class="outfit" role="group" aria-label=${t('Your outfit', '您的搭配')}>
      ${fitting.pieces.map(
        (each) =>
          html`<button type="button" aria-label=${nameOf(each.product)} aria-pressed=${each === piece} @click=${shop.act(() => fitting.turnTo(each))}>${picture(each.product, each.colour)}</button>`,
      )}
      <button type="button" class="add" aria-label=${t('Add to the outfit', '添加单品')} @click=${() => shop.page.openPanel('shop')}>+</button>
    </div>
  </div>`;
}

const colours = (shop: Shop, piece: Piece): unknown =>
  html`<fieldset class="choice">
    <legend class="eyebrow">${t('Colour', '颜色')} <b class="chosen">${colourName(piece.colour.name)}</b></legend>
    <div class="swatches">${piece.product.colours.map((colour) =>
      swatch(
        colourName(colour.name),
        colour,
        colour === piece.colour,
        shop.act(() => Object.assign(piece, { colour })),
      ),
    )}</div>
  </fieldset>`;

function sizes(legend: string, piece: Piece, chosen: string, pick: (size: string) => () => void): unknown {
  const option = (size: string): unknown => {
    const variant = variantOf({ ...piece, size });
    const isOut = !variant || variant.stock === 0;
    const isAdvised = size === piece.advice.recommended;
    const label = [size, isAdvised && t('advised', '推荐'), isOut && stockWords(0)].filter(Boolean).join(', ');
    return html`<button type="button" aria-label=${label} aria-pressed=${size === chosen} ?data-advised=${isAdvised} ?data-out=${isOut} @click=${pick(size)}>${size}</button>`;
  };
  return html`<fieldset class="choice">
    <legend class="eyebrow">${legend}</legend>
    <div class="sizes">${piece.advice.sizes.map(({ size }) => option(size))}</div>
  </fieldset>`;
}

/** `shown` are the sizes on the stage, which get their words too. */
function verdict(
  { recommended, confidence, runnerUp, nearest, sizes: fits }: Advice,
  shown: (string | undefined)[],
): unknown {
  const roleOf = (size: string): string => {
    if (size === nearest) return recommended ? '' : t('Nearest', '最接近');
    return size === runnerUp ? t('Next best', '其次') : '';
  };
  const told = [...new Set([nearest, ...shown, runnerUp])]
    .slice(0, 3)
    .flatMap((label) => fits.find(({ size }) => size === label) ?? []);
  const sure = percentSure(confidence);
  return html`<div class="verdict">
    <h3>${recommended ? t(`Your size is ${recommended}`, `推荐 ${recommended} 码`) : t('None of these sizes fits', '没有合适的尺码')}
      <small>${t(`${sure}% sure`, `把握 ${sure}%`)}</small></h3>
    <ul>${told.map(
      (fit) =>
        html`<li ?data-shown=${shown.includes(fit.size)}><b>${fit.size}</b><span>${roleOf(fit.size) && html`<em>${roleOf(fit.size)}</em> `}${fitWords(fit)}</span></li>`,
    )}</ul>
  </div>`;
}

const preferences = (shop: Shop, fitting: Fitting): unknown =>
  html`<div class="preference" role="group" aria-labelledby="preference-title">
    <span class="eyebrow" id="preference-title">${t('I like it', '我喜欢')}</span>
    ${PREFERENCES.map((each) =>
      chip(
        say(PREFERENCE_WORDS[each]),
        each === fitting.preference,
        shop.act(() => fitting.prefer(each)),
      ),
    )}
  </div>`;

function views(shop: Shop, fitting: Fitting, piece: Piece): unknown {
  const toggleFitMap = shop.act(() => Object.assign(fitting, { hasFitMap: !fitting.hasFitMap }));
  const toggleTwin = shop.act(() => fitting.toggleTwin(piece));
  const takeOff = shop.act(() => fitting.takeOff(piece));
  return html`<div class="chips views">
    ${chip(t('Fit map', '合身度图'), fitting.hasFitMap, toggleFitMap)}
    ${piece.advice.sizes.length > 1 ? chip(t('Compare sizes', '对比两个尺码'), Boolean(fitting.beside), toggleTwin) : nothing}
    ${button(t('Take off', '脱下'), takeOff, 'quiet')}
  </div>`;
}

function details(shop: Shop, errands: Errands, fitting: Fitting, piece: Piece): unknown {
  const variant = variantOf(piece);
  const { beside } = fitting;
  const pickBeside = (size: string) =>
    shop.act(() => {
      if (size === piece.size && beside) fitting.pickSize(piece, beside);
      else fitting.beside = size;
    });
  return html`<div class="fitting">
      <div>
        ${headline(shop, fitting, piece)} ${beside ? nothing : colours(shop, piece)}
        ${sizes(t('Size', '尺码'), piece, piece.size, (size) => shop.act(() => fitting.pickSize(piece, size)))}
        ${beside ? sizes(t('Beside it', '对比尺码'), piece, beside, pickBeside) : nothing}
      </div>
      <div>
        <div class="advice">${verdict(piece.advice, [piece.size, beside])} ${preferences(shop, fitting)}</div>
        ${views(shop, fitting, piece)}
      </div>
    </div>
    <div class="wishes panel-foot">
      ${variant && variant.stock !== 0 ? errands.button(variant.sku, 'primary') : html`<button type="button" class="button bring" disabled>${t('Not in stock', '暂时缺货')}</button>`}
      ${variant ? shortlistToggle(shop.page, piece, variant) : nothing}
    </div>`;
}

export const fittingPanel = (shop: Shop, errands: Errands): Panel => ({
  id: 'fitting',
  title: { en: 'Fitting', zh: '试穿' },
  order: 20,
  render: () =>
    shop.fitting?.focus
      ? details(shop, errands, shop.fitting, shop.fitting.focus)
      : html`<div class="empty">
          <p class="lead">${t('Choose something from the shop, or scan its tag.', '请选择一件商品，或扫描它的吊牌。')}</p>
          ${button(t('See the collection', '浏览商品'), () => shop.page.openPanel('shop'), 'primary')}
        </div>`,
});
