import type { Avatar } from '../../models/body/avatar.ts';
import { sizeOf } from '../../models/garments/garment.ts';
import { mannequinFor } from '../../models/garments/mannequin.ts';
import { cutOf, type Product } from '../../models/garments/sizing/product.ts';
import { loadBodyModel } from '../load-model.ts';

/** The body to model a product's own mesh on. */
export const mannequinOf = (product: Product, size: string): Avatar =>
  mannequinFor(loadBodyModel(), product.chart, sizeOf({ chart: product.chart, size }), cutOf(product));
