// Who is in the showroom: imaginary adults from the population model, each in sizes that the advice says fit.
import { type Avatar, makeAvatar } from '../body/avatar.ts';
import type { BodyModel } from '../body/body-model.ts';
import { randomPerson } from '../body/random-person.ts';
import type { Garment, OwnMesh } from '../garments/garment.ts';
import { advise } from '../garments/sizing/advice.ts';
import { cutOf, type Product } from '../garments/sizing/product.ts';
import { type Layer, STYLES } from '../garments/styles.ts';
import { type Appearance, SKIN_TONES } from '../looks/appearance.ts';
import { type Random, seededRandom } from '../math/random.ts';
import { BODY_RADIUS_M } from './layout.ts';

export type Wearable = Pick<Product, 'style' | 'chart' | 'stretch' | 'colours'> & { mesh?: OwnMesh };

export interface Role {
  avatar: Avatar;
  garments: (Garment & { hex: string })[];
  appearance: Appearance;
}

const SEED = 12;
const AUDITIONS = 10;
/** The arms need this much of a figure's circle. */
const WIDEST_TRUNK_MM = 2000 * BODY_RADIUS_M - 120;
const HAIRSTYLES = {
  female: ['long', 'afro', 'bob', 'ponytail', 'bob', 'long', 'ponytail'],
  male: ['short', 'cropped', 'short', 'cropped', 'afro'],
} as const;

function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, rank: random.next() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** Whatever fits, of the layers that `turn` calls for. `gaps` counts the layers for which nothing did. */
function outfitFor({ measurements }: Avatar, clothes: Wearable[], turn: number, random: Random) {
  const onLayer = (layer: Layer): Wearable[] => clothes.filter(({ style }) => STYLES[style].layer === layer);
  const hasSeparates = onLayer('top').length + onLayer('bottom').length > 0;
  const layers: Layer[] =
    onLayer('whole').length > 0 && (turn % 3 === 0 || !hasSeparates) ? ['whole'] : ['bottom', 'top'];
  if ((turn % 3 === 1 && random.next() < 0.7) || onLayer('outer').length === clothes.length) layers.push('outer');
  const wanted = layers.filter((layer) => onLayer(layer).length > 0);
  const garments = wanted.flatMap((layer) => {
    for (const wearable of shuffled(onLayer(layer), random)) {
      const { style, chart, colours, mesh } = wearable;
      const cut = cutOf(wearable);
      const size = advise(chart, cut, measurements, 'regular').recommended;
      if (size) return [{ style, chart, cut, size, mesh, hex: shuffled(colours, random)[0].hex }];
    }
    return [];
  });
  return { garments, gaps: wanted.length - garments.length };
}

/** The `index`th figure: always the same for the same clothes. Women and men alternate if there are clothes for both. */
export function castRole(model: BodyModel, clothes: Wearable[], index: number): Role {
  const random = seededRandom(SEED + 1000 * index);
  const cutFor = (sex: string): Wearable[] => clothes.filter(({ chart }) => (chart.sex ?? sex) === sex);
  const [first, second] = index % 2 === 0 ? (['female', 'male'] as const) : (['male', 'female'] as const);
  const sex = cutFor(first).length > 0 || cutFor(second).length === 0 ? first : second;
  const turn = Math.floor(index / 2);
  let best: (Pick<Role, 'avatar' | 'garments'> & { gaps: number }) | undefined;
  for (let draw = 0, auditions = 0; !best || (best.gaps > 0 && auditions < AUDITIONS); draw++) {
    const person = randomPerson(model.population, SEED + index, draw);
    const { shoulderBreadth, hipBreadth } = person.known;
    if (person.sex !== sex || Math.max(shoulderBreadth?.valueMm ?? 0, hipBreadth?.valueMm ?? 0) > WIDEST_TRUNK_MM)
      continue;
    auditions++;
    const avatar = makeAvatar(model, person);
    const outfit = outfitFor(avatar, cutFor(sex), turn, random);
    if (!best || outfit.gaps < best.gaps) best = { avatar, ...outfit };
  }
  const tone = (1 + 3 * index + Math.floor(index / SKIN_TONES.length)) % SKIN_TONES.length;
  const colours =
    tone < 3
      ? (['auburn', 'blond', 'brown', 'grey'] as const)
      : (['black', 'black', 'brown', 'black', 'grey'] as const);
  const appearance: Appearance = {
    skinTone: SKIN_TONES[tone],
    hairstyle: HAIRSTYLES[sex][turn % HAIRSTYLES[sex].length],
    hairColour: colours[index % colours.length],
  };
  return { avatar: best.avatar, garments: best.garments, appearance };
}
