// A product of the store, as the drape and the mannequin want it.
import { decode } from 'cbor-x';
import { type Garment, sizeOf } from '../../models/garments/garment.ts';
import { bundledProducts, cutOf, type Product } from '../../models/garments/sizing/product.ts';
import { InputError } from '../../models/input-error.ts';
import type { Store } from '../store/store.ts';
import type { MeshFile } from '../web/shop-messages.ts';
import { Catalogue } from './catalogue.ts';

/** The shop's own product of that id, or else the bundled style. */
export function productNamed(catalogue: Catalogue, id: string): Product {
  const bundled = catalogue.products.has(id.toLowerCase())
    ? undefined
    : bundledProducts().find((each) => each.id === id);
  return bundled ?? catalogue.withChart(catalogue.stored(id));
}

export async function productGarment(
  store: Store,
  id: string,
  size: string,
  colourName?: string,
): Promise<{ garment: Garment; hex: string }> {
  const catalogue = await Catalogue.open(store);
  const product = productNamed(catalogue, id);
  const { style, chart, colours, mesh } = product;
  const colour = colours.find(({ name }) => !colourName || name.toLowerCase() === colourName.toLowerCase());
  if (!colour)
    throw new InputError(
      `There is no colour “${colourName}”. The colours are ${colours.map(({ name }) => name).join(', ')}.`,
    );
  const garment: Garment = { style, chart, cut: cutOf(product), size: sizeOf({ chart, size }).label };
  const shape = mesh && (await catalogue.file(mesh.file));
  if (shape) garment.mesh = { ...(decode(shape) as MeshFile), size: mesh.size };
  return { garment, hex: colour.hex };
}
