// Changes to one product.
import type { Variant } from '../../models/garments/sizing/product.ts';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import type { StoredProduct } from '../web/shop-messages.ts';
import type { Catalogue } from './catalogue.ts';
import { sizeKey } from './charts/size-names.ts';
import { clashesAmong, faultOf, productSchema } from './products/check.ts';
import { meshFaults } from './products/check-meshes.ts';
import { respelled } from './products/plan.ts';

const codesOf = ({ variants }: StoredProduct): string =>
  JSON.stringify(variants.map(({ sku, barcode }) => [sku, barcode]));

/** `edit` gets the product as it is stored now, and returns what it should be. */
export async function editProduct(
  catalogue: Catalogue,
  id: string,
  edit: (stored: StoredProduct) => object,
): Promise<StoredProduct> {
  await catalogue.change(async () => {
    const stored = catalogue.stored(id);
    const typed = validate(productSchema, { ...edit(stored), id: stored.id }, 'The product');
    const product = respelled(typed, catalogue.withChart(typed));
    const isRecoded = codesOf(product) !== codesOf(stored);
    const others = isRecoded ? [...catalogue.products.values()].filter((other) => other !== stored) : [];
    const fault =
      faultOf(product, {
        chartNamed: (name) => catalogue.charts.get(name.toLowerCase())?.chart,
        hasFile: (name) => catalogue.stampOf('file', name) !== undefined,
      }) ?? clashesAmong([...others, product]).next().value?.message;
    if (fault) throw new InputError(fault);
    const [unusable] = await meshFaults(catalogue, [product], { files: [], charts: [] });
    if (unusable) throw new InputError(`${unusable.file}: ${unusable.message}`);
    return { products: [product] };
  });
  return catalogue.stored(id);
}

export const removeProduct = (catalogue: Catalogue, id: string): Promise<void> =>
  catalogue.change(async () => ({ removedIds: [catalogue.stored(id).id] }));

/** An edit as the command line gives it. `stretch` is in per cent; `colour` and `size` narrow the price and stock. */
export type Amendment = Partial<
  Record<'name' | 'style' | 'chart' | 'colour' | 'size', string> & Record<'stretch' | 'price' | 'stock', number>
>;

export function amended(
  stored: StoredProduct,
  { name, style, chart, stretch, price, stock, colour, size }: Amendment,
): object {
  const isMeant = (variant: Variant): boolean =>
    (!colour || variant.colour.toLowerCase() === colour.toLowerCase()) &&
    (!size || sizeKey(variant.size) === sizeKey(size));
  if (!stored.variants.some(isMeant))
    throw new InputError(`“${stored.id}” does not come in ${[colour, size].filter(Boolean).join(', ')}.`);
  return {
    ...stored,
    name: name ?? stored.name,
    style: style ?? stored.style,
    chart: chart ?? stored.chart,
    stretch: stretch === undefined ? stored.stretch : stretch / 100,
    variants: stored.variants.map((variant) =>
      isMeant(variant) ? { ...variant, price: price ?? variant.price, stock: stock ?? variant.stock } : variant,
    ),
  };
}
