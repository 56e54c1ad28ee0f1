// Applies rows to copies of the stored products. An empty cell leaves what is stored as it is.
import type { SizeChart } from '../../../models/garments/sizing/chart.ts';
import { type Colour, madeUpSku, type Variant } from '../../../models/garments/sizing/product.ts';
import { STYLES } from '../../../models/garments/styles.ts';
import { InputError } from '../../../models/input-error.ts';
import type { DecimalMark } from '../../../models/typed-number.ts';
import type { StoredProduct } from '../../web/shop-messages.ts';
import type { NamedChart } from '../catalogue.ts';
import { sizeKey } from '../charts/size-names.ts';
import { fileKey, LONGEST_TEXT } from '../files.ts';
import { codeKey } from '../shelves.ts';
import { suits } from './check.ts';
import type { Entry, Field } from './columns.ts';
import {
  hexOfName,
  noSuchStyle,
  parseBarcode,
  parseCode,
  parseHex,
  parsePrice,
  parseStock,
  parseStretch,
  styleNamed,
} from './values.ts';

export interface Place {
  file: string;
  line: number;
}

/** These belong to the product, so its rows must not disagree on them. */
const PRODUCT_FIELDS: Field[] = ['style', 'chart', 'stretch', 'mesh'];
/** The swatch of a textured cloth whose name tells no colour. */
const PATTERN_HEX = '#b8b2a8';
const isSame = (a: string, b: string): boolean =>
  a === b || a.normalize('NFKC').toLowerCase() === b.normalize('NFKC').toLowerCase();

export class Draft {
  /** Keyed in lower case. */
  readonly products = new Map<string, StoredProduct>();
  readonly firstPlaces = new Map<StoredProduct, Place>();
  /** The row that last named each variant. */
  readonly places = new Map<Variant, Place>();
  /** The row that named it alone, which no other row of that file may do. */
  private readonly claimed = new Map<Variant, Place>();
  private readonly firstEntries = new Map<StoredProduct, Entry>();
  /** A row without a colour goes on with the one above, as under a merged cell. */
  private readonly lastColours = new Map<StoredProduct, string>();
  private readonly labelsByChart = new Map<SizeChart, Map<string, string>>();
  private idsByCode?: Map<string, string>;

  /** `onlyChart` came alone with sheets that have no Chart column, so it is meant for their products. */
  constructor(
    private readonly stored: Map<string, StoredProduct>,
    private readonly charts: Map<string, NamedChart>,
    private readonly onlyChart?: NamedChart,
  ) {}

  /** A row of a sheet that describes products. */
  describe(entry: Entry, id: string, place: Place, mark?: DecimalMark): void {
    const overlong = Object.values(entry).find(
      (value) => String(value).length > LONGEST_TEXT && !/^https?:/.test(String(value)),
    );
    if (overlong) throw new InputError(`“${String(overlong).slice(0, 30)}…” is longer than ${LONGEST_TEXT} letters.`);
    const product = this.productFor(entry, id, place);
    const labels = entry.size && this.labelsOf(product, entry.size);
    const isOne = Boolean(entry.sku || entry.barcode) && labels?.length === 1;
    const coded = entry.sku ? product.variants.find(({ sku }) => isSame(sku, entry.sku ?? '')) : undefined;
    const colour = this.colourFor(product, entry, coded);
    const known = product.variants.filter((variant) => !entry.colour || variant.colour === colour.name);
    let variants: Variant[];
    if (coded && (isOne || !labels))
      variants = [Object.assign(coded, entry.colour && { colour: colour.name }, labels && { size: labels[0] })];
    else if (!labels && known.length > 0 && !entry.barcode) variants = known;
    else {
      variants = (labels || this.chartOf(product).sizes.map(({ label }) => label)).map((size) => {
        const existing = product.variants.find((variant) => variant.colour === colour.name && variant.size === size);
        const variant = existing ?? { sku: madeUpSku(product.id, colour.name, size), colour: colour.name, size };
        if (!existing) product.variants.push(variant);
        return variant;
      });
    }
    // None in all is none of each, but any other count cannot be shared out.
    if (variants.length > 1 && (entry.barcode || (entry.stock && entry.stock !== '0')))
      throw new InputError(
        `${entry.barcode ? 'A barcode' : 'Stock'} belongs to one colour in one size. Give each its own row.`,
      );
    for (const variant of variants) {
      if (variants.length === 1) this.claim(variant, place);
      else this.places.set(variant, place);
      if (variants.length === 1 && entry.sku) variant.sku = parseCode(entry.sku);
      if (entry.barcode) variant.barcode = parseBarcode(entry.barcode);
      this.count(variant, entry, mark);
    }
  }

