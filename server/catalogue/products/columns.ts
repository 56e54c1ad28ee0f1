// The columns of a sheet of products or of stock, by the names that tills and web shops give them.
import { plain } from '../charts/headings.ts';

/** Of several headings for one field, the earliest here is taken. */
const HEADINGS = {
  id: 'product id|product code|product number|handle|url handle|parent sku|parent|style code|style number|style no|style id|model|article|product|id|款号|商品编号',
  name: 'name|product name|title|product title|item name|item|description|bezeichnung|nom|nombre|名称|品名|商品名称',
  style: 'style|garment|type|product type|category|categories|kind|款式|品类|类别',
  chart: 'chart|size chart|size guide|尺码表',
  colour: 'colour|color|colour name|color name|colourway|colorway|farbe|couleur|颜色',
  hex: 'hex|colour hex|color hex|hex code|hex colour|hex color|swatch|色值',
  size: 'size|sizes|größe|grösse|taille|talla|尺码',
  sku: 'sku|variant sku|seller sku|item code|item number|stock code|article number|artikelnummer|货号|商品编码',
  barcode: 'barcode|bar code|variant barcode|ean|ean13|ean 13|gtin|upc|gtin upc ean or isbn|条码|条形码',
  price: 'price|variant price|retail price|selling price|unit price|regular price|rrp|preis|prix|precio|价格|售价|单价',
  stock:
    'stock|available|on hand|quantity|qty|stock quantity|stock qty|stock level|inventory|inventory quantity|variant inventory qty|in stock|bestand|库存|数量',
  stretch: 'stretch|弹力',
  picture: 'picture|photo|image|image file|图片',
  texture: 'texture|pattern|纹理',
  mesh: 'mesh|3d model|模型',
  meshSize: 'mesh size|mannequin size|模型尺码',
};
export type Field = keyof typeof HEADINGS;

/** What one row says of a product, or of one of its colours and sizes. */
export interface Entry extends Partial<Record<Field, string>> {
  line: number;
  /** It is on sale but its stock is not counted, so a stored count no longer holds. */
  isUncounted?: boolean;
  /** Why it cannot describe a product. Its code may still do for a stock list. */
  doubt?: string;
}

/** Without what is in brackets, such as a currency. */
export const bare = (heading: string): string =>
  plain(heading).replace(/\(.*\)|\[.*\]|\b(eur|usd|gbp|cny)\b|[^\p{L}\p{N}]/gu, '');

const FIELDS = new Map(
  Object.entries(HEADINGS).flatMap(([field, names]) =>
    names.split('|').map((name, rank) => [bare(name), { field: field as Field, rank }] as const),
  ),
);

/** A question such as "In stock?" is answered with 1 or 0, which is no count. */
const meaningOf = (heading: string) => (heading.endsWith('?') ? undefined : FIELDS.get(bare(heading)));

export const fieldNamed = (heading: string): Field | undefined => meaningOf(heading)?.field;

export const scoreProductRow = (cells: string[]): number => cells.filter(fieldNamed).length;

export function columnsIn(headings: string[]): Map<Field, number> {
  const known = headings.flatMap((heading, column) => {
    const meaning = meaningOf(heading);
    return meaning ? [{ ...meaning, column }] : [];
  });
  return new Map(
    known.sort((a, b) => b.rank - a.rank || b.column - a.column).map(({ field, column }) => [field, column]),
  );
}

/** A spreadsheet marks text with a leading apostrophe, or as ="text". A dash or "n/a" says nothing. */
export function textOf(cell?: string): string | undefined {
  if (!cell) return undefined;
  const unmarked = cell.replace(/^'|^="(.*)"$|^([-–—]|n\/a)$/i, '$1');
  return (
    unmarked
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .normalize() || undefined
  );
}

/** A row with what its plain columns say. */
export interface ReadRow {
  entry: Entry;
  cells: string[];
}

/** What a sheet's rows come to, once its own layout is understood. */
export interface Reading {
  entries: Entry[];
  /** Those that were read besides the plain ones. */
  usedColumns: number[];
  notes: string[];
}
