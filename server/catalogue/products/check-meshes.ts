// A mesh is tried on its mannequin as it comes in, so that a shopper never meets one that cannot be worn.
import { isDeepStrictEqual } from 'node:util';
import { decode } from 'cbor-x';
import { cutOf } from '../../../models/garments/sizing/product.ts';
import { InputError } from '../../../models/input-error.ts';
import type { MeshFile, RowFault, StoredProduct } from '../../web/shop-messages.ts';
import type { Catalogue, NamedChart } from '../catalogue.ts';
import type { Upload } from '../sheets.ts';

/** `changed` are about to be stored. A new file is also tried for the stored products that use its name. */
export async function meshFaults(
  catalogue: Catalogue,
  changed: StoredProduct[],
  { files, charts }: { files: Upload[]; charts: NamedChart[] },
): Promise<RowFault[]> {
  const faults: RowFault[] = [];
  const all = new Map([
    ...catalogue.products,
    ...changed.map((product) => [product.id.toLowerCase(), product] as const),
  ]);
  for (const [key, product] of all) {
    const { id, style, mesh, stretch } = product;
    if (!mesh) continue;
    const stored = catalogue.products.get(key);
    const upload = files.find(({ name }) => name === mesh.file);
    if (!upload && stored?.style === style && isDeepStrictEqual(stored.mesh, mesh)) continue;
    const shape: MeshFile = decode(upload?.bytes ?? ((await catalogue.file(mesh.file)) as Buffer));
    const { chart } = charts.find(({ name }) => name === product.chart) ?? catalogue.withChart(product);
    const { loadTailor } = await import('../../garments/load-tailor.ts');
    try {
      loadTailor().make({
        style,
        chart,
        cut: cutOf({ style, chart, stretch }),
        size: mesh.size,
        mesh: { ...shape, size: mesh.size },
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push({ file: mesh.file, message: `For “${id}”: ${error.message}` });
    }
  }
  return faults;
}
