// A fit in plain words. They speak of the garment, never of the body.
import type { Advice } from './advice.ts';
import type { Dimension } from './chart.ts';
import type { Obstacle } from './cut.ts';
import type { Feel, Fit, RegionFit } from './fit.ts';

export interface FitWords {
  places: Record<Dimension, string>;
  /** Several places that feel alike, as one. */
  together(places: string[]): string;
  region(feel: Feel, place: string, amount: string): string;
  obstacle(kind: Obstacle['kind'], place: string): string;
  allRight: string;
  separator: string;
}

export const ENGLISH_FIT: FitWords = {
  places: {
    neck: 'at the neck',
    chest: 'at the chest',
    underbust: 'under the bust',
    waist: 'at the waist',
    hip: 'at the hips',
    thigh: 'at the thigh',
    upperArm: 'round the arm',
    head: 'round the head',
    shoulder: 'across the shoulders',
    sleeve: 'in the sleeve',
    inseam: 'in the leg',
    length: 'at the hem',
    stature: 'for your height',
    foot: 'in the foot',
  },
  together: (places) =>
    places
      .map((place, at) => (places[at - 1]?.startsWith('at the ') ? place.replace('at the ', '') : place))
      .join(', ')
      .replace(/, ([^,]+)$/, ' and $1'),
  region: (feel, place, amount) => `${feel === 'short' || feel === 'long' ? `${amount} ` : ''}${feel} ${place}`,
  obstacle: (kind, place) => (kind === 'too-small' ? `will not go on ${place}` : 'would not stay up'),
  allRight: 'fits as designed',
  separator: ', ',
};

export const CHINESE_FIT: FitWords = {
  places: {
    neck: '领口',
    chest: '胸部',
    underbust: '下胸围',
    waist: '腰部',
    hip: '臀部',
    thigh: '大腿',
    upperArm: '袖围',
    head: '头围',
    shoulder: '肩部',
    sleeve: '袖子',
    inseam: '裤腿',
    length: '下摆',
    stature: '适合身高',
    foot: '鞋长',
  },
  together: (places) => places.join('、'),
  region: (feel, place, amount) =>
    place +
    {
      tight: '紧绷',
      snug: '略紧',
      right: '合身',
      roomy: '略宽松',
      loose: '过于宽松',
      short: `短 ${amount}`,
      long: `长 ${amount}`,
    }[feel],
  obstacle: (kind, place) => (kind === 'too-small' ? `${place}太小，穿不上` : '腰围太大，会往下掉'),
  allRight: '各处都合身',
  separator: '，',
};

const inCentimetres = (lengthMm: number): string => `${Math.round(lengthMm / 10)} cm`;

const describeRegion = ({ at, feel, offMm }: RegionFit, words = ENGLISH_FIT, format = inCentimetres): string =>
  words.region(feel, words.places[at], format(Math.abs(offMm)));

/** Such as "snug at the hips, 2 cm long in the leg". */
export function describeFit({ obstacle, regions }: Fit, words = ENGLISH_FIT, format = inCentimetres): string {
  if (obstacle) return words.obstacle(obstacle.kind, words.places[obstacle.at]);
  const remarks = regions.flatMap((region) => {
    const { feel } = region;
    if (feel === 'short' || feel === 'long') return describeRegion(region, words, format);
    const alike = regions.filter((other) => other.feel === feel);
    if (feel === 'right' || alike[0] !== region) return [];
    return words.region(feel, words.together(alike.map(({ at }) => words.places[at])), '');
  });
  return remarks.join(words.separator) || words.allRight;
}

/** Why a size is advised, or why none is. */
export function describeAdvice({ recommended, confidence, runnerUp, nearest, sizes }: Advice): string {
  const fitOf = (label: string): string => describeFit(sizes.find(({ size }) => size === label) ?? sizes[0]);
  if (recommended === null) return `None of these sizes fits. The nearest is ${nearest}: ${fitOf(nearest)}.`;
  const next = runnerUp === null ? '' : ` Next best is ${runnerUp}: ${fitOf(runnerUp)}.`;
  return `Take ${recommended} (${percentSure(confidence)}% sure): ${fitOf(recommended)}.${next}`;
}

/** In fives, and never certain: the garment itself has not been measured. */
export const percentSure = (confidence: number): number => Math.min(95, 5 * Math.round(20 * confidence));
