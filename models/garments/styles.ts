// The bundled garments. This file is data alone, so that advice and the catalogue can import it cheaply.
import { graded, houseChart } from './house-charts.ts';
import type { ByDimension, Dimension, SizeChart } from './sizing/chart.ts';
import type { Cut } from './sizing/cut.ts';
import type { Colour } from './sizing/product.ts';

/** From the skin outward. An outfit has one of each at most, and `whole` takes the place of `bottom` and `top`. */
export const LAYERS = ['bottom', 'whole', 'top', 'outer'] as const;
export type Layer = (typeof LAYERS)[number];

export interface Fabric {
  weave: 'jersey' | 'poplin' | 'knit' | 'denim' | 'twill' | 'crepe';
  weightGPerM2: number;
  /** Peirce's bending length: about half of how far a strip reaches over a table's edge before it droops. */
  bendingLengthMm: number;
}

export interface Style {
  name: string;
  layer: Layer;
  /** Its ease, and its fabric's stretch. */
  cut: Cut;
  fabric: Fabric;
  chart: SizeChart;
  colours: Colour[];
}

const colours = (hexByName: Record<string, string>): Colour[] =>
  Object.entries(hexByName).map(([name, hex]) => ({ name, hex }));

/** The cut, and a chart that names each dimension of its ease. */
function sized(
  sex: 'female' | undefined,
  hangsFrom: Cut['hangsFrom'],
  stretch: number,
  easeMm: ByDimension<number>,
  lengthsMm?: ByDimension<number[]>,
): Pick<Style, 'cut' | 'chart'> {
  return {
    cut: { hangsFrom, waistAt: sex ? 'naturalWaistGirth' : 'waistGirth', easeMm, stretch },
    chart: houseChart(sex, Object.keys(easeMm) as Dimension[], lengthsMm),
  };
}

const BUNDLED = {
  't-shirt': {
    name: 'Crew-neck T-shirt',
    layer: 'top',
    ...sized(
      undefined,
      'shoulders',
      0.25,
      { chest: 80, waist: 170, hip: 70, upperArm: 60 },
      { length: graded(690, 20), sleeve: graded(205, 10) },
    ),
    fabric: { weave: 'jersey', weightGPerM2: 180, bendingLengthMm: 14 },
    colours: colours({ Sage: '#8fa58c', White: '#f1efe9', Navy: '#27334f', Rust: '#b4573a', Black: '#242427' }),
  },
  shirt: {
    name: 'Oxford shirt',
    layer: 'top',
    ...sized(
      undefined,
      'shoulders',
      0.03,
      { chest: 120, waist: 190, hip: 100, upperArm: 90, sleeve: 20 },
      { length: graded(730, 18) },
    ),
    fabric: { weave: 'poplin', weightGPerM2: 140, bendingLengthMm: 20 },
    colours: colours({ Sky: '#a9c4e2', White: '#f3f2ee', Pink: '#e6bfc0', Olive: '#6f7550' }),
  },
  blouse: {
    name: 'Short-sleeved blouse',
    layer: 'top',
    ...sized(
      'female',
      'shoulders',
      0.04,
      { chest: 100, waist: 200, hip: 70, upperArm: 80 },
      { length: graded(630, 16), sleeve: graded(190, 8) },
    ),
    fabric: { weave: 'crepe', weightGPerM2: 110, bendingLengthMm: 13 },
    colours: colours({ Ivory: '#f0e9da', Blush: '#dfb0a8', Teal: '#2f6f73', Black: '#242427' }),
  },
  jumper: {
    name: 'Lambswool jumper',
    layer: 'top',
    ...sized(
      undefined,
      'shoulders',
      0.3,
      { chest: 110, waist: 190, hip: 30, upperArm: 80, sleeve: 20 },
      { length: graded(660, 18) },
    ),
    fabric: { weave: 'knit', weightGPerM2: 340, bendingLengthMm: 22 },
    colours: colours({ Mustard: '#c8973a', Oatmeal: '#d3c5ae', Forest: '#33523f', Burgundy: '#6e2635' }),
  },
  jacket: {
    name: 'Chore jacket',
    layer: 'outer',
    ...sized(
      undefined,
      'shoulders',
      0.02,
      { chest: 190, waist: 290, hip: 180, upperArm: 140, sleeve: 30 },
      { length: graded(740, 18) },
    ),
    fabric: { weave: 'twill', weightGPerM2: 380, bendingLengthMm: 34 },
    colours: colours({ Tan: '#a87c4c', Blue: '#2f4a7d', Olive: '#5b6140', Charcoal: '#3a3b3f' }),
  },
  jeans: {
    name: 'Straight jeans',
    layer: 'bottom',
    ...sized(undefined, 'waist', 0.08, { waist: 10, hip: 50, thigh: 55, inseam: -70 }),
    fabric: { weave: 'denim', weightGPerM2: 420, bendingLengthMm: 30 },
    colours: colours({ Indigo: '#34496e', Stonewash: '#7792b3', Black: '#2a2b30' }),
  },
  'slim-jeans': {
    name: 'High-rise slim jeans',
    layer: 'bottom',
    ...sized('female', 'waist', 0.2, { waist: 10, hip: 15, thigh: 20, inseam: -85 }),
    fabric: { weave: 'denim', weightGPerM2: 340, bendingLengthMm: 24 },
    colours: colours({ 'Mid blue': '#4d6a94', Indigo: '#2c3c5c', Ecru: '#e3dac6' }),
  },
  trousers: {
    name: 'Chino trousers',
    layer: 'bottom',
    ...sized(undefined, 'waist', 0.05, { waist: 15, hip: 80, thigh: 85, inseam: -70 }),
    fabric: { weave: 'twill', weightGPerM2: 260, bendingLengthMm: 24 },
    colours: colours({ Stone: '#c2b091', Navy: '#2a3349', Olive: '#666a48', Grey: '#77787b' }),
  },
  skirt: {
    name: 'A-line skirt',
    layer: 'bottom',
    ...sized('female', 'waist', 0.06, { waist: 15, hip: 70 }, { length: graded(600, 10) }),
    fabric: { weave: 'twill', weightGPerM2: 220, bendingLengthMm: 20 },
    colours: colours({ Terracotta: '#b2603f', Black: '#242427', Camel: '#bf9a68', Forest: '#33523f' }),
  },
  dress: {
    name: 'Fit-and-flare dress',
    layer: 'whole',
    ...sized(
      'female',
      'shoulders',
      0.15,
      { chest: 50, waist: 50, hip: 200, upperArm: 55 },
      { length: graded(1000, 14), sleeve: graded(150, 6) },
    ),
    fabric: { weave: 'crepe', weightGPerM2: 190, bendingLengthMm: 15 },
    colours: colours({ Emerald: '#1f6b58', Red: '#b02a35', Navy: '#27334f', Lilac: '#b3a0c9' }),
  },
} satisfies Record<string, Style>;

export type StyleId = keyof typeof BUNDLED;
export const STYLES: Record<StyleId, Style> = BUNDLED;
export const STYLE_IDS = Object.keys(STYLES) as StyleId[];

export const isStyleId = (id: string): id is StyleId => Object.hasOwn(STYLES, id);

/** Whether two garments can be worn at once. */
export const goTogether = (a: Layer, b: Layer): boolean =>
  a !== b && (![a, b].includes('whole') || [a, b].includes('outer'));
