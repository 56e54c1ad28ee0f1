// Drapes every size of a style on one body, and sets what the cloth measures against the chart and the advice.
import { bundledGarment } from '../../models/garments/garment.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { girthOf, outlineAt } from '../../models/garments/pattern/outline.ts';
import { STYLES } from '../../models/garments/styles.ts';
import { mean } from '../../models/math/scalar.ts';
import { reportOn } from '../../server/garments/try-on-report.ts';
import { loadBodyModel } from '../../server/load-model.ts';

/** Cloth lies 2 mm off the skin, which alone takes up this much girth. */
const LEAST_FREE_EASE_MM = 13;

/** The wearer's own girth at the height where a ring round the trunk has come to rest. */
function bodyUnderMm({ body }, { pattern, drapeM }, at) {
  if (!['chest', 'waist', 'hip'].includes(at)) return 0;
  const { threads } = pattern.regions.find((region) => region.at === at);
  const { chestEdges, waistEdges, hipEdges } = loadBodyModel().template.sites;
  const heightM = mean(Array.from(threads, (particle) => drapeM[3 * particle + 1]));
  return (
    1000 * girthOf(outlineAt(body.positionsM, Uint32Array.from([...chestEdges, ...waistEdges, ...hipEdges]), heightM))
  );
}

/** What `tryon` reports of each size that can be worn, smallest first. */
export const sizeRun = (tailor, wearer, style) =>
  STYLES[style].chart.sizes.flatMap(({ label }) => {
    const garment = bundledGarment(style, label);
    const [worn] = new Outfit(tailor, wearer, [garment]).worn;
    if (!worn) return [];
    const report = reportOn(style, garment, wearer, worn);
    const regions = report.regions
      .filter(({ gapMm }) => gapMm !== undefined)
      .map((region) => ({ ...region, underMm: bodyUnderMm(wearer, worn, region.at) }));
    return { ...report, regions };
  });

/** For each region and each step up in size, how much the strain rose and the gap shrank. */
export const reversalsOf = (run) =>
  run.slice(1).flatMap(({ garment, size, regions }, below) =>
    regions.flatMap(({ at, strainPercent, gapMm }) => {
      const smaller = run[below].regions.find((region) => region.at === at);
      const where = `${garment} ${size} ${at}`;
      return smaller
        ? { where, strainPercent: strainPercent - smaller.strainPercent || 0, gapMm: smaller.gapMm - gapMm }
        : [];
    }),
  );

/** In sizes that are larger than the body all over, the draped girths less the chart's, unless the advice calls them snug. */
export const girthErrorsOf = (run) =>
  run
    .filter(({ regions }) => regions.every(({ easeMm }) => easeMm >= LEAST_FREE_EASE_MM))
    .flatMap(({ garment, size, regions }) =>
      regions
        .filter(({ feel }) => feel !== 'snug')
        .map(({ at, drapedGirthMm, garmentMm, underMm }) => ({
          where: `${garment} ${size} ${at}`,
          errorMm: drapedGirthMm - garmentMm,
          isStretchedByBody: underMm > garmentMm,
        })),
    );

/** Regions called tight where the cloth is slack, or roomy where it is stretched; or right where it is near its limit. */
export const contradictionsOf = (run) =>
  run.flatMap(({ garment, size, regions }) =>
    regions
      .filter(({ feel, strainPercent, gapMm }) => {
        if (feel === 'tight') return strainPercent < 0.5 && gapMm > 5;
        if (feel === 'right') return strainPercent > 2 + 50 * STYLES[garment].cut.stretch;
        return feel !== 'snug' && strainPercent > 2;
      })
      .map(({ at, feel, strainPercent, gapMm }) => `${garment} ${size} ${at}: ${feel}, ${strainPercent}%, ${gapMm} mm`),
  );
