// What the virtual shopper does: walks in, faces the sensor, turns once with arms out, and leaves.
import type { Random } from '../../../models/math/random.ts';
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep } from '../../../models/math/scalar.ts';
import type { Path } from '../../../models/motion/motion.ts';
import type { StepStyle } from './stepping.ts';

export interface Script {
  path: Path;
  styleAt(timeS: number): StepStyle;
  turnStartS: number;
  turnEndS: number;
  durationS: number;
}

export interface Direction {
  /** From the sensor to where the shopper stands. */
  distanceM: number;
  /** Positive is to the shopper's left. */
  turnDeg: number;
  turnS: number;
  /** They first turn this far the other way, and come back. */
  falseStartDeg?: number;
  armSpreadDeg: number;
}

const WALK_S = 3;
const PAUSE_S = 1.2;
const WINGS_M = 2.4;
const ARMS_HANGING_DEG = 14;

export function writeScript(
  { distanceM, turnDeg, turnS, armSpreadDeg, falseStartDeg = 0 }: Direction,
  random: Random,
): Script {
  const turnStartS = WALK_S + PAUSE_S;
  const turnEndS = turnStartS + turnS;
  const leaveS = turnEndS + PAUSE_S / 2;
  const [offCentreM, wobble, cycleS, stance] = [
    random.between(-0.15, 0.15),
    random.between(0, 6),
    random.between(1.05, 1.3),
    random.between(0.95, 1.25),
  ];
  return {
    turnStartS,
    turnEndS,
    durationS: leaveS + WALK_S,
    path: (timeS) => {
      const turned = clamp((timeS - turnStartS) / turnS, 0, 1);
      // Nobody turns evenly, or quite on the spot.
      const unevenly = turned + 0.02 * Math.sin(Math.PI * turned) * Math.sin(9 * turned + wobble);
      const backtrack = falseStartDeg / 360;
      const round = Math.abs(unevenly * (1 + 2 * backtrack) - backtrack) - backtrack;
      const driftM = 0.05 * Math.sin(Math.PI * turned);
      const sideways = smoothstep(WALK_S, WALK_S - 1.2, timeS) + smoothstep(leaveS, leaveS + 1, timeS);
      return {
        xM:
          offCentreM +
          WINGS_M *
            (smoothstep(-0.8, WALK_S - 0.5, timeS) - 1 + smoothstep(leaveS + 0.3, leaveS + WALK_S + 0.8, timeS)) +
          driftM * Math.sin(5 * turned + wobble),
        zM: -distanceM + driftM * Math.cos(4 * turned + wobble),
        headingRad: (Math.PI / 2) * sideways + round * turnDeg * RADIANS_PER_DEGREE,
      };
    },
    styleAt: (timeS) => {
      const posing = smoothstep(WALK_S - 0.8, WALK_S + 0.2, timeS) * smoothstep(leaveS + 0.6, leaveS - 0.2, timeS);
      return {
        cycleS,
        stance,
        armSpreadRad:
          lerp(ARMS_HANGING_DEG, armSpreadDeg + 2 * Math.sin(0.8 * timeS + wobble), posing) * RADIANS_PER_DEGREE,
      };
    },
  };
}
