import { makeAvatar } from '../../models/body/avatar.ts';
import { bundledGarment } from '../../models/garments/garment.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { advise } from '../../models/garments/sizing/advice.ts';
import { isStyleId, STYLE_IDS, STYLES } from '../../models/garments/styles.ts';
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
}

export async function tryOnFromFiles(bodyPath: string, options: TryOnOptions): Promise<TryOnReport> {
  const { garment: id, out } = options;
  if (out && !/\.glb$/i.test(out)) throw new InputError(`${out} must end in .glb.`);
  if (!isStyleId(id)) throw new InputError(`There is no garment "${id}". There are ${STYLE_IDS.join(', ')}.`);
  const { chart, cut, colours } = STYLES[id];
  const model = loadBodyModel();
  const avatar = makeAvatar(model, await readBodyFile(bodyPath, model.population));
  const advice = advise(chart, cut, avatar.measurements, 'regular');
  const garment = bundledGarment(id, options.size ?? advice.recommended ?? advice.nearest ?? '');
  const [worn] = new Outfit(loadTailor(), avatar, [garment]).worn;
  if (out && worn) {
    const { formatDrape } = await import('./drape-file.ts');
    await writePrivately(out, await formatDrape(avatar, worn, options.fitMap ? undefined : colours[0].hex));
  }
  return reportOn(id, garment, avatar, worn);
}
