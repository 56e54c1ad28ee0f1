// The goods by picture, a page at a time.
import { html, nothing } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import { type Product, stockOf } from '../../../models/garments/sizing/product.ts';
import type { Layer } from '../../../models/garments/styles.ts';
import type { Shelf } from '../../../server/web/shop-messages.ts';
import { button, chip } from '../controls.ts';
import { EntryForm } from '../entry-form.ts';
import { say, t, type Words } from '../locale.ts';
import type { Panel } from '../page.ts';
import type { Fitting } from './fitting.ts';
import { dot, picture } from './goods.ts';
import type { Shop } from './shop.ts';
import { nameOf, priceOf, stockWords } from './words.ts';

const PER_PAGE = 15;
const LONGEST_SEARCH = 40;
const MOST_DOTS = 6;
const SEARCH_KEYS = '1234567890QWERTYUIOPASDFGHJKL-ZXCVBNM ';
const LAYER_WORDS: [Layer | undefined, Words][] = [
  [undefined, { en: 'All', zh: '全部' }],
  ['top', { en: 'Tops', zh: '上装' }],
  ['bottom', { en: 'Bottoms', zh: '下装' }],
  ['whole', { en: 'Dresses', zh: '连衣裙' }],
  ['outer', { en: 'Jackets', zh: '外套' }],
];

function card(shop: Shop, fitting: Fitting, product: Product): unknown {
  const size = fitting.sizeFor(product);
  const inSize = product.variants.filter((variant) => variant.size === size);
  const inStock = product.colours.find(({ name }) =>
    inSize.some(({ colour, stock }) => colour === name && stock !== 0),
  );
  const worn = fitting.pieces.find((piece) => piece.product.id === product.id);
  const colour = worn?.colour ?? inStock ?? product.colours[0];
  const stock = stockOf(size ? inSize : product.variants);
  const isOutInSize = stock === 0 && stockOf(product.variants) !== 0;
  const advice = size ? t(`Your size ${size}`, `推荐 ${size}`) : t('No size fits', '无合适尺码');
  const choose = (): void => {
    if (worn) fitting.turnTo(worn);
    else fitting.putOn(product, colour);
    shop.page.openPanel('fitting');
  };
  return html`<li><button type="button" class="product" @click=${choose}>
    ${picture(product, colour)}
    <span class="name">${nameOf(product)}</span>
    <span class="line"><b>${priceOf(product)}</b><span class="dots">${product.colours.slice(0, MOST_DOTS).map(dot)}</span></span>
    <span class="stock" ?data-out=${stock === 0}>${isOutInSize ? t(`Sold out in ${size}`, `${size} 码已售罄`) : stockWords(stock)}</span>
    <span class="flag" ?data-worn=${Boolean(worn)}>${worn ? t('Wearing', '试穿中') : advice}</span>
  </button></li>`;
}

export function browsePanel(shop: Shop): Panel {
  const { page } = shop;
  const form = new EntryForm(page, LONGEST_SEARCH);
  let query: { layer?: Layer; words?: string; offset: number } = { offset: 0 };
  let shelf: Shelf | undefined;
  let isSearching = false;

  async function load(change: Partial<typeof query> = {}): Promise<void> {
    const asked = { ...query, ...change };
    query = asked;
    const answer = await page.ask<Shelf>('shop:browse', { ...asked, count: PER_PAGE }).catch(() => shelf);
    if (query !== asked) return;
    if (answer?.products.length === 0 && asked.offset > 0) return load({ offset: 0 });
    shelf = answer;
    page.update();
    if ('offset' in change) document.querySelector('#panel-shop')?.scrollTo(0, 0);
  }
  page.on('avatar', () => load());
  page.socket.on('shop:changed', () => shop.fitting && load());
  page.on('wipe', () => {
    [query, shelf, isSearching] = [{ offset: 0 }, undefined, false];
  });

  function search(event: Event): void {
    event.preventDefault();
    isSearching = false;
    load({ words: form.texts.get('words')?.trim(), layer: undefined, offset: 0 });
  }

  const searchForm = (): unknown =>
    html`<form class="search" role="search" @submit=${search}>
      ${form.field('words', t('Name, colour or code', '名称、颜色或货号'))} ${form.keypad(SEARCH_KEYS)}
      <div class="actions">
        <button class="button primary">${t('Search', '搜索')}</button>
        ${button(
          t('Back', '返回'),
          shop.act(() => {
            isSearching = false;
          }),
        )}
      </div>
    </form>`;

  function filters({ layers, total }: Shelf): unknown {
    const { words } = query;
    const toggleSearch = shop.act(() => {
      form.reset();
      if (words) load({ words: undefined, offset: 0 });
      else isSearching = true;
    });
    return html`<div class="filters">
      ${LAYER_WORDS.filter(([layer]) => !layer || layers.includes(layer)).map(([layer, name]) =>
        chip(say(name), layer === query.layer, () => load({ layer, offset: 0 })),
      )}
      <span class="find">${words || total > PER_PAGE ? chip(words ? `“${words}” ✕` : t('Search', '搜索'), Boolean(words), toggleSearch) : nothing}</span>
    </div>`;
  }

  function pager({ total, products }: Shelf): unknown {
    const { offset } = query;
    const turn = (label: string, to: number): unknown =>
      html`<button type="button" class="button" ?disabled=${to < 0 || to >= total} @click=${() => load({ offset: to })}>${label}</button>`;
    const range = `${offset + 1}–${offset + products.length}`;
    return html`<div class="pager">
      ${turn(t('Previous', '上一页'), offset - PER_PAGE)}
      <span class="note">${t(`${range} of ${total}`, `第 ${range} 件，共 ${total} 件`)}</span>
      ${turn(t('Next', '下一页'), offset + PER_PAGE)}
    </div>`;
  }

  function render(): unknown {
    const { fitting } = shop;
    if (!shelf || !fitting) return nothing;
    if (isSearching) return searchForm();
    return html`${filters(shelf)}
      <ul class="products">${repeat(
        shelf.products,
        ({ id }) => id,
        (product) => card(shop, fitting, product),
      )}</ul>
      ${shelf.total === 0 ? html`<p class="note">${t('Nothing matches that.', '没有找到相关商品。')}</p>` : nothing}
      ${shelf.total > PER_PAGE ? pager(shelf) : nothing}`;
  }
  return { id: 'shop', title: { en: 'Shop', zh: '选购' }, order: 10, render };
}
