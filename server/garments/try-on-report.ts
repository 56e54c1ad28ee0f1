// What `tryon` says: the advice's own words, beside what the simulated cloth measures.
import { toTenths } from '../../models/body/measurements.ts';
import { regionsOf } from '../../models/garments/fit-map.ts';
import { fitOn, type Garment, sizeOf } from '../../models/garments/garment.ts';
import type { Wearer, Worn } from '../../models/garments/outfit.ts';
import type { Dimension } from '../../models/garments/sizing/chart.ts';
import { finishedMm, type Obstacle } from '../../models/garments/sizing/cut.ts';
import { describeFit } from '../../models/garments/sizing/describe-fit.ts';
import type { Feel } from '../../models/garments/sizing/fit.ts';

interface RegionReport {
  at: Dimension;
  feel?: Feel;
  /** The unstretched garment, and that less the body. */
  garmentMm?: number;
  easeMm?: number;
  /** From the drape, for girths. */
  strainPercent?: number;
  gapMm?: number;
  drapedGirthMm?: number;
}

export interface TryOnReport {
  garment: string;
  size: string;
  isWearable: boolean;
  obstacle: Obstacle | null;
  words: string;
  regions: RegionReport[];
}

export function reportOn(id: string, garment: Garment, wearer: Wearer, worn?: Worn): TryOnReport {
  const [size, fit] = [sizeOf(garment), fitOn(wearer, garment)];
  const finished = finishedMm(size, garment.cut);
  const draped = worn ? regionsOf(worn, wearer) : [];
  const dimensions = new Set([...fit.regions, ...draped].map(({ at }) => at));
  const regions = [...dimensions].map((at): RegionReport => {
    const [judged, cloth] = [fit.regions.find((each) => each.at === at), draped.find((each) => each.at === at)];
    return {
      at,
      feel: judged?.feel,
      garmentMm: finished[at] && Math.round(finished[at]),
      easeMm: judged?.easeMm,
      strainPercent: cloth?.strain && toTenths(100 * cloth.strain),
      gapMm: cloth && toTenths(cloth.gapMm),
      drapedGirthMm: cloth?.girthMm && Math.round(cloth.girthMm),
    };
  });
  return {
    garment: id,
    size: size.label,
    isWearable: !fit.obstacle,
    obstacle: fit.obstacle ?? null,
    words: describeFit(fit),
    regions,
  };
}

export function tableOfTryOn({ garment, size, words, regions }: TryOnReport): string {
  const row = (name: string, ...cells: (string | number | undefined)[]): string =>
    name.padEnd(10) + cells.map((cell) => String(cell ?? '').padStart(10)).join('');
  return [
    `${garment}, size ${size}: ${words}`,
    '',
    row('', 'feel', 'ease mm', 'strain %', 'gap mm'),
    ...regions.map(({ at, feel, easeMm, strainPercent, gapMm }) =>
      row(at, feel, easeMm, strainPercent?.toFixed(1), gapMm?.toFixed(0)).trimEnd(),
    ),
  ].join('\n');
}
