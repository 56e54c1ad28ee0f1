import { makeAvatar } from '../../models/body/avatar.ts';
import { type OwnMesh, sizeOf } from '../../models/garments/garment.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { advise } from '../../models/garments/sizing/advice.ts';
import { bundledProducts, cutOf, type Product, soldChart } from '../../models/garments/sizing/product.ts';
import { STYLE_IDS } from '../../models/garments/styles.ts';
import { InputError } from '../../models/input-error.ts';
import { readBodyFile } from '../formats/body-file.ts';
import { writePrivately } from '../formats/write-privately.ts';
import { loadBodyModel } from '../load-model.ts';
import { loadTailor } from './load-tailor.ts';
import { reportOn, type TryOnReport } from './try-on-report.ts';

export interface TryOnOptions {
  garment: string;
  size?: string;
  colour?: string;
  out?: string;
  fitMap?: boolean;
  /** A kiosk's data folder, whose catalogue has the garment. */
  data?: string;
  database?: string;
}

async function productFor({
  garment: id,
  data,
  database,
}: TryOnOptions): Promise<{ product: Product; mesh?: OwnMesh }> {
  if (data) return (await import('../catalogue/product-garment.ts')).readProduct(id, data, database);
  const product = bundledProducts().find((each) => each.id === id.trim().toLowerCase());
  if (product) return { product };
  throw new InputError(`There is no garment "${id}". There are ${STYLE_IDS.join(', ')}. For a shop’s own, add --data.`);
}

export async function tryOnFromFiles(bodyPath: string, options: TryOnOptions): Promise<TryOnReport> {
  const { out } = options;
  if (out && !/\.glb$/i.test(out)) throw new InputError(`${out} must end in .glb.`);
  const { product, mesh } = await productFor(options);
  const { style, chart, colours } = product;
  const colour = colours.find(({ name }) => !options.colour || name.toLowerCase() === options.colour.toLowerCase());
  if (!colour)
    throw new InputError(
      `There is no colour "${options.colour}". There are ${colours.map(({ name }) => name).join(', ')}.`,
    );
  const model = loadBodyModel();
  const avatar = makeAvatar(model, await readBodyFile(bodyPath, model.population));
  const cut = cutOf(product);
  const size = options.size ?? advise(soldChart(product), cut, avatar.measurements, 'regular').nearest;
  const garment = { style, chart, cut, mesh, size: sizeOf({ chart, size }).label };
  const [worn] = new Outfit(loadTailor(), avatar, [garment]).worn;
  if (out && worn) {
    const { formatDrape } = await import('./drape-file.ts');
    await writePrivately(out, await formatDrape(avatar, worn, options.fitMap ? undefined : colour.hex));
  }
  return reportOn(product.id, garment, avatar, worn);
}
