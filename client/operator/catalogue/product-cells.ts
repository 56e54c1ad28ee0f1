// A product as a row of a table, in the listing and in an import's preview.
import { html, nothing } from 'lit-html';
import type { ProductSummary } from '../../../server/web/shop-messages.ts';

export const PRODUCT_HEADINGS = ['Product', 'Style and chart', 'Colours', 'Sizes', 'Price from', 'Stock'];
const MOST_SHOWN = 8;

export const productCells = (
  { id, name, style, chart, colours, sizes, leastPrice, stock }: ProductSummary,
  currency: string,
): unknown[] => [
  html`${name}<small class="note">${id === name ? nothing : id}</small>`,
  html`${style}<small class="note">${chart ?? 'bundled chart'}</small>`,
  colours
    .slice(0, MOST_SHOWN)
    .map(
      ({ name, hex }) =>
        html`<i class="dot" role="img" aria-label=${name} title=${name} .style=${`background: ${hex}`}></i>`,
    ),
  sizes.length > MOST_SHOWN ? `${sizes[0]} to ${sizes.at(-1)}` : sizes.join(' '),
  leastPrice?.toLocaleString('en-GB', { style: 'currency', currency }) ?? '–',
  stock ?? '–',
];
