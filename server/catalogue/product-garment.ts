// A product of the store, as the drape and the mannequin want it.
import { decode } from 'cbor-x';
import type { OwnMesh } from '../../models/garments/garment.ts';
import { bundledProducts, type Product } from '../../models/garments/sizing/product.ts';
import { openStore } from '../store/store.ts';
import { Catalogue } from './catalogue.ts';

/** The shop's own product of that id, or else the bundled style. */
export function productNamed(catalogue: Catalogue, id: string): Product {
  const bundled = catalogue.products.has(id.toLowerCase())
    ? undefined
    : bundledProducts().find((each) => each.id === id);
  return bundled ?? catalogue.withChart(catalogue.stored(id));
}

export async function readProduct(
  id: string,
  data: string,
  database?: string,
): Promise<{ product: Product; mesh?: OwnMesh }> {
  const store = await openStore(data, database);
  try {
    const catalogue = await Catalogue.open(store);
    const product = productNamed(catalogue, id);
    const shape = product.mesh && (await catalogue.file(product.mesh.file));
    return { product, mesh: shape && { ...decode(shape), size: product.mesh?.size } };
  } finally {
    await store.close();
  }
}
