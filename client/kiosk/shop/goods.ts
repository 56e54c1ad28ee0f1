// A product of the catalogue, as the stage and the advice want it.
import { decode } from 'cbor-x';
import { html } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { until } from 'lit-html/directives/until.js';
import { bundledGarment } from '../../../models/garments/garment.ts';
import { type Colour, cutOf, type Product } from '../../../models/garments/sizing/product.ts';
import type { MeshFile } from '../../../server/web/shop-messages.ts';
import { pictureOf } from '../../stage/cloth/picture.ts';
import type { ShownGarment } from '../../stage/cloth/try-on.ts';

/** One product in one colour and size. */
export interface Choice {
  product: Product;
  colour: Colour;
  size: string;
}

let edition = 0;
const fileUrl = (name: string): string => `/catalogue/${encodeURIComponent(name)}?edition=${edition}`;

/** A file may have been replaced, and pictures are kept by their address. */
export function forgetFiles(): void {
  edition++;
}

export const variantOf = ({ product, colour, size }: Choice) =>
  product.variants.find((variant) => variant.colour === colour.name && variant.size === size);

export function choiceOf(product: Product, sku: string): Choice {
  const variant = product.variants.find((each) => each.sku === sku) ?? product.variants[0];
  const colour = product.colours.find(({ name }) => name === variant.colour) ?? product.colours[0];
  return { product, colour, size: variant.size };
}

const clothOf = ({ hex, texture }: Colour) => ({ hex, textureUrl: texture && fileUrl(texture) });

export async function garmentOf({ product, colour, size }: Choice): Promise<ShownGarment> {
  const { style, chart, mesh } = product;
  const garment = { style, chart, size, cut: cutOf(product), ...clothOf(colour) };
  if (!mesh) return garment;
  const { texture, ...shape }: MeshFile = decode(new Uint8Array(await (await fetch(fileUrl(mesh.file))).arrayBuffer()));
  const cloth = colour.name === product.colours[0].name ? { texture, ...colour } : colour;
  return { ...garment, ...clothOf(cloth), mesh: { ...shape, size: mesh.size } };
}

async function drawnPicture(product: Product, colour: Colour): Promise<unknown> {
  // One drape of a style serves for every product that takes its shape.
  const garment = product.mesh
    ? await garmentOf({ product, colour, size: product.mesh.size })
    : { ...bundledGarment(product.style, 'M'), ...clothOf(colour) };
  return html`<img alt="" src=${await pictureOf(garment)}>`;
}

/** The shop's photograph, or else the garment draped in that colour. */
export const picture = (product: Product, colour: Colour): unknown =>
  html`<span class="picture">${
    product.picture
      ? html`<img class="photograph" alt="" loading="lazy" src=${fileUrl(product.picture)}>`
      : guard([product.style, product.mesh?.file, colour.hex, clothOf(colour).textureUrl], () =>
          until(
            drawnPicture(product, colour).catch(() => ''),
            '',
          ),
        )
  }</span>`;

/** The page's policy allows no style attributes, so colours are set as properties. */
export const dot = ({ hex, texture }: Pick<Colour, 'hex' | 'texture'>): unknown =>
  html`<i class="dot" .style=${`background-color: ${hex}${texture ? `; background-image: url("${fileUrl(texture)}")` : ''}`}></i>`;

export const swatch = (
  label: string,
  colour: Pick<Colour, 'hex' | 'texture'>,
  isOn: boolean,
  choose: () => unknown,
): unknown =>
  html`<button type="button" class="swatch" aria-label=${label} aria-pressed=${isOn} @click=${choose}>${dot(colour)}</button>`;
