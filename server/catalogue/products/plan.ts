// What a set of sheets would make of the catalogue, and what is wrong with them, row by row.
import { InputError } from '../../../models/input-error.ts';
import type { RowFault, StoredProduct } from '../../web/shop-messages.ts';
import type { Catalogue, NamedChart } from '../catalogue.ts';
import { sizeKey } from '../charts/size-names.ts';
import { clashesAmong, faultOf, MOST_PRODUCTS } from './check.ts';
import type { Entry } from './columns.ts';
import { Draft } from './draft.ts';
import type { ProductSheet } from './read-products.ts';
import { decimalMarkOf } from './values.ts';

export type SourcedSheet = ProductSheet & { file: string };

interface Faults {
  errors: RowFault[];
  warnings: RowFault[];
}

const namesProducts = ({ fields }: ProductSheet): boolean => fields.has('id') || fields.has('name');
/** A till's stock list may name its lines, but says nothing of sizes, colours or styles. */
const isStockList = (sheet: ProductSheet): boolean =>
  !namesProducts(sheet) ||
  (sheet.fields.has('stock') &&
    (sheet.fields.has('sku') || sheet.fields.has('barcode')) &&
    !sheet.entries.some(({ size, colour, style }) => size ?? colour ?? style));

function applySheet(draft: Draft, sheet: SourcedSheet, isStockOnly: boolean, { errors, warnings }: Faults): void {
  const { file, entries, fields } = sheet;
  const mark = decimalMarkOf(entries.flatMap(({ price }) => price ?? []));
  const isStock = isStockOnly || isStockList(sheet);
  if (isStock && !fields.has('stock') && (isStockOnly || !fields.has('price'))) {
    errors.push({
      file,
      message: isStockOnly ? 'It has no Stock column.' : 'It has no Product, Name, Stock or Price column.',
    });
    return;
  }
  if (entries.length === 0) errors.push({ file, message: 'It has headings, but no rows.' });
  if (sheet.ignored.length > 0 && !isStock)
    warnings.push({ file, message: `These columns are not read: ${sheet.ignored.slice(0, 20).join(', ')}.` });
  for (const message of sheet.notes) warnings.push({ file, message });
  for (const fault of sheet.faults) errors.push({ file, ...fault });
  const faultyLines = new Set(sheet.faults.map(({ line }) => line));
  const unknown: Entry[] = [];
  let id: string | undefined;
  for (const entry of entries) {
    const place = { file, line: entry.line };
    // A product's later rows may leave its name out, as merged cells do.
    id = entry.id ?? entry.name ?? id;
    if (faultyLines.has(entry.line)) continue;
    try {
      if (isStock) {
        const counted = { ...entry, id, price: isStockOnly ? undefined : entry.price };
        if (!draft.restock(counted, place, mark)) unknown.push(counted);
        continue;
      }
      if (entry.doubt) throw new InputError(entry.doubt);
      if (!id) throw new InputError('It names no product.');
      draft.describe(entry, id, place, mark);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push({ ...place, message: error.message });
    }
  }
  // A till also counts socks and gift cards, so unknown codes are a fault only if all are.
  if (unknown.length > 0 && unknown.length === entries.length)
    errors.push({
      file,
      message: 'None of its codes is in the catalogue. A new product needs a Name, a Colour and a Size.',
    });
  else
    for (const { line, sku, barcode, id, colour, size } of unknown) {
      const what = sku ?? barcode ?? [id, colour, size].filter(Boolean).join(', ');

      warnings.push({ file, line, message: `“${what}” is not in the catalogue, and is left out.` });
    }
}

/** A chart that comes again may spell its sizes anew. */
export function respelled(product: StoredProduct, { chart }: Pick<NamedChart, 'chart'>): StoredProduct {
  const labelOf = (size: string): string =>
    chart.sizes.find(({ label }) => sizeKey(label) === sizeKey(size))?.label ?? size;
  const { mesh, variants } = product;
  return {
    ...product,
    ...(mesh && { mesh: { ...mesh, size: labelOf(mesh.size) } }),
    variants: variants.map((variant) => ({ ...variant, size: labelOf(variant.size) })),
  };
}

export function planProducts(
  catalogue: Catalogue,
  incoming: { sheets: SourcedSheet[]; charts: NamedChart[]; files: { name: string }[] },
  { isReplacing = false, isStockOnly = false },
): Faults & { products: StoredProduct[]; removed: StoredProduct[] } {
  const faults: Faults = { errors: [], warnings: [] };
  const newCharts = new Map(incoming.charts.map((chart) => [chart.name.toLowerCase(), chart]));
  const charts = new Map([...catalogue.charts, ...newCharts]);
  const recharted = new Map<string, StoredProduct>();
  for (const [key, product] of catalogue.products) {
    const chart = newCharts.get(product.chart?.toLowerCase() ?? '');
    if (chart) recharted.set(key, respelled(product, chart));
  }
  const draft = new Draft(
    new Map([...catalogue.products, ...recharted]),
    charts,
    newCharts.size === 1 && !incoming.sheets.some(({ fields }) => fields.has('chart')) ? incoming.charts[0] : undefined,
  );
  const described = incoming.sheets.filter((sheet) => !isStockOnly && !isStockList(sheet));
  for (const sheet of new Set([...described, ...incoming.sheets])) applySheet(draft, sheet, isStockOnly, faults);

  const isPruning = isReplacing && described.length > 0;
  for (const product of draft.products.values()) {
    if (isPruning) product.variants = product.variants.filter((variant) => draft.places.has(variant));
    product.colours = product.colours.filter(({ name }) => product.variants.some(({ colour }) => colour === name));
  }
  const products = isPruning ? draft.products : new Map([...recharted, ...draft.products]);
  const untouched = [...catalogue.products].flatMap(([key, product]) => (products.has(key) ? [] : [product]));
  const result = { ...faults, products: [...products.values()], removed: isPruning ? untouched : [] };
  if (faults.errors.length > 0) return result;

  const files = new Set([...catalogue.fileNames, ...incoming.files.map(({ name }) => name)]);
  const surroundings = {
    chartNamed: (name: string) => charts.get(name.toLowerCase())?.chart,
    hasFile: (name: string) => files.has(name),
  };
  for (const product of result.products) {
    const message = faultOf(product, surroundings);
    if (message)
      faults.errors.push({ file: `The chart “${product.chart}”`, ...draft.firstPlaces.get(product), message });
  }
  const kept = [...(isPruning ? [] : untouched), ...result.products];
  const file = described[0]?.file ?? '';
  if (kept.length > MOST_PRODUCTS)
    faults.errors.push({ file, message: `A catalogue may hold ${MOST_PRODUCTS} products.` });
  for (const { variant, message } of described.length > 0 ? clashesAmong(kept) : [])
    faults.errors.push({ file, ...draft.places.get(variant), message });
  const chartless = result.products.filter(({ id, chart }) => !chart && !catalogue.products.has(id.toLowerCase()));
  if (chartless.length > 0)
    faults.warnings.push({
      file,
      message: `No chart is named for ${chartless.length === 1 ? `“${chartless[0].id}”` : `“${chartless[0].id}” and ${chartless.length - 1} more`}, so advice will follow the bundled chart, not the maker’s.`,
    });
  return result;
}
