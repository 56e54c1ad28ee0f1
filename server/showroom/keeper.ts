// The showroom's settings and the gesture library, in the kiosk's store. Each is kept as its file would be.
import { z } from 'zod';
import { bundledProducts } from '../../models/garments/sizing/product.ts';
import { LAYERS, STYLES } from '../../models/garments/styles.ts';
import {
  GESTURE_LIMITS,
  type Gesture,
  gestureFileOf,
  mergeGestures,
  parseGestureFile,
  plainName,
} from '../../models/gestures/gesture.ts';
import { InputError } from '../../models/input-error.ts';
import { PHRASE_PROMPTS } from '../../models/showroom/file-terms.ts';
import { checkPhrases, checkShowroom, parseShowroom, type ShowroomSettings } from '../../models/showroom/settings.ts';
import { Catalogue } from '../catalogue/catalogue.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import type { ShowroomPlan, Stock } from '../web/showroom-messages.ts';

/** Of each layer, when the operator has not chosen. */
const MOST_PRODUCTS = 8;

const stored = (store: Store, key: string): Promise<unknown> => readSetting(store, key, z.unknown());

async function productsIn(store: Store) {
  const catalogue = await Catalogue.openCopy(store);
  const own = [...catalogue.products.values()].map((product) => catalogue.withChart(product));
  return own.length > 0 ? own : bundledProducts();
}

export const readShowroom = async (store: Store): Promise<ShowroomSettings> =>
  parseShowroom(PHRASE_PROMPTS, 'The stored showroom', await stored(store, 'showroom'));

export const readGestures = async (store: Store): Promise<Gesture[]> =>
  parseGestureFile((await stored(store, 'gestures')) ?? gestureFileOf([]), 'The stored gesture library');

/** Changes nothing if any of it is refused. */
export async function writeShowroom(store: Store, value: unknown): Promise<ShowroomSettings> {
  const settings = parseShowroom(PHRASE_PROMPTS, 'The showroom', value ?? null);
  checkPhrases(settings, await readGestures(store));
  if (settings.clothes.length > 0) {
    const known = new Set((await productsIn(store)).map(({ id }) => id.toLowerCase()));
    const unknown = settings.clothes.find((id) => !known.has(id));
    if (unknown !== undefined)
      throw new InputError(`The showroom's clothes name “${unknown}”, which is not in the catalogue.`);
  }
  await checkShowroom(settings);
  await writeSetting(store, 'showroom', settings);
  return settings;
}

/** The library stays within the limits of a file, so that what is exported can always be imported. */
export async function addGestures(store: Store, value: unknown): Promise<object> {
  const gestures = mergeGestures(await readGestures(store), parseGestureFile(value, 'The gesture file'));
  const file = gestureFileOf(gestures);
  if (gestures.length > GESTURE_LIMITS.gestures || Buffer.byteLength(JSON.stringify(file)) > GESTURE_LIMITS.bytes)
    throw new InputError(
      `The library holds at most ${GESTURE_LIMITS.gestures} gestures and ${GESTURE_LIMITS.bytes / 2 ** 20} MB, so nothing was added.`,
    );
  await writeSetting(store, 'gestures', file);
  return file;
}

export async function removeGesture(store: Store, name: string): Promise<object> {
  const before = await readGestures(store);
  const gestures = before.filter((gesture) => gesture.name !== plainName(name));
  if (gestures.length === before.length) throw new InputError(`The shop has no gesture of its own called “${name}”.`);
  const settings = await readShowroom(store);
  try {
    checkPhrases(settings, gestures);
  } catch {
    const prompts = Object.keys(settings.phrases).filter((prompt) =>
      settings.phrases[prompt]?.includes(plainName(name)),
    );
    throw new InputError(
      `“${name}” is part of the phrase for ${prompts.join(', ')}. Change that first, in the console.`,
    );
  }
  const file = gestureFileOf(gestures);
  await writeSetting(store, 'gestures', file);
  return file;
}

export async function readPlan(store: Store): Promise<ShowroomPlan> {
  const { figures, layout, networks, phrases, clothes } = await readShowroom(store);
  const products = await productsIn(store);
  const chosen = products.filter(({ id }) => clothes.includes(id.toLowerCase()));
  const sample = LAYERS.flatMap((layer) => {
    const all = products.filter(({ style }) => STYLES[style].layer === layer);
    return all.filter((_, at) => at % Math.ceil(all.length / MOST_PRODUCTS) === 0);
  });
  // The chosen ones may all have left the catalogue since.
  const stock: Stock = (chosen.length > 0 ? chosen : sample).map(({ style, chart, stretch, colours, mesh }) => ({
    style,
    chart,
    stretch,
    colours,
    mesh,
  }));
  return { figures, layout, networks, phrases, stock, gestures: await readGestures(store) };
}
