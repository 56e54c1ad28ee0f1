// Finding goods: by kind, by words, and by the code on a tag.
import { bundledProducts, type Product, stockOf } from '../../models/garments/sizing/product.ts';
import { type Layer, STYLES } from '../../models/garments/styles.ts';
import type { ProductSummary, Shelf, StoredProduct, Tagged } from '../web/shop-messages.ts';
import type { Catalogue } from './catalogue.ts';

export interface Query {
  layer?: Layer;
  words?: string;
  offset: number;
  count: number;
}

/** One barcode has leading zeros as an EAN, fewer as a UPC, and none once a spreadsheet has seen it. */
export const codeKey = (code: string): string =>
  code
    .trim()
    .toLowerCase()
    .replace(/^0+(?=\d{7,}$)/, '');

export function summaryOf({ id, name, style, chart, colours, picture, variants }: StoredProduct): ProductSummary {
  const prices = variants.flatMap(({ price }) => price ?? []);
  return {
    ...{ id, name, style, chart, colours, picture },
    sizes: [...new Set(variants.map(({ size }) => size))],
    leastPrice: prices.length ? Math.min(...prices) : undefined,
    stock: stockOf(variants),
  };
}

const isSoldOut = ({ variants }: StoredProduct): boolean => variants.every(({ stock }) => stock === 0);

/** Until the shop imports its own goods, these are the bundled garments. */
export class Shelves {
  private version = -1;
  private goods: { product: StoredProduct; text: string }[] = [];
  private byCode = new Map<string, StoredProduct>();
  private layers: Layer[] = [];

  constructor(private readonly catalogue: Catalogue) {}

  search({ layer, words = '', offset, count }: Query): { products: StoredProduct[]; total: number } {
    this.arrange();
    const terms = words.toLowerCase().split(/\s+/).filter(Boolean);
    const coded = this.byCode.get(codeKey(words));
    const found = this.goods.filter(
      ({ product, text }) =>
        (!layer || STYLES[product.style].layer === layer) &&
        (product === coded || terms.every((term) => text.includes(term))),
    );
    return { products: found.slice(offset, offset + count).map(({ product }) => product), total: found.length };
  }

  browse(query: Query): Shelf {
    const { products, total } = this.search(query);
    return { products: products.map((product) => this.catalogue.withChart(product)), total, layers: this.layers };
  }

  findProduct(id: string): Product | undefined {
    this.arrange();
    const found = this.goods.find(({ product }) => product.id === id);
    return found && this.catalogue.withChart(found.product);
  }

  /** By barcode or SKU. */
  findTag(code: string): Tagged | undefined {
    this.arrange();
    const key = codeKey(code);
    const product = this.byCode.get(key);
    const variants = product?.variants ?? [];
    const variant =
      variants.find(({ barcode }) => barcode && codeKey(barcode) === key) ??
      variants.find(({ sku }) => codeKey(sku) === key);
    return product && variant && { product: this.catalogue.withChart(product), sku: variant.sku };
  }

  private arrange(): void {
    const { version, products } = this.catalogue;
    if (this.version === version) return;
    this.version = version;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const all: StoredProduct[] = products.size
      ? [...products.values()]
          .sort((a, b) => compare(a.name, b.name))
          .sort((a, b) => Number(isSoldOut(a)) - Number(isSoldOut(b)))
      : bundledProducts().map((product) => ({ ...product, chart: undefined }));
    this.goods = all.map((product) => ({
      product,
      text: [product.id, product.name, product.style, ...product.colours.map(({ name }) => name)]
        .join(' ')
        .toLowerCase(),
    }));
    this.layers = [...new Set(all.map(({ style }) => STYLES[style].layer))];
    this.byCode = new Map();
    for (const field of ['sku', 'barcode'] as const) {
      for (const product of all) {
        for (const { [field]: code } of product.variants) if (code) this.byCode.set(codeKey(code), product);
      }
    }
  }
}
