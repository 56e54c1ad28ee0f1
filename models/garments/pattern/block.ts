// What a pattern is cut from: a mannequin, and the finished dimensions of the size.
import type { Vector3 } from 'three';
import type { Avatar } from '../../body/avatar.ts';
import type { TapeSites } from '../../body/tape-sites.ts';
import { pointAt } from '../../math/mesh.ts';
import type { ByDimension, Dimension } from '../sizing/chart.ts';
import { type Cut, measurementOf } from '../sizing/cut.ts';
import { between, girthOf, letOut, type Outline, outlineAt, withGirth, wrapping } from './outline.ts';

/** An outline that a tube of cloth must pass through. */
export interface Level {
  heightM: number;
  outline: Outline;
  /** How much more than the mannequin it measures; absent where the cloth has left the body behind. */
  easeM?: number;
}

const ROW_SPACING_M = 0.022;

export const stepsOver = (lengthM: number): number => Math.max(1, Math.round(lengthM / ROW_SPACING_M));

export class Block {
  readonly trunkEdges: Uint32Array;

  constructor(
    readonly mannequin: Avatar,
    readonly sites: TapeSites,
    private readonly cut: Cut,
    private readonly finishedMm: ByDimension<number>,
  ) {
    this.trunkEdges = Uint32Array.from([...sites.chestEdges, ...sites.waistEdges, ...sites.hipEdges]);
  }

  skinAt(vertex: number): Vector3 {
    return pointAt(this.mannequin.body.positionsM, vertex);
  }

  /** The chart's dimension; failing that the mannequin's with the cut's ease; failing that `usualShare` of stature. */
  finishedM(dimension: Dimension, usualShare = 0): number {
    const { readings } = this.mannequin;
    const [finishedMm, easeMm] = [this.finishedMm[dimension], this.cut.easeMm[dimension]];
    const key = measurementOf(dimension, this.cut);
    if (finishedMm !== undefined) return finishedMm / 1000;
    return key && easeMm !== undefined ? readings[key].lengthM + easeMm / 1000 : usualShare * readings.stature.lengthM;
  }

  heightM(dimension: Dimension): number {
    return this.mannequin.readings[measurementOf(dimension, this.cut) ?? 'stature'].heightM ?? 0;
  }

  outlineAt(heightM: number, edges = this.trunkEdges): Outline {
    return outlineAt(this.mannequin.body.positionsM, edges, heightM);
  }

  /** The mannequin's outline at a height, let out to `girthM`. */
  level(heightM: number, girthM: number, edges = this.trunkEdges): Level {
    const skin = this.outlineAt(heightM, edges);
    return { heightM, outline: withGirth(skin, girthM), easeM: girthM - girthOf(skin) };
  }

  /** Rows from the first level down to the last. Between levels the cloth runs straight, unless the body bulges. */
  rowsThrough(levels: Level[], edges = this.trunkEdges): Level[] {
    const rows = levels.slice(1).flatMap((lower, at) => {
      const upper = levels[at];
      const steps = stepsOver(upper.heightM - lower.heightM);
      const easeM = Math.min(upper.easeM ?? Number.NaN, lower.easeM ?? Number.NaN);
      return Array.from({ length: steps }, (_, step) => {
        if (step === 0) return upper;
        const heightM = upper.heightM + ((lower.heightM - upper.heightM) * step) / steps;
        const straight = between(upper.outline, lower.outline, step / steps);
        if (Number.isNaN(easeM)) return { heightM, outline: straight };
        return { heightM, outline: wrapping(straight, letOut(this.outlineAt(heightM, edges), easeM)) };
      });
    });
    return [...rows, levels[levels.length - 1]];
  }
}
