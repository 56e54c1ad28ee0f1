// One product: its style, chart and files, its colours, and each size's codes, price and stock.
import { html, nothing } from 'lit-html';
import { STYLE_IDS } from '../../../models/garments/styles.ts';
import { meaningsOf } from '../../../models/typed-number.ts';
import type { Editable, StoredProduct } from '../../../server/web/shop-messages.ts';
import { api } from '../api.ts';
import { button, card, field, form, say, select, submit, table } from '../widgets.ts';

const choices = (names: string[], none?: string): Record<string, string> =>
  Object.fromEntries([...(none ? [['', none]] : []), ...names.map((name) => [name, name])]);

/** Undefined for an empty field. */
function numberIn(text: string, what: string): number | undefined {
  if (!text.trim()) return undefined;
  const meanings = meaningsOf(text);
  if (meanings.length !== 1) throw new Error(`${what}: “${text}” is not one plain number.`);
  return meanings[0];
}

function edited(product: StoredProduct, values: Record<string, string>): object {
  const stretch = numberIn(values.stretch, 'Stretch');
  return {
    name: values.name,
    style: values.style,
    chart: values.chart || undefined,
    stretch: stretch === undefined ? undefined : stretch / 100,
    picture: values.picture || undefined,
    mesh: values.mesh ? { file: values.mesh, size: values.meshSize } : undefined,
    colours: product.colours.map((_, at) => ({
      name: values[`colour-${at}`],
      hex: values[`hex-${at}`],
      texture: values[`texture-${at}`] || undefined,
    })),
    variants: product.variants.map(({ colour, size }, at) => ({
      colour: values[`colour-${product.colours.findIndex(({ name }) => name === colour)}`],
      size,
      sku: values[`sku-${at}`],
      barcode: values[`barcode-${at}`].trim() || undefined,
      price: numberIn(values[`price-${at}`], `The price of ${colour}, ${size}`),
      stock: numberIn(values[`stock-${at}`], `The stock of ${colour}, ${size}`),
    })),
  };
}

const cell = (name: string, label: string, value: unknown, type = 'text'): unknown =>
  html`<span class="field"><input name=${name} type=${type} aria-label=${label} value=${value ?? ''}></span>`;

export function editor({ product, stamp, charts, files }: Editable, close: () => Promise<void>): unknown {
  const { id, name, style, chart, stretch, picture, mesh, colours, variants } = product;
  const path = `catalogue/products/${encodeURIComponent(id)}`;
  const fileField = (name: string, list: string, value = '', label?: string): unknown =>
    html`<input name=${name} list=${list} placeholder="None" aria-label=${label ?? nothing} value=${value}>`;
  const fileList = (list: string, pattern: RegExp): unknown =>
    html`<datalist id=${list}>${files
      .filter((file) => pattern.test(file))
      .slice(0, 500)
      .map((file) => html`<option value=${file}></option>`)}</datalist>`;

  async function save(values: Record<string, string>): Promise<void> {
    await api('PUT', path, { stamp, product: edited(product, values) });
    say(`${values.name} is saved.`);
    await close();
  }
  async function remove(): Promise<void> {
    if (!confirm(`Take ${name} out of the catalogue?`)) return;
    await api('DELETE', path);
    say(`${name} is removed.`);
    await close();
  }

  const general = html`<div class="fields">
    ${field('Name', html`<input name="name" required value=${name}>`)}
    ${field('Style', select('style', choices(STYLE_IDS), style), 'Gives the cut and the fabric')}
    ${field('Size chart', select('chart', choices(charts, 'The style’s own'), chart))}
    ${field('Stretch, %', html`<input name="stretch" inputmode="decimal" value=${stretch === undefined ? '' : Number((100 * stretch).toFixed(2))}>`, 'Empty for the style’s own')}
    ${field('Picture', fileField('picture', 'pictures', picture), 'An imported file')}
    ${field('Mesh', fileField('mesh', 'meshes', mesh?.file), 'An imported file')}
    ${field('Mesh size', select('meshSize', choices([...new Set([...variants, ...(mesh ? [mesh] : [])].map(({ size }) => size))]), mesh?.size), 'The mannequin’s size')}
  </div>${fileList('pictures', /\.(png|jpe?g)$/)}${fileList('meshes', /\.(glb|obj)$/)}`;
  const colourRows = colours.map((colour, at) => [
    cell(`colour-${at}`, `Name of ${colour.name}`, colour.name),
    cell(`hex-${at}`, `Shade of ${colour.name}`, colour.hex, 'color'),
    html`<span class="field">${fileField(`texture-${at}`, 'pictures', colour.texture, `Texture of ${colour.name}`)}</span>`,
  ]);
  const variantRows = variants.map((variant, at) => [
    variant.colour,
    variant.size,
    ...(['sku', 'barcode', 'price', 'stock'] as const).map((key) =>
      cell(`${key}-${at}`, `${key} of ${variant.colour}, ${variant.size}`, variant[key]),
    ),
  ]);
  return form(
    html`${card(name, general)} ${card('Colours', table(['Name', 'Shade', 'Texture'], colourRows))}
    ${card('Sizes', [table(['Colour', 'Size', 'SKU', 'Barcode', 'Price', 'Stock'], variantRows), html`<p class="note">To add a colour or a size, import a row for it.</p>`])}
    <div class="actions">${submit('Save')} ${button('Cancel', close)} ${button('Remove this product', remove, 'quiet')}</div>`,
    save,
  );
}
