// The keyframes of one turn: the best frame from each direction. Memory does not grow with the recording.
import { wrapAngle } from '../../models/math/scalar.ts';
import { HEADING } from './fit/articulation.ts';
import type { Keyframe } from './fit/bundle.ts';

const SECTOR_COUNT = 30;
const SECTOR_RAD = (2 * Math.PI) / SECTOR_COUNT;
/** A quick turn may skip this many sectors in a row and still be whole. */
const LARGEST_GAP = 2;
const FRONT_FRAME_COUNT = 12;
const FRONT_WITHIN_RAD = 0.6;

const sectorOf = (headingRad: number): number =>
  (Math.round(wrapAngle(headingRad) / SECTOR_RAD) + SECTOR_COUNT) % SECTOR_COUNT;

export class Turn {
  private readonly kept = new Map<number, { keyframe: Keyframe; merit: number }>();

  constructor(private readonly isFrontOnly: boolean) {}

  get keyframes(): Keyframe[] {
    return [...this.kept.values()].map(({ keyframe }) => keyframe);
  }

  /** For each sector, anticlockwise from facing the sensor as seen from above, whether it has been seen. */
  get sectors(): boolean[] {
    const seen = new Set(this.keyframes.map(({ pose }) => sectorOf(pose[HEADING])));
    return Array.from({ length: SECTOR_COUNT }, (_, sector) => seen.has(sector));
  }

  /** From 0 to 1. */
  get progress(): number {
    if (this.isFrontOnly) return this.kept.size / FRONT_FRAME_COUNT;
    const { sectors } = this;
    const isBridged = (sector: number): boolean =>
      sectors.some(
        (seen, other) =>
          seen && Math.abs(wrapAngle((sector - other) * SECTOR_RAD)) < (LARGEST_GAP / 2 + 0.1) * SECTOR_RAD,
      );
    return sectors.filter((_, sector) => isBridged(sector)).length / SECTOR_COUNT;
  }

  /** Keeps the frame if its direction is new, or if it has more `merit` than the one kept. Returns true if it is new. */
  offer(keyframe: Keyframe, merit: number): boolean {
    const headingRad = keyframe.pose[HEADING];
    if (this.isFrontOnly && Math.abs(wrapAngle(headingRad)) > FRONT_WITHIN_RAD) return false;
    const slot = this.isFrontOnly ? Math.min(this.kept.size, FRONT_FRAME_COUNT - 1) : sectorOf(headingRad);
    const rival = this.kept.get(slot);
    if (!rival || merit > rival.merit) this.kept.set(slot, { keyframe, merit });
    return !rival;
  }
}