  /** A row that gives only stock or a price, by a code or else by product, colour and size. False if it names none. */
  restock(entry: Entry, place: Place, mark?: DecimalMark): boolean {
    const variant = entry.sku || entry.barcode ? this.variantCoded(entry, place) : this.variantNamed(entry, place);
    if (!variant) return false;
    this.claim(variant, place);
    this.count(variant, entry, mark);
    return true;
  }

  private variantCoded(entry: Entry, place: Place): Variant | undefined {
    this.idsByCode ??= new Map(
      [...this.stored, ...this.products].flatMap(([key, { variants }]) =>
        variants.flatMap(({ sku, barcode }) => [sku, barcode ?? sku].map((code) => [codeKey(code), key] as const)),
      ),
    );
    for (const code of [parseCode(entry.sku ?? ''), parseBarcode(entry.barcode ?? '')].filter(Boolean).map(codeKey)) {
      const product = this.copyOf(this.idsByCode.get(code) ?? '', place);
      const variant = product?.variants.find(
        ({ sku, barcode = sku }) => codeKey(sku) === code || codeKey(barcode) === code,
      );
      if (variant) return variant;
    }
    return undefined;
  }

  private variantNamed(entry: Entry, place: Place): Variant | undefined {
    const { id = '', size } = entry;
    const product = size && this.copyOf(id.toLowerCase(), place);
    if (!product) return undefined;
    const name = this.colourNameFor(product, entry) ?? '';
    return product.variants.find((variant) => isSame(variant.colour, name) && sizeKey(variant.size) === sizeKey(size));
  }

  private claim(variant: Variant, place: Place): void {
    const earlier = this.claimed.get(variant);
    if (earlier?.file === place.file)
      throw new InputError(
        `${variant.colour} in size ${variant.size} (${variant.sku}) is on line ${earlier.line} already.`,
      );
    this.claimed.set(variant, place);
    this.places.set(variant, place);
  }

  private count(variant: Variant, { price, stock, isUncounted }: Entry, mark?: DecimalMark): void {
    if (price) variant.price = parsePrice(price, mark);
    if (stock) variant.stock = parseStock(stock);
    else if (isUncounted) delete variant.stock;
  }

  private copyOf(key: string, place: Place): StoredProduct | undefined {
    const stored = this.stored.get(key);
    if (stored && !this.products.has(key)) {
      const copies = <Item>(items: Item[]): Item[] => items.map((item) => ({ ...item }));
      this.add({ ...stored, colours: copies(stored.colours), variants: copies(stored.variants) }, place);
    }
    return this.products.get(key);
  }

  private add(product: StoredProduct, place: Place): StoredProduct {
    this.products.set(product.id.toLowerCase(), product);
    this.firstPlaces.set(product, place);
    return product;
  }

