// How each bundled style is shaped and finished, beyond what its chart says. Lengths are metres.
import type { StyleId } from '../styles.ts';

export interface TopDesign {
  kind: 'top';
  /** Of stature, for a chart that gives none. */
  lengthShare: number;
  sleeveShare: number;
  /** How far the neckline stands off the neck at the side, and how far it falls in front. */
  neck: { widenM: number; dropM: number; finish: 'band' | 'collar'; depthM: number };
  /** A long sleeve's cuff, as a share of the forearm's girth. */
  cuff?: { girthShare: number; depthM: number };
  /** Girth gained for each metre below the hips. */
  flare: number;
  details: ('placket' | 'yoke' | 'chest-pocket' | 'hip-pockets' | 'ribs' | 'waist-seam')[];
}

export interface TrousersDesign {
  kind: 'trousers';
  /** Shares of the thigh's girth. */
  kneeShare: number;
  hemShare: number;
  pockets: 'jeans' | 'slanted';
}

export interface SkirtDesign {
  kind: 'skirt';
  lengthShare: number;
  flare: number;
}

export type Design = TopDesign | TrousersDesign | SkirtDesign;

const top = (design: Omit<TopDesign, 'kind' | 'flare' | 'sleeveShare'> & Partial<TopDesign>): TopDesign => ({
  kind: 'top',
  flare: 0,
  sleeveShare: 0.115,
  ...design,
});

export const DESIGNS: Record<StyleId, Design> = {
  't-shirt': top({
    lengthShare: 0.4,
    neck: { widenM: 0.016, dropM: 0.062, finish: 'band', depthM: 0.018 },
    details: [],
  }),
  shirt: top({
    lengthShare: 0.42,
    neck: { widenM: 0.012, dropM: 0.062, finish: 'collar', depthM: 0.062 },
    cuff: { girthShare: 0.86, depthM: 0.06 },
    details: ['placket', 'yoke', 'chest-pocket'],
  }),
  blouse: top({
    lengthShare: 0.385,
    neck: { widenM: 0.016, dropM: 0.085, finish: 'collar', depthM: 0.052 },
    details: ['placket', 'yoke'],
  }),
  jumper: top({
    lengthShare: 0.38,
    neck: { widenM: 0.014, dropM: 0.056, finish: 'band', depthM: 0.028 },
    cuff: { girthShare: 0.78, depthM: 0.06 },
    details: ['ribs'],
  }),
  jacket: top({
    lengthShare: 0.43,
    neck: { widenM: 0.03, dropM: 0.095, finish: 'collar', depthM: 0.078 },
    cuff: { girthShare: 1.1, depthM: 0.045 },
    details: ['placket', 'chest-pocket', 'hip-pockets'],
  }),
  dress: top({
    lengthShare: 0.61,
    sleeveShare: 0.1,
    neck: { widenM: 0.036, dropM: 0.1, finish: 'band', depthM: 0.009 },
    flare: 2,
    details: ['waist-seam'],
  }),
  jeans: { kind: 'trousers', kneeShare: 0.7, hemShare: 0.6, pockets: 'jeans' },
  'slim-jeans': { kind: 'trousers', kneeShare: 0.66, hemShare: 0.5, pockets: 'jeans' },
  trousers: { kind: 'trousers', kneeShare: 0.7, hemShare: 0.56, pockets: 'slanted' },
  skirt: { kind: 'skirt', lengthShare: 0.365, flare: 1.5 },
};
