// The bodies that the bundled garments are graded to. Chests follow the letter codes of EN 13402-3.
import type { Sex } from '../body/measurements.ts';
import type { ByDimension, Dimension, RangeMm, SizeChart } from './sizing/chart.ts';

const LABELS = ['XS', 'S', 'M', 'L', 'XL', '2XL', '3XL', '4XL'];

const between = (...edgesMm: number[]): RangeMm[] => LABELS.map((_, size) => [edgesMm[size], edgesMm[size + 1]]);

/** A length in every size. It grows by `stepMm` a size up to XL and half as fast beyond, where bodies only widen. */
export const graded = (mediumMm: number, stepMm: number): number[] =>
  [-2, -1, 0, 1, 2, 2.5, 3, 3.5].map((steps) => mediumMm + steps * stepMm);

const about = (middlesMm: number[], reachMm: number): RangeMm[] => middlesMm.map((mm) => [mm - reachMm, mm + reachMm]);

const BODIES_MM: Record<'unisex' | 'female', ByDimension<RangeMm[]>> = {
  unisex: {
    chest: between(780, 860, 940, 1020, 1100, 1180, 1290, 1410, 1540),
    waist: between(660, 740, 820, 900, 990, 1090, 1210, 1350, 1500),
    hip: between(840, 900, 960, 1020, 1090, 1170, 1270, 1390, 1520),
    thigh: between(470, 510, 550, 590, 630, 680, 730, 790, 860),
    upperArm: between(230, 260, 290, 320, 350, 380, 415, 455, 500),
    sleeve: about(graded(580, 8), 25),
    inseam: about(graded(775, 6), 35),
    stature: about(graded(1730, 20), 80),
  },
  female: {
    chest: between(740, 820, 900, 980, 1070, 1190, 1310, 1430, 1550),
    waist: between(580, 660, 740, 820, 910, 1030, 1150, 1280, 1410),
    hip: between(820, 900, 980, 1060, 1140, 1250, 1360, 1480, 1600),
    thigh: between(470, 520, 570, 620, 665, 725, 785, 850, 920),
    upperArm: between(210, 240, 270, 300, 335, 380, 425, 470, 520),
    sleeve: about(graded(545, 4), 25),
    inseam: about(graded(735, 2), 35),
    stature: about(graded(1640, 8), 80),
  },
};

/** A chart from XS to 4XL that names the bodies' `dimensions` and their stature, and the garment's own `lengthsMm`. */
export function houseChart(
  sex: Extract<Sex, 'female'> | undefined,
  dimensions: Dimension[],
  lengthsMm: ByDimension<number[]> = {},
): SizeChart {
  const bodies = BODIES_MM[sex ?? 'unisex'];
  const named: Dimension[] = [...dimensions, 'stature'];
  const sizes = LABELS.map((label, size) => ({
    label,
    bodyMm: Object.fromEntries(named.map((dimension) => [dimension, bodies[dimension]?.[size]])),
    garmentMm: Object.fromEntries(Object.entries(lengthsMm).map(([dimension, all]) => [dimension, all[size]])),
  }));
  return sex ? { sex, sizes } : { sizes };
}