  private productFor(entry: Entry, id: string, place: Place): StoredProduct {
    let product = this.copyOf(id.toLowerCase(), place);
    const first = product && this.firstEntries.get(product);
    if (product && first) {
      const field = PRODUCT_FIELDS.find((each) => entry[each] && !isSame(entry[each], first[each] ?? entry[each]));
      if (field)
        throw new InputError(
          `The ${field} of “${id}” is “${entry[field]}” here, but “${first[field]}” on line ${first.line}.`,
        );
      if (!PRODUCT_FIELDS.some((each) => entry[each] && !first[each]) && (first.picture || !entry.picture))
        return product;
    }
    // A till's category may be as vague as "Menswear", while the name says what it is.
    const style = styleNamed(entry.style ?? '') ?? product?.style ?? styleNamed(entry.name ?? id);
    if (!style) throw noSuchStyle(entry.style ?? entry.name ?? id);
    const isNew = !product;
    product ??= this.add({ id, name: id, style, colours: [], variants: [] }, place);
    this.firstEntries.set(product, { ...entry, ...first });
    Object.assign(product, { style, name: first?.name ?? entry.name ?? product.name });
    const chart =
      this.charts.get((entry.chart ?? id).toLowerCase()) ??
      (isNew && this.onlyChart && suits(product, this.onlyChart.chart) ? this.onlyChart : undefined);
    if (entry.chart && !isSame(entry.chart, chart?.name ?? '')) {
      product.chart = entry.chart;
      const names = [...this.charts.values()]
        .slice(0, 12)
        .map(({ name }) => `“${name}”`)
        .join(', ');
      throw new InputError(
        `There is no chart “${entry.chart}”. ${names ? `There are ${names}.` : 'Import it together with the products.'}`,
      );
    }
    if (chart && (entry.chart || !product.chart)) product.chart = chart.name;
    if (entry.stretch) product.stretch = parseStretch(entry.stretch);
    // A web shop's address is of no use to a kiosk that may be offline.
    if (entry.picture && !/^https?:/.test(entry.picture)) product.picture = fileKey(entry.picture);
    if (entry.mesh) {
      const size = entry.meshSize ?? product.mesh?.size;
      if (!size) throw new InputError('A mesh needs a “Mesh size”: the size of the mannequin that it was modelled on.');
      product.mesh = { file: fileKey(entry.mesh), size: this.labelsOf(product, size)[0] };
    }
    return product;
  }

  private chartOf({ chart, style }: StoredProduct): SizeChart {
    if (chart === undefined) return STYLES[style].chart;
    const named = this.charts.get(chart.toLowerCase());
    if (!named) throw new InputError(`There is no chart “${chart}”.`);
    return named.chart;
  }

  /** The chart's own spelling of one size, or of a list such as "S, M, L". */
  private labelsOf(product: StoredProduct, text: string): string[] {
    const chart = this.chartOf(product);
    const labels = this.labelsByChart.get(chart) ?? new Map(chart.sizes.map(({ label }) => [sizeKey(label), label]));
    this.labelsByChart.set(chart, labels);
    const whole = labels.get(sizeKey(text));
    if (whole) return [whole];
    return text.split(/[,;|]/).map((part) => {
      const label = labels.get(sizeKey(part));
      if (label) return label;
      const whose = product.chart ? `the chart “${product.chart}”` : `the bundled chart of the ${product.style}`;
      throw new InputError(`Size “${part.trim()}” is not in ${whose}, which has ${[...labels.values()].join(', ')}.`);
    });
  }

  private colourNameFor(product: StoredProduct, entry: Entry, coded?: Variant): string | undefined {
    const { colour, hex: swatch, texture, size } = entry;
    const named = colour ?? coded?.colour ?? this.lastColours.get(product);
    if (named) this.lastColours.set(product, named);
    else if (product.colours.length > 1 && (size ?? swatch ?? texture))
      throw new InputError(`“${product.id}” comes in several colours, so this row needs a Colour.`);
    return named ?? product.colours[0]?.name ?? swatch ?? (texture ? 'Pattern' : undefined);
  }

  private colourFor(product: StoredProduct, entry: Entry, coded?: Variant): Colour {
    const { hex: swatch, texture } = entry;
    const name = this.colourNameFor(product, entry, coded);
    if (!name) throw new InputError('It needs a Colour.');
    const known = product.colours.find((each) => isSame(each.name, name));
    const hex = swatch
      ? parseHex(swatch)
      : (known?.hex ?? hexOfName(name) ?? (name.startsWith('#') ? parseHex(name) : texture && PATTERN_HEX));
    if (!hex) throw new InputError(`The colour “${name}” is not one we know. Add a Hex column, with such as #27334f.`);
    const colour = known ?? { name, hex };
    if (!known) product.colours.push(colour);
    return Object.assign(colour, { hex }, texture && { texture: fileKey(texture) });
  }
}
