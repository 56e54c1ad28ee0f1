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

/** What is worked out once for each product. A changed product is a new object. */
interface Entry {
  product: StoredProduct;
  text: string;
  isSoldOut: boolean;
  /** Its SKUs and barcodes, each between line breaks. Only a tag or a search needs them. */
  codes?: string;
}

/** "Écru" is found by "ecru". */
const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

const entries = new WeakMap<StoredProduct, Entry>();

function entryOf(product: StoredProduct): Entry {
  const { id, name, style, colours, variants } = product;
  const entry = entries.get(product) ?? {
    product,
    text: folded([id, name, style, ...colours.map((colour) => colour.name)].join(' ')),
    isSoldOut: stockOf(variants) === 0,
  };
  entries.set(product, entry);
  return entry;
}

function entryCoded(goods: Entry[], key: string): Entry | undefined {
  const line = `\n${key}\n`;
  return goods.find((entry) => codesOf(entry).includes(line));
}

function codesOf(entry: Entry): string {
  entry.codes ??= entry.product.variants.reduce(
    (codes, { sku, barcode = sku }) => `${codes}${codeKey(sku)}\n${codeKey(barcode)}\n`,
    '\n',
  );
  return entry.codes;
}

/** Until the shop imports its own goods, these are the bundled garments. */
export class Shelves {
  private arranged?: { version: number; goods: Entry[]; layers: Layer[] };

  constructor(private readonly catalogue: Catalogue) {}

  search({ layer, words = '', offset, count }: Query): { products: StoredProduct[]; total: number } {
    const { goods } = this.arrange();
    const shelf = layer ? goods.filter(({ product }) => STYLES[product.style].layer === layer) : goods;
    const terms = folded(words).split(/\s+/).filter(Boolean);
    const byWords = terms.reduce((kept, term) => kept.filter(({ text }) => text.includes(term)), shelf);
    // The codes are many times as long as the words, so they are searched only for what may be one.
    const coded = byWords.length === 0 || /\d/.test(words) ? entryCoded(shelf, codeKey(words)) : undefined;
    const found = coded && !byWords.includes(coded) ? [coded, ...byWords] : byWords;
    return { products: found.slice(offset, offset + count).map(({ product }) => product), total: found.length };
  }

  browse(query: Query): Shelf {
    const { products, total } = this.search(query);
    return {
      products: products.map((product) => this.catalogue.withChart(product)),
      total,
      layers: this.arrange().layers,
    };
  }

  findProduct(id: string): Product | undefined {
    const found = this.arrange().goods.find(({ product }) => product.id === id);
    return found && this.catalogue.withChart(found.product);
  }

  /** By barcode or SKU. */
  findTag(code: string): Tagged | undefined {
    const key = codeKey(code);
    const product = entryCoded(this.arrange().goods, key)?.product;
    const variant = product?.variants.find(({ sku, barcode = sku }) => [sku, barcode].map(codeKey).includes(key));
    return product && variant && { product: this.catalogue.withChart(product), sku: variant.sku };
  }

  /** By name, with what is sold out last. */
  private arrange(): NonNullable<Shelves['arranged']> {
    const { version, products } = this.catalogue;
    if (this.arranged?.version === version) return this.arranged;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const goods = products.size
      ? [...products.values()]
          .map(entryOf)
          .sort((a, b) => Number(a.isSoldOut) - Number(b.isSoldOut) || compare(a.product.name, b.product.name))
      : bundledProducts().map((product) => entryOf({ ...product, chart: undefined }));
    this.arranged = { version, goods, layers: [...new Set(goods.map(({ product }) => STYLES[product.style].layer))] };
    return this.arranged;
  }
}
