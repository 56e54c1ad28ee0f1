// Every built-in motion, by name.
import { InputError } from '../input-error.ts';
import { bendOver, reachForward, reachUp, sit, squat, twist } from './fit-checks.ts';
import { RUN, type Sliders, walkOf } from './gait/gait-model.ts';
import { gaitLoop, runway, stairs } from './gait/gaits.ts';
import type { Motion, Subject } from './motion.ts';
import { MOTION_NAMES, type MotionName, SLIDERS } from './names.ts';
import { type Physique, physiqueOf } from './physique.ts';
import { idle, jump } from './standing.ts';

export { MOTION_NAMES, type MotionName } from './names.ts';

const MAKERS: Record<MotionName, (physique: Physique, sliders: Sliders) => Motion> = {
  walk: (physique, sliders) => gaitLoop(physique, walkOf(sliders)),
  runway: (physique, sliders) => runway(physique, walkOf(sliders)),
  idle,
  run: (physique) => gaitLoop(physique, RUN),
  jump,
  stoop: (physique) => gaitLoop(physique, walkOf({ speed: -0.7, stride: -0.7 }), 1),
  stairs,
  squat: (physique) => squat(physique),
  sit: (physique) => sit(physique),
  'reach-up': reachUp,
  'reach-forward': reachForward,
  'bend-over': bendOver,
  twist,
};

/** `sliders` shape the walk and the runway. */
export function motionNamed(subject: Subject, name: MotionName, sliders: Sliders = {}): Motion {
  if (!MOTION_NAMES.includes(name))
    throw new InputError(`There is no motion called "${name}". Give one of: ${MOTION_NAMES.join(', ')}.`);
  const wild = SLIDERS.find((slider) => !(Math.abs(sliders[slider] ?? 0) <= 1));
  if (wild) throw new InputError(`${wild} is ${sliders[wild]}, but must be -1 to 1.`);
  return MAKERS[name](physiqueOf(subject), sliders);
}
