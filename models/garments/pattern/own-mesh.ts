// A retailer's mesh as a pattern: where its girths are, and what holds it up.
import { pointAt } from '../../math/mesh.ts';
import { threadsWhere, type Weave } from '../cloth/weave.ts';
import { GIRTHS } from '../sizing/chart.ts';
import { type Cut, measurementOf } from '../sizing/cut.ts';
import type { Block } from './block.ts';
import { type Coarse, SPACING_M } from './coarsen.ts';
import type { Pattern, Region } from './pattern.ts';

/** How far a waistband, or the part of a neckline that bears weight, reaches below its highest point. */
const HELD_DEPTH_M = { waist: 0.12, shoulders: 0.06 };

/** The edges that run round the mannequin beside each of its tapes. */
function regionsOf({ restM, threads }: Weave, { mannequin }: Block, cut: Cut): Region[] {
  return GIRTHS.filter((at) => at in cut.easeMm).flatMap((at) => {
    const tapes = (mannequin.readings[measurementOf(at, cut) ?? 'stature'].sections ?? []).map((section) => {
      const outlineM = section.outlineM();
      const [first, second] = [0, Math.floor(outlineM.length / 12)].map((corner) =>
        pointAt(outlineM, corner).sub(section.centreM),
      );
      return { centreM: section.centreM, normal: first.cross(second).normalize(), reachM: section.girthM / 5 + 0.02 };
    });
    const beside = threadsWhere(threads, (first, second) => {
      const [from, to] = [pointAt(restM, first), pointAt(restM, second)];
      return tapes.some(({ centreM, normal, reachM }) => {
        const isNear =
          from.distanceTo(centreM) < reachM && Math.abs(normal.dot(from) - normal.dot(centreM)) < 1.5 * SPACING_M;
        return isNear && Math.abs(normal.dot(to) - normal.dot(from)) < 0.5 * from.distanceTo(to);
      });
    });
    return beside.length > 0 ? [{ at, threads: beside, rings: 0 }] : [];
  });
}

/** `weave` lies on the block's mannequin. Its highest opening is taken for the waistband or the neckline. */
export function ownPattern({ weave, surface, openRim }: Coarse, block: Block, cut: Cut): Pattern {
  const heightOf = (particle: number): number => weave.restM[3 * particle + 1];
  const candidates = openRim.length > 0 ? openRim : Array.from(new Set(weave.triangles));
  const topM = Math.max(...candidates.map(heightOf));
  const held = candidates.filter((particle) => heightOf(particle) > topM - HELD_DEPTH_M[cut.hangsFrom]);
  return { ...weave, held, regions: regionsOf(weave, block, cut), surface, markings: [] };
}
