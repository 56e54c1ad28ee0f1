import type { Avatar } from '../../models/body/avatar.ts';
import { sizeOf } from '../../models/garments/garment.ts';
import { mannequinFor } from '../../models/garments/mannequin.ts';
import { cutOf } from '../../models/garments/sizing/product.ts';
import { loadBodyModel } from '../load-model.ts';
import type { Catalogue } from './catalogue.ts';
import { productNamed } from './product-garment.ts';

/** The body to model a product's own mesh on. */
export function mannequinOf(catalogue: Catalogue, id: string, size: string): Avatar {
  const product = productNamed(catalogue, id);
  return mannequinFor(loadBodyModel(), product.chart, sizeOf({ chart: product.chart, size }), cutOf(product));
}
