// The motions that the walker makes.
import { clamp } from '../../math/scalar.ts';
import { type Motion, ORIGIN, type Subject } from '../motion.ts';
import { physiqueOf } from '../physique.ts';
import { carry } from '../posture.ts';
import { record, SAMPLES_PER_S } from '../recorded.ts';
import { type Gait, speedOf, walkOf } from './gait-model.ts';
import { type RouteLeg, routeOf } from './route.ts';
import { Walker, type WalkStyle } from './walker.ts';

const WARM_UP_CYCLES = 4;
const RUNWAY_LEGS = 4.5;
const STAIR_COUNT = 6;

/** Starts a walker along +Z, and leads it until its left heel strikes in a steady stride. */
function warmedUp(subject: Subject, style: WalkStyle & { gait: Gait }) {
  const { legM } = physiqueOf(subject);
  const speedMPerS = speedOf(style.gait, legM);
  const cycleS = (style.gait.stride * legM) / speedMPerS;
  const walker = new Walker(subject, ORIGIN, style);
  let zM = 0;
  const advance = (elapsedS: number) => {
    zM += speedMPerS * elapsedS;
    return walker.advance(elapsedS, { ...ORIGIN, zM });
  };
  while (walker.phase < WARM_UP_CYCLES)
    advance(clamp((WARM_UP_CYCLES - walker.phase) * cycleS, 1e-5, 2 / SAMPLES_PER_S));
  const start = { ...ORIGIN, zM };
  const sample = (timeS: number, elapsedS: number) => ({
    pose: carry(subject.body, advance(timeS > 0 ? elapsedS : 0), start, ORIGIN),
    place: { ...ORIGIN, zM: zM - start.zM },
  });
  return { cycleS, sample };
}

/** One stride straight ahead, as a loop. */
export function gaitLoop(subject: Subject, gait: Gait, stoop = 0): Motion {
  const { cycleS, sample } = warmedUp(subject, { gait, stoop });
  return { ...record(cycleS, sample, true), isGait: true };
}

/** From standing to standing. */
export function walkRoute(subject: Subject, legs: RouteLeg[], style: WalkStyle = {}): Motion {
  const route = routeOf([...legs, { waitS: 1.4 }], speedOf(style.gait ?? walkOf(), physiqueOf(subject).legM));
  const walker = new Walker(subject, ORIGIN, style);
  return record(route.durationS, (timeS, elapsedS) => {
    const place = route.placeAt(timeS);
    return { pose: walker.advance(elapsedS, place), place };
  });
}

/** Out, a pause, a half turn, back, and a half turn to face the front again. */
export function runway(subject: Subject, gait: Gait): Motion {
  const lengthM = RUNWAY_LEGS * physiqueOf(subject).legM;
  const legs: RouteLeg[] = [
    { waitS: 0.6 },
    { through: [[0, lengthM]] },
    { waitS: 1 },
    { turnRad: Math.PI },
    { through: [[0, 0]] },
    { turnRad: -Math.PI },
  ];
  return { ...walkRoute(subject, legs, { gait }), prop: { kind: 'runway', lengthM } };
}

/** A flight built to the body, climbed a foot to a tread. */
export function stairs(subject: Subject): Motion {
  const { legM, soles } = physiqueOf(subject);
  const [riseM, treadM] = [0.19 * legM, Math.max(0.36 * legM, soles[0].toeM + soles[0].heelM + 0.07)];
  const startM = treadM - soles[0].heelM - 0.02;
  const gait = walkOf();
  gait.stride = (2 * treadM) / legM;
  gait.pace *= 0.42;
  gait.curves.footPitch = gait.curves.footPitch.map((term) => 0.45 * term);
  // Each foot takes the tread above the other's, and the last joins it at the top.
  const foothold: WalkStyle['foothold'] = (other) => {
    const tread = Math.min(STAIR_COUNT, Math.round(other.zM / treadM) + 1);
    return { zM: tread * treadM, yM: tread * riseM };
  };
  const motion = walkRoute(subject, [{ through: [[0, STAIR_COUNT * treadM]] }], { gait, foothold, stoop: 0.15 });
  return { ...motion, prop: { kind: 'stairs', startM, treadM, riseM, count: STAIR_COUNT } };
}
