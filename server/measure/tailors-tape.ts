// Where the shape space cannot match a scan, the fitted surface slides over it, and shows nipples and ribs only roughly.
// A tailor who cannot see them feels for the fullest part of the bust and the narrowest of the waist, and so does this.

import type { Body } from '../../models/body/body.ts';
import { cutSection, type Section } from '../../models/body/section.ts';
import { layTape, type Reading, type Readings } from '../../models/body/tape.ts';
import type { TapeSites } from '../../models/body/tape-sites.ts';
import { UP } from '../../models/math/axes.ts';
import { best } from '../../models/math/mesh.ts';

/** How far the tape may move from its site, as a share of stature. */
const REACH = 0.006;
/** A fit that leaves this much unexplained, as real scans do, gets the whole reach. */
const ROUGH_FIT_M = 0.002;

export function layTailorsTape(body: Body, sites: TapeSites, unexplainedM: number): Readings {
  const { positionsM } = body;
  const readings = layTape(body, sites);
  const reachM = Math.min(1, unexplainedM / ROUGH_FIT_M) * REACH * readings.stature.lengthM;
  const feelFor = (sign: 1 | -1, edges: Uint32Array, { heightM = 0 }: Reading): Section => {
    const cuts = [-1, -0.5, 0, 0.5, 1].map((share) => cutSection(positionsM, edges, UP, heightM + share * reachM));
    return cuts[best(cuts.keys(), (index) => sign * cuts[index].girthM)];
  };
  const waist = feelFor(-1, sites.waistEdges, readings.naturalWaistGirth);
  // The tape takes only the nipples' height, and then still keeps clear of the armpits.
  const fullestM = feelFor(1, sites.chestEdges, readings.chestGirth).centreM.y;
  const nipple = best(sites.chestEdges, (vertex) => -Math.abs(positionsM[3 * vertex + 1] - fullestM));
  const { chestGirth, chestBreadth } = layTape(body, {
    ...sites,
    l: { ...sites.l, nipple },
    r: { ...sites.r, nipple },
  });
  return {
    ...readings,
    chestGirth,
    chestBreadth,
    naturalWaistGirth: { lengthM: waist.girthM, heightM: waist.centreM.y, sections: [waist] },
  };
}
