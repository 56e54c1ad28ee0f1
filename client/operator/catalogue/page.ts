import { html, nothing } from 'lit-html';
import type { Settings } from '../../../server/web/settings-messages.ts';
import type { Editable, Listing, ProductSummary } from '../../../server/web/shop-messages.ts';
import { afresh } from '../../design/afresh.ts';
import { api } from '../api.ts';
import type { Page } from '../pages.ts';
import { button, card, download, form, table } from '../widgets.ts';
import { editor } from './editor.ts';
import { importer } from './importer.ts';
import { PRODUCT_HEADINGS, productCells } from './product-cells.ts';

function mannequins({ id, name, sizes }: ProductSummary, close: () => void): unknown {
  const link = (size: string, format: string): unknown =>
    download(format.toUpperCase(), `catalogue/mannequin?${new URLSearchParams({ id, size, format })}`, 'quiet');
  return card(
    `Mannequins for ${name}`,
    html`<p>Model the garment on one of these, in metres with Y up, and export the cloth alone where it stands. Then import the file, and name it and this size as the product’s mesh. The other sizes are graded from it.</p>
    ${table(
      ['Size', 'Download'],
      sizes.map((size) => [size, [link(size, 'glb'), link(size, 'obj')]]),
    )}
    <div class="actions">${button('Back', close)}</div>`,
  );
}

export const cataloguePage: Page = async ({ show }) => {
  const { currency } = await api<Settings>('GET', 'settings');
  let query = { words: '', offset: 0 };
  let listing: Listing;
  const importCard = importer(currency, draw, () => reload({ words: '', offset: 0 }));

  async function reload(change: Partial<typeof query> = {}): Promise<void> {
    query = { ...query, ...change };
    listing = await api(
      'GET',
      `catalogue?${new URLSearchParams({ words: query.words, offset: String(query.offset) })}`,
    );
    if (listing.products.length === 0 && query.offset > 0) await reload({ offset: 0 });
    else draw();
  }

  function open(content: unknown): void {
    show(afresh(content, content));
    scrollTo(0, 0);
  }
  const edit = async (id: string): Promise<void> =>
    open(editor(await api<Editable>('GET', `catalogue/products/${encodeURIComponent(id)}`), () => reload()));

  function products(): unknown {
    const { total, perPage, isEmpty } = listing;
    const { offset, words } = query;
    const rows = listing.products.map((product) => [
      ...productCells(product, currency),
      [
        isEmpty ? nothing : button('Edit', () => edit(product.id), 'quiet'),
        button('Mannequin', () => open(mannequins(product, draw)), 'quiet'),
      ],
    ]);
    const search = html`<div class="actions"><span class="field"><input name="words" type="search" aria-label="Name, colour, SKU or barcode" placeholder="Name, colour, SKU or barcode" .value=${words}></span><button class="button">Search</button></div>`;
    return html`${isEmpty ? html`<p>Until you import your own, the kiosk shows these bundled garments.</p>` : form(search, (values) => reload({ words: values.words, offset: 0 }))}
      ${table([...PRODUCT_HEADINGS, ''], rows, 'Nothing matches that.')}
      <div class="actions">
        ${offset > 0 ? button('Previous', () => reload({ offset: offset - perPage })) : nothing}
        ${offset + perPage < total ? button('Next', () => reload({ offset: offset + perPage })) : nothing}
        <span class="note">${total > perPage ? `${offset + 1}–${offset + rows.length} of ${total}` : nothing}</span>
      </div>`;
  }

  function draw(): void {
    const outage =
      listing.outage &&
      html`<p class="banner poor">This is the kiosk’s last copy, which cannot be changed now. ${listing.outage}</p>`;
    show(html`${outage || nothing}<div class="stack catalogue">${importCard()} ${card('Products', products())}</div>`);
  }
  await reload();
};
