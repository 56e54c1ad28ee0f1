// Soles do not go through the floor, and they are usually on it.
import { type Pulls, robustWeight } from '../equations.ts';
import type { PosedSurface } from '../surface.ts';

/** How far shoes hold the heel and the ball of the foot off the floor. */
export interface Soles {
  heelM: number;
  ballM: number;
}

const CONTACT_SIGMA_M = 0.002;
const LIFTED_M = 0.012;

export function pullToFloor({ samplesM, model }: PosedSurface, pulls: Pulls, { heelM, ballM }: Soles): void {
  const missesM = Array.from(
    { length: model.soleCount },
    (_, sole) => (sole % 2 ? ballM : heelM) - samplesM[3 * sole + 1],
  );
  const lowestM = Math.max(...missesM);
  missesM.forEach((missM, sole) => {
    // A foot may be in mid-step, but not both.
    const grip = missM >= 0 ? 1 : Math.max(robustWeight(missM, LIFTED_M), missM === lowestM ? 0.05 : 0);
    pulls.pull(sole, 0, 1, 0, missM, grip / CONTACT_SIGMA_M ** 2);
  });
}
