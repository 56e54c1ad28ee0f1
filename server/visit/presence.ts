// Is the shopper still here? Tracking ids change and faces are never seen, so people are told apart by height alone.
import { quantile } from '../../models/math/scalar.ts';

export type Verdict = 'nobody' | 'unsure' | 'shopper' | 'stranger';

interface Sight {
  xM: number;
  zM: number;
  /** Undefined when the head is out of the picture. */
  topM?: number;
}

/** After a longer gap or a longer jump, whoever is in view may be someone else. */
const [LONGEST_GAP_S, LONGEST_JUMP_M] = [0.45, 0.5];
const [SIGHTS_TO_KNOW, SIGHTS_TO_DOUBT] = [5, 15];
const TOLERANCE_M = 0.05;
/** Someone measured barefoot may come back in heels. */
const HEELS_M = 0.06;

export class Presence {
  verdict: Verdict = 'nobody';
  private rangeM?: [least: number, most: number];
  private last?: Sight & { timeS: number };
  private topsM: number[] = [];

  get knowsShopper(): boolean {
    return this.rangeM !== undefined;
  }

  expect(heightM: number, isBarefoot: boolean): void {
    this.rangeM = [heightM - TOLERANCE_M, heightM + TOLERANCE_M + (isBarefoot ? HEELS_M : 0)];
    if (this.verdict !== 'nobody') this.verdict = 'unsure';
  }

  /** Takes whoever has been standing in view to be the shopper. */
  adopt(isBarefoot: boolean): void {
    if (this.topsM.length < SIGHTS_TO_KNOW) return;
    this.expect(quantile(this.topsM.slice(-SIGHTS_TO_KNOW), 0.5), isBarefoot);
    this.verdict = 'shopper';
  }

  /** Until the shopper is known, anyone counts. Once seen, they may squat or reach and stay the shopper. */
  see(sight: Sight | undefined, timeS: number): Verdict {
    const { last, rangeM } = this;
    const isFollowed = last && Math.abs(timeS - last.timeS) <= LONGEST_GAP_S;
    if (!sight) {
      if (!isFollowed) this.verdict = 'nobody';
      return this.verdict;
    }
    if (!isFollowed || Math.hypot(sight.xM - last.xM, sight.zM - last.zM) > LONGEST_JUMP_M) {
      this.topsM = [];
      this.verdict = 'unsure';
    }
    this.last = { ...sight, timeS };
    if (sight.topM !== undefined) this.topsM = [...this.topsM, sight.topM].slice(-SIGHTS_TO_DOUBT);
    const matches = this.topsM.filter((topM) => rangeM && topM >= rangeM[0] && topM <= rangeM[1]).length;
    if (!rangeM || matches >= SIGHTS_TO_KNOW) this.verdict = 'shopper';
    else if (this.verdict === 'unsure' && matches === 0 && this.topsM.length === SIGHTS_TO_DOUBT)
      this.verdict = 'stranger';
    return this.verdict;
  }
}
