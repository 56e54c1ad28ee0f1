// Advice from a chart alone, when nobody has said what the garment is.
import type { Measurements } from '../../body/measurements.ts';
import { dimensionsOf, type SizeChart } from './chart.ts';
import type { Cut } from './cut.ts';

/** A woven cloth with a little give. */
const STRETCH = 0.06;
const EASE_MM = {
  shoulders: {
    neck: 15,
    chest: 80,
    underbust: 20,
    waist: 80,
    hip: 70,
    upperArm: 70,
    head: 0,
    shoulder: 50,
    sleeve: 20,
    foot: 10,
  },
  waist: { waist: 15, hip: 60, thigh: 70 },
};

export function plainCut({ sex, sizes }: SizeChart, measurements: Measurements): Cut {
  const named = new Set(sizes.flatMap(dimensionsOf));
  const hangsFrom = !named.has('chest') && (named.has('waist') || named.has('hip')) ? 'waist' : 'shoulders';
  // Women's charts mean the natural waist. But someone who measured only one waist means that one.
  const waists: Cut['waistAt'][] =
    sex === 'female' ? ['naturalWaistGirth', 'waistGirth'] : ['waistGirth', 'naturalWaistGirth'];
  const waistAt = waists.find((key) => measurements[key].source !== 'inferred') ?? waists[0];
  const easeMm = { ...EASE_MM[hangsFrom], thigh: EASE_MM.waist.thigh, inseam: -30 };
  return { hangsFrom, waistAt, easeMm, stretch: STRETCH };
}
