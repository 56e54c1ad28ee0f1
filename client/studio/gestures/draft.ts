// The gesture that is being edited, the moment and the arm that the sliders work on, and the way back.
import { constrain } from '../../../models/gestures/constraints.ts';
import { GESTURE_LIMITS, type Gesture, type Key } from '../../../models/gestures/gesture.ts';
import type { Arms } from '../../../models/gestures/gesturer.ts';
import { type AnglesDeg, anglesFrom } from '../../../models/gestures/joints.ts';
import { Phrase, TRANSITION_S } from '../../../models/gestures/phrase.ts';
import { InputError } from '../../../models/input-error.ts';
import { clamp } from '../../../models/math/scalar.ts';

export const ARM_NAMES = ['left', 'right'] as const;
export type ArmName = (typeof ARM_NAMES)[number];

const MOST_UNDOS = 100;
const hundredths = (timeS: number): number => Math.round(100 * clamp(timeS, 0, GESTURE_LIMITS.durationS)) / 100;

export const blankGesture = (): Gesture => ({ name: '', keys: [{ timeS: 0 }] });

export class Draft {
  gesture = blankGesture();
  timeS = 0;
  arm: ArmName = 'right';
  private readonly undos: { gesture: Gesture; timeS: number }[] = [];
  /** A run of changes with one cause, such as a drag, is undone as one. */
  private cause?: string;

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get key(): Key | undefined {
    return this.gesture.keys.find(({ timeS }) => timeS === this.timeS);
  }

  get endS(): number {
    return this.gesture.keys[this.gesture.keys.length - 1].timeS;
  }

  /** Before the first key and after the last, the arms are as those have them. */
  get arms(): Arms {
    const startS = this.gesture.keys[0].timeS;
    return new Phrase([this.gesture]).armsAt(TRANSITION_S + clamp(this.timeS, startS, this.endS) - startS);
  }

  anglesOf(arm: ArmName): AnglesDeg {
    return constrain(this.arms[ARM_NAMES.indexOf(arm)].angles);
  }

  open(gesture: Gesture): void {
    this.change(gesture);
    this.timeS = gesture.keys[0].timeS;
    if (!gesture.keys[0][this.arm]) this.arm = gesture.keys[0].left ? 'left' : 'right';
  }

  rename(name: string): void {
    this.change({ ...this.gesture, name }, 'name');
  }

  /** A moment close to a key is that key's. */
  seek(timeS: number): void {
    this.timeS = this.gesture.keys.find((key) => Math.abs(key.timeS - timeS) < 0.025)?.timeS ?? hundredths(timeS);
    this.endRun();
  }

  /** Where there is no key, this makes one. `undefined` leaves the arm out of the key. */
  pose(arm: ArmName, changes?: Partial<AnglesDeg>, cause?: string): void {
    const angles = changes && constrain({ ...this.anglesOf(arm), ...changes });
    this.putKey({ ...this.keyNow(), [arm]: angles && anglesFrom((name) => Math.round(10 * angles[name]) / 10) }, cause);
  }

  /** At this moment or, if it has a key already, half a second after the last. */
  addKey(): void {
    if (this.key) this.seek(this.endS + 0.5);
    this.putKey(this.keyNow());
  }

  moveKey(toS: number): void {
    const { key } = this;
    const timeS = hundredths(toS);
    if (!key || Number.isNaN(timeS) || timeS === key.timeS) return;
    if (this.gesture.keys.some((other) => other.timeS === timeS))
      throw new InputError(`There is a key at ${timeS} s already.`);
    this.putKey({ ...key, timeS });
  }

  removeKey(): void {
    const keys = this.gesture.keys.filter((key) => key !== this.key);
    this.change({ ...this.gesture, keys });
    this.timeS = (keys.findLast(({ timeS }) => timeS < this.timeS) ?? keys[0]).timeS;
  }

  endRun(): void {
    this.cause = undefined;
  }

  undo(): void {
    Object.assign(this, this.undos.pop());
    this.endRun();
  }

  private keyNow(): Key {
    const [left, right] = this.arms.map(({ angles, weight }) =>
      weight > 0 ? anglesFrom((name) => Math.round(angles[name] ?? 0)) : undefined,
    );
    return this.key ?? { timeS: this.timeS, left, right };
  }

  private putKey(key: Key, cause?: string): void {
    const keys = [...this.gesture.keys.filter((other) => other !== this.key), key].sort((a, b) => a.timeS - b.timeS);
    if (keys.length > GESTURE_LIMITS.keys) throw new InputError(`A gesture has at most ${GESTURE_LIMITS.keys} keys.`);
    this.change({ ...this.gesture, keys }, cause);
    this.timeS = key.timeS;
  }

  private change(gesture: Gesture, cause?: string): void {
    if (!cause || cause !== this.cause) this.undos.push({ gesture: this.gesture, timeS: this.timeS });
    if (this.undos.length > MOST_UNDOS) this.undos.shift();
    [this.gesture, this.cause] = [gesture, cause];
  }
}
