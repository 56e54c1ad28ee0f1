// WooCommerce's export. A variable product has a row that lists its options, and a row for each variation.
import { meaningsOf } from '../../../models/typed-number.ts';
import { bare, type Entry, type Reading, type ReadRow, textOf } from './columns.ts';
import { styleNamed } from './values.ts';

const TYPE = /^(simple|variable|variation|grouped|external)\b/i;
const NOT_WORN = /grouped|virtual|downloadable/i;

/** A spreadsheet may have saved 20 as 20.0. */
const numberIn = (text = ''): number | undefined => meaningsOf(text.normalize('NFKC'))[0];

interface Item {
  entry: Entry;
  /** Its SKU, or else its number. */
  id?: string;
  /** The `id` of a variation's product. */
  parentId?: string;
  isLeftOut: boolean;
  isOnSale: boolean;
}

const columnOf = (headings: string[], name: string): number => headings.findIndex((heading) => bare(heading) === name);

export function isWooCommerce(headings: string[], rows: ReadRow[]): boolean {
  const type = columnOf(headings, 'type');
  return type >= 0 && rows.filter(({ cells }) => TYPE.test(cells[type] ?? '')).length > rows.length / 2;
}

function itemsOf(headings: string[], rows: ReadRow[]): { items: Item[]; usedColumns: number[] } {
  const usedColumns = ['id', 'type', 'parent', 'published', 'instock', 'saleprice', 'categories'].map((name) =>
    columnOf(headings, name),
  );
  const items = rows.map(({ entry, cells }): Item => {
    const [number, type = '', parent, published, inStock, salePrice, categories] = usedColumns.map((column) =>
      textOf(cells[column]),
    );
    const count = entry.stock === 'parent' ? undefined : entry.stock;
    const stock = count ?? (numberIn(inStock) === 0 ? '0' : undefined);
    const style = [entry.style, entry.name, categories].map((words) => styleNamed(words ?? '')).find(Boolean);
    return {
      entry: { ...entry, stock, style, isUncounted: !stock && inStock !== undefined },
      id: entry.sku ?? numberIn(number)?.toString() ?? entry.name,
      parentId: /^variation/i.test(type) ? parent?.replace(/^id:/, '') : undefined,
      // Published is 1, private 0 and a draft -1.
      isLeftOut: NOT_WORN.test(type) || (published !== undefined && numberIn(published) !== 1),
      isOnSale: salePrice !== undefined,
    };
  });
  return { items, usedColumns };
}

/** A variation that leaves an option empty comes in all that its product lists. */
function variationOf({ entry, parentId }: Item, parent?: Entry): Entry {
  const { style, chart, stretch, picture, mesh, meshSize } = parent ?? entry;
  return {
    ...entry,
    ...{ id: parentId, style, chart, stretch, picture, mesh, meshSize },
    // Without its product's row there is only "Name - Colour, Size".
    name: parent?.name ?? entry.name?.replace(/ - (?!.* - ).*/, ''),
    colour: entry.colour ?? parent?.colour,
    size: entry.size ?? parent?.size,
  };
}

function eachColour(entry: Entry): Entry[] {
  const colours = entry.colour?.split(/(?<!\\),/).map((colour) => colour.trim().replaceAll('\\,', ',')) ?? [];
  if (colours.length < 2) return [{ ...entry, colour: colours[0] }];
  if (entry.barcode || (entry.stock && entry.stock !== '0'))
    return [{ ...entry, doubt: 'Stock and barcodes belong to one colour in one size. Make each a variation.' }];
  return colours.map((colour) => ({ ...entry, colour, sku: undefined }));
}

export function readWooCommerce(headings: string[], rows: ReadRow[]): Reading {
  const { items, usedColumns } = itemsOf(headings, rows);
  const byId = new Map(items.map((item) => [item.id, item]));
  const parentOf = ({ parentId }: Item): Item | undefined => (parentId ? byId.get(parentId) : undefined);
  const parents = new Set(items.map(parentOf));
  const shown = items.filter((item) => !item.isLeftOut && !parentOf(item)?.isLeftOut);
  const entries = shown.flatMap((item) => {
    if (parents.has(item)) return [];
    return eachColour(item.parentId ? variationOf(item, parentOf(item)?.entry) : { ...item.entry, id: item.id });
  });
  const notes: string[] = [];
  if (shown.length < items.length)
    notes.push(`Rows that are unpublished, grouped or virtual are left out: ${items.length - shown.length}.`);
  if (shown.some(({ isOnSale }) => isOnSale))
    notes.push('Sale prices are not read. The kiosk shows the regular price.');
  return { entries, usedColumns, notes };
}
