// Drapes every size of a style on one body, and sets what the cloth measures against the chart and the advice.
import { bundledGarment } from '../../models/garments/garment.ts';
import { Outfit } from '../../models/garments/outfit.ts';
import { STYLES } from '../../models/garments/styles.ts';
import { reportOn } from '../../server/garments/try-on-report.ts';

/** Cloth lies 2 mm off the skin, which alone takes up this much girth. */
const LEAST_FREE_EASE_MM = 13;

/** What `tryon` reports of each size that can be worn, smallest first. */
export const sizeRun = (tailor, wearer, style) =>
  STYLES[style].chart.sizes
    .map(({ label }) => bundledGarment(style, label))
    .map((garment) => reportOn(style, garment, wearer, new Outfit(tailor, wearer, [garment]).worn[0]))
    .filter(({ isWearable }) => isWearable)
    .map((report) => ({ ...report, regions: report.regions.filter(({ gapMm }) => gapMm !== undefined) }));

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
        .map(({ at, drapedGirthMm, garmentMm }) => ({
          where: `${garment} ${size} ${at}`,
          errorMm: drapedGirthMm - garmentMm,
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
