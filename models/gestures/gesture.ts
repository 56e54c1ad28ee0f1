// A gesture, and the file that holds a library of them.
import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { checkVersion, validate } from '../validate.ts';
import { BUNDLED_GESTURES } from './bundled.ts';
import { type AnglesDeg, JOINT_NAMES, JOINT_RANGES_DEG } from './joints.ts';

export const GESTURE_LIMITS = { bytes: 4 * 2 ** 20, gestures: 500, keys: 100, durationS: 30, phrase: 40 };
const LONGEST_NAME = 60;
const FORMAT = { format: 'fitkiosk-gestures', version: 1 } as const;
/** Latin and Chinese commas, semicolons and new lines. */
const BETWEEN_NAMES = /[,，、;；\n]/;

export interface Key {
  timeS: number;
  /** An arm that a key leaves out is at ease, as is any joint. */
  left?: Partial<AnglesDeg>;
  right?: Partial<AnglesDeg>;
}

export interface Gesture {
  name: string;
  /** In order of time. */
  keys: Key[];
}

/** Names are the same whatever their case and spacing. */
export const plainName = (name: string): string =>
  name
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toLowerCase();

export const namesIn = (phrase: string): string[] => phrase.split(BETWEEN_NAMES).map(plainName).filter(Boolean);

const anglesSchema = z.strictObject(
  Object.fromEntries(
    JOINT_NAMES.map((name) => {
      const [least, most] = JOINT_RANGES_DEG[name];
      const message = `must be ${least} to ${most} degrees`;
      return [name, z.number(message).min(least, message).max(most, message).optional()];
    }),
  ),
);
const keySchema = z.strictObject({
  timeS: z.number().min(0).max(GESTURE_LIMITS.durationS),
  left: anglesSchema.optional(),
  right: anglesSchema.optional(),
});
const namedSchema = z.looseObject({
  name: z
    .string()
    .max(LONGEST_NAME)
    .transform(plainName)
    // Lower case can be longer, as it is for İ, and what is stored must be read again.
    .pipe(z.string().max(LONGEST_NAME))
    .refine((name) => name !== '' && !BETWEEN_NAMES.test(name), 'must not be empty, or hold a comma or a semicolon'),
});
const keysSchema = z.strictObject({
  name: z.string(),
  keys: z.array(z.unknown()).min(1).max(GESTURE_LIMITS.keys).pipe(z.array(keySchema)),
});
const fileSchema = z.object({ gestures: z.array(z.unknown()).max(GESTURE_LIMITS.gestures) });

export function parseGesture(value: unknown, what = 'The gesture'): Gesture {
  const { name } = validate(namedSchema, value, what);
  const keys = validate(keysSchema, value, `The gesture “${name}”`).keys.sort((a, b) => a.timeS - b.timeS);
  const repeat = keys.find(({ timeS }, at) => at > 0 && timeS - keys[at - 1].timeS < 0.005);
  if (repeat) throw new InputError(`The gesture “${name}” has two keys at ${repeat.timeS} s.`);
  return { name, keys };
}

export function parseGestureFile(value: unknown, what: string): Gesture[] {
  checkVersion(value, FORMAT, what);
  const gestures = validate(fileSchema, value, what).gestures.map((each, at) =>
    parseGesture(each, `Gesture ${at + 1} of ${what}`),
  );
  const twice = gestures.find(({ name }, at) => gestures.findIndex((other) => other.name === name) < at);
  if (twice) throw new InputError(`${what} has two gestures called “${twice.name}”.`);
  return gestures;
}

export const gestureFileOf = (gestures: readonly Gesture[]): object => ({ ...FORMAT, gestures });

/** `added` take the place of any of the same name. */
export const mergeGestures = (gestures: readonly Gesture[], added: readonly Gesture[]): Gesture[] => [
  ...new Map([...gestures, ...added].map((gesture) => [gesture.name, gesture])).values(),
];

/** The gestures that `names` stand for, among the shop's `own` and the bundled ones. */
export function gesturesNamed(names: readonly string[], own: readonly Gesture[], what = 'The phrase'): Gesture[] {
  if (names.length > GESTURE_LIMITS.phrase)
    throw new InputError(`${what} has more than ${GESTURE_LIMITS.phrase} gestures.`);
  return names.map((name) => {
    const isIt = (gesture: Gesture): boolean => gesture.name === name;
    const gesture = own.find(isIt) ?? BUNDLED_GESTURES.find(isIt);
    if (!gesture) throw new InputError(`${what} names the gesture “${name}”, which is not in the library.`);
    return gesture;
  });
}
