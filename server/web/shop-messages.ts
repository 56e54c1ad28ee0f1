// What the catalogue's two pages, the kiosk's shop and the operator's console, exchange with the server.
import type { OwnMesh } from '../../models/garments/garment.ts';
import type { SizeChart } from '../../models/garments/sizing/chart.ts';
import type { Product } from '../../models/garments/sizing/product.ts';
import type { Layer } from '../../models/garments/styles.ts';

/** As stored: the chart goes by name, so that importing it again updates every product. None means the style's own. */
export type StoredProduct = Omit<Product, 'chart'> & { chart?: string };

/** A product's own mesh, as it is stored and served in CBOR. */
export interface MeshFile extends Omit<OwnMesh, 'size'> {
  /** The picture that came inside it, by name among the catalogue's files. The product's first colour wears it. */
  texture?: string;
}

export interface Shelf {
  products: Product[];
  total: number;
  /** Those that the whole catalogue has something for. */
  layers: Layer[];
}

export interface Tagged {
  product: Product;
  sku: string;
}

/** "Bring me this size". It says nothing of the shopper. */
export interface Errand {
  id: string;
  askedAtMs: number;
  sku: string;
  name: string;
  colour: string;
  size: string;
  stock?: number;
  status: 'asked' | 'coming' | 'unavailable';
}

export interface RowFault {
  /** The file, and the sheet of a workbook. */
  file: string;
  line?: number;
  message: string;
}

export interface ImportReport {
  /** False for a preview, and whenever there are errors. */
  isApplied: boolean;
  counts: Record<'added' | 'updated' | 'unchanged' | 'removed' | 'files' | 'errors' | 'warnings', number>;
  /** These lists are cut short; `counts` has the totals. */
  errors: RowFault[];
  warnings: RowFault[];
  charts: { name: string; chart: SizeChart; readings: string[] }[];
  products: (ProductSummary & { change: 'added' | 'updated' | 'removed' })[];
}

export interface ProductSummary extends Pick<StoredProduct, 'id' | 'name' | 'style' | 'chart' | 'colours' | 'picture'> {
  sizes: string[];
  leastPrice?: number;
  stock?: number;
}

export interface Listing {
  products: ProductSummary[];
  total: number;
  perPage: number;
  /** With nothing imported, the products are the bundled garments. */
  isEmpty: boolean;
  /** Why this is the kiosk's last copy and not the shared catalogue. */
  outage?: string;
}

export interface Editable {
  product: StoredProduct;
  /** Sent back with the edit, which is refused if the product has changed meanwhile. */
  stamp: string;
  /** What it may be given. */
  charts: string[];
  files: string[];
}
