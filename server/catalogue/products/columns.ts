// The columns of a sheet of products or of stock, by the names that tills and web shops give them.
import type { Row } from '../../formats/table.ts';
import { plain } from '../charts/headings.ts';
import { isTotal } from '../sheets.ts';

/** Of several headings for one field, the earliest here is taken. */
const HEADINGS = {
  id: 'product id|product code|product number|handle|parent sku|parent|style code|style number|style no|style id|model|article|product|id|款号|商品编号',
  name: 'name|product name|title|product title|item name|item|description|bezeichnung|nom|nombre|名称|品名|商品名称',
  style: 'style|garment|type|product type|category|kind|款式|品类|类别',
  chart: 'chart|size chart|size guide|尺码表',
  colour: 'colour|color|colour name|color name|colourway|colorway|farbe|couleur|颜色',
  hex: 'hex|colour hex|color hex|hex code|hex colour|hex color|swatch|色值',
  size: 'size|sizes|größe|grösse|taille|talla|尺码',
  sku: 'sku|variant sku|seller sku|item code|item number|stock code|article number|artikelnummer|货号|商品编码',
  barcode: 'barcode|bar code|variant barcode|ean|ean13|ean 13|gtin|upc|条码|条形码',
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
export type Entry = Partial<Record<Field, string>> & { line: number };

/** Without what is in brackets, such as a currency. */
const bare = (heading: string): string =>
  plain(heading).replace(/\(.*\)|\[.*\]|\b(eur|usd|gbp|cny)\b|[^\p{L}\p{N}]/gu, '');

const FIELDS = new Map(
  Object.entries(HEADINGS).flatMap(([field, names]) =>
    names.split('|').map((name, rank) => [bare(name), { field: field as Field, rank }] as const),
  ),
);
const ROWS_SEARCHED = 60;

export const scoreProductRow = (cells: string[]): number => cells.filter((cell) => FIELDS.has(bare(cell))).length;

function columnsIn({ cells }: Row): Map<Field, number> {
  const known = cells.flatMap((cell, column) => {
    const found = FIELDS.get(bare(cell));
    return found ? [{ ...found, column }] : [];
  });
  return new Map(
    known.sort((a, b) => b.rank - a.rank || b.column - a.column).map(({ field, column }) => [field, column]),
  );
}

/** A chart may name a product too, but it has no codes, prices or colours. */
function isProductHeader(row: Row): boolean {
  const fields = columnsIn(row);
  const has = (...some: Field[]): boolean => some.some((field) => fields.has(field));
  const isNamed = has('id', 'name');
  if (has('sku', 'barcode') && fields.size > 1) return true;
  return isNamed && (has('colour', 'price', 'stock', 'picture', 'mesh') || (has('style', 'chart') && !has('size')));
}

/** Shopify names a product's options in its first row, and gives their values in each. */
function optionColumns({ cells }: Row): number[] {
  return cells.flatMap((cell, column) => (/^option\dname$/.test(bare(cell)) ? [column] : []));
}

export interface ProductSheet {
  fields: Set<Field>;
  entries: Entry[];
  /** Headings that are not read. */
  ignored: string[];
  /** Rows with more cells than there are headings, whose cells may have slipped. */
  overlongLines: number[];
}

/** A spreadsheet marks text with a leading apostrophe, or as ="text". A dash or "n/a" says nothing. */
const textOf = (cell: string): string =>
  cell
    .replace(/^'|^="(.*)"$|^([-–—]|n\/a)$/i, '$1')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();

/** Undefined if the rows are no list of products. */
export function productSheetOf(rows: Row[]): ProductSheet | undefined {
  const header = rows.slice(0, ROWS_SEARCHED).find(isProductHeader);
  if (!header) return undefined;
  const columns = [...columnsIn(header)];
  const options = optionColumns(header);
  const optionFields: (Field | undefined)[] = [];
  const [[, first]] = columns;
  const data = rows.filter(({ line, cells }) => line > header.line && cells[first] !== header.cells[first]);
  const entries = data.flatMap(({ line, cells }) => {
    const entry: Entry = { line };
    for (const [field, column] of columns) {
      const text = cells[column] && textOf(cells[column]);
      if (text) entry[field] = text;
    }
    options.forEach((column, index) => {
      if (cells[options[0]]) optionFields[index] = FIELDS.get(bare(cells[column] ?? ''))?.field;
      const field = optionFields[index];
      if ((field === 'size' || field === 'colour') && cells[column + 1]) entry[field] = cells[column + 1];
    });
    const isUnits =
      Object.keys(entry).every((field) => ['line', 'price', 'stock'].includes(field)) && !/\d/.test(cells.join());
    const isNote = cells.filter(Boolean).length === 1 && Boolean(cells[0]);
    return Object.keys(entry).length > 1 && !isUnits && !isTotal({ line, cells }) && !isNote ? [entry] : [];
  });
  const used = new Set([...columns.map(([, column]) => column), ...options.flatMap((column) => [column, column + 1])]);
  return {
    fields: new Set(columns.map(([field]) => field)),
    entries,
    ignored: header.cells.filter((cell, column) => cell && !used.has(column)),
    overlongLines: data.filter(({ cells }) => cells.slice(header.cells.length).some(Boolean)).map(({ line }) => line),
  };
}
