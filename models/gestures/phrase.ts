// Gestures played as one movement: a single curve runs through all their keys, so the arms never drop in between.
import { smoothstep } from '../math/scalar.ts';
import { Curve } from '../motion/keyframes.ts';
import type { Gesture, Key } from './gesture.ts';
import type { Arms } from './gesturer.ts';
import { AT_EASE, anglesFrom, JOINT_NAMES } from './joints.ts';

/** To raise the arms, to pass from one gesture to the next, and to lower them. */
export const TRANSITION_S = 0.6;
const STRIDE = JOINT_NAMES.length + 1;

const valuesOf = ({ left, right }: Omit<Key, 'timeS'>): number[] =>
  [left, right].flatMap((angles) => [angles ? 1 : 0, ...JOINT_NAMES.map((name) => angles?.[name] ?? AT_EASE[name])]);

export class Phrase {
  readonly durationS: number;
  private readonly curve: Curve;

  /** The last key is held for `holdS`. */
  constructor(gestures: readonly Gesture[], holdS = 0) {
    const keys: Key[] = [{ timeS: 0 }];
    for (const gesture of gestures) {
      const startS = keys[keys.length - 1].timeS + TRANSITION_S - gesture.keys[0].timeS;
      for (const key of gesture.keys) keys.push({ ...key, timeS: startS + key.timeS });
    }
    const last = keys[keys.length - 1];
    if (holdS > 0) keys.push({ ...last, timeS: last.timeS + holdS });
    this.durationS = last.timeS + holdS + TRANSITION_S;
    keys.push({ timeS: this.durationS });
    // The ends are doubled, so that the arms start and stop gently.
    this.curve = new Curve(
      [-1, ...keys.map(({ timeS }) => timeS), this.durationS + 1],
      [{}, ...keys, {}].map(valuesOf),
    );
  }

  armsAt(timeS: number): Arms {
    const values = this.curve.at(timeS);
    return [0, STRIDE].map((first) => ({
      weight: smoothstep(0, 0.5, values[first]),
      angles: anglesFrom((_, index) => values[first + 1 + index]),
    }));
  }
}
