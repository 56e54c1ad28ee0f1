// What every product must satisfy before it is stored, however it was entered.
import { z } from 'zod';
import type { SizeChart } from '../../../models/garments/sizing/chart.ts';
import { bandsOf, isLeading } from '../../../models/garments/sizing/fit.ts';
import { cutOf, type Variant } from '../../../models/garments/sizing/product.ts';
import { STYLE_IDS, STYLES } from '../../../models/garments/styles.ts';
import type { StoredProduct } from '../../web/shop-messages.ts';
import { isMeshName, LONGEST_TEXT } from '../files.ts';
import { codeKey } from '../shelves.ts';

export const MOST_PRODUCTS = 50_000;
const MOST_VARIANTS = 2000;

const text = z.string().trim().min(1).max(LONGEST_TEXT);
const amount = z.number().min(0).max(1e9);

export const productSchema = z.object({
  id: text,
  name: text,
  style: z.enum(STYLE_IDS),
  chart: text.optional(),
  stretch: z.number().min(0).max(1).optional(),
  picture: text.optional(),
  mesh: z.object({ file: text, size: text }).optional(),
  colours: z.array(z.object({ name: text, hex: z.string().regex(/^#[\da-f]{6}$/), texture: text.optional() })).min(1),
  variants: z
    .array(
      z.object({
        sku: text,
        colour: text,
        size: text,
        barcode: text.optional(),
        price: amount.optional(),
        stock: amount.int().optional(),
      }),
    )
    .min(1),
}) satisfies z.ZodType<StoredProduct>;

/** What is stored already, together with what is on its way. */
export interface Surroundings {
  chartNamed(name: string): SizeChart | undefined;
  hasFile(name: string): boolean;
}

export const suits = (product: Pick<StoredProduct, 'style'>, chart: SizeChart): boolean => {
  const cut = cutOf({ ...product, chart });
  return chart.sizes.every((size) => bandsOf(size, cut).some(({ at }) => isLeading(at, cut) || at === 'stature'));
};

export function faultOf(product: StoredProduct, { chartNamed, hasFile }: Surroundings): string | undefined {
  const { id, style, colours, variants, picture, mesh } = product;
  const chart = product.chart === undefined ? STYLES[style].chart : chartNamed(product.chart);
  if (!chart) return `There is no chart “${product.chart}”. Import it first, or together with the products.`;
  if (!suits(product, chart)) {
    const needed = STYLES[style].cut.hangsFrom === 'waist' ? 'waist or hips' : 'chest';
    return `“${id}” is a ${style}, so every size in its chart “${product.chart}” needs the ${needed}.`;
  }
  const labels = chart.sizes.map(({ label }) => label);
  const missing = [...variants, ...(mesh ? [mesh] : [])].find(({ size }) => !labels.includes(size));
  if (missing) return `“${id}” comes in size “${missing.size}”, but its chart has ${labels.join(', ')}.`;
  const stray = variants.find(({ colour }) => !colours.some(({ name }) => name === colour));
  if (stray) return `“${stray.sku}” is in “${stray.colour}”, which is not one of the product’s colours.`;
  if (variants.some(({ sku }) => sku.length > LONGEST_TEXT))
    return `“${id}” has too long a name to make SKUs from. Give it a shorter Product ID.`;
  if (variants.length > MOST_VARIANTS) return `“${id}” has more than ${MOST_VARIANTS} colours and sizes together.`;
  if (new Set(variants.map(({ colour, size }) => `${colour}\n${size}`)).size < variants.length)
    return `“${id}” has two SKUs for one colour and size.`;
  const pictures = [picture, ...colours.map(({ texture }) => texture)].filter((name) => name !== undefined);
  const absent = [...pictures, ...(mesh ? [mesh.file] : [])].find((name) => !hasFile(name));
  if (absent) return `The file “${absent}” is not in the catalogue. Import it together with the products.`;
  if (pictures.some(isMeshName)) return `The picture and textures of “${id}” must be PNG or JPEG files.`;
  if (mesh && !isMeshName(mesh.file)) return `The mesh of “${id}” must be a GLB or OBJ file.`;
  return undefined;
}

/** A tag must lead to one variant. The fault is laid on the later of two products. */
export function* clashesAmong(products: Iterable<StoredProduct>): Generator<{ variant: Variant; message: string }> {
  const owners = new Map<string, Variant>();
  for (const { variants } of products) {
    for (const variant of variants) {
      for (const code of variant.barcode ? [variant.sku, variant.barcode] : [variant.sku]) {
        const key = codeKey(code);
        const owner = owners.get(key) ?? variant;
        if (owner === variant) owners.set(key, variant);
        else
          yield {
            variant,
            message: `The code “${code}” already belongs to “${owner.sku}” (${owner.colour}, ${owner.size}).`,
          };
      }
    }
  }
}
