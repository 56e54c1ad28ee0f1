// Puts one garment on one body in the standard pose, and lets it hang.
import type { Rig } from '../body/body.ts';
import { best } from '../math/mesh.ts';
import { clamp, smoothstep } from '../math/scalar.ts';
import type { Cloth } from './cloth/cloth.ts';
import type { Collider } from './cloth/collider.ts';
import { hold, MOVING } from './cloth/layers.ts';
import { distancesFrom, rigOver } from './cloth/tethers.ts';
import { distanceBetween, lengthAlong } from './cloth/weave.ts';
import type { Garment } from './garment.ts';
import { carry } from './mounting.ts';
import type { Wearer } from './outfit.ts';
import { type Pattern, waistOf } from './pattern/pattern.ts';
import type { Tailored } from './tailor.ts';

/** One garment as it hangs by itself on one body. */
export interface Hung {
  drapeM: Float32Array;
  homes: Uint32Array;
  /** How far each particle hangs from the waistband or the neckline. */
  fromHeldM: Float32Array;
  /** Skin weights that move the particles passably without simulation. */
  rig: Rig;
  gapsM: Float32Array;
}

/** Cloth first slides to its own lengths as if pulled on and smoothed down, and then hangs. */
const DRAPING = [
  { frames: 6, friction: 0, extraDragPerS: 150, squeeze: 1 },
  { frames: 14, friction: 0.15, extraDragPerS: 12, squeeze: 1 },
  { frames: 20, friction: MOVING.friction, extraDragPerS: 10, squeeze: 1 },
];
/** It then loses the solver's own stretch, in rounds, until no girth changes by more than this. */
const EASING = { frames: 4, friction: 0.15, extraDragPerS: 30, squeeze: 1, slowing: 10 };
const EASED_WITHIN_M = 0.002;
const EASING_PLAY_M = 0.02;
const MOST_EASING_ROUNDS = 10;
/** How far from its place a waistband that fits, a neckline and the rest may go while they are draped. */
export const DRAPING_LEASH_M = { waist: 0.004, shoulders: 0.04, free: 0.5 };
const LEVELLED_WITHIN_M = 0.25;
const STARTING_GAP_M = 0.003;

/** The skin carries a waistband aslant, or off the waist, on a body unlike the mannequin. A wearer would set it level. */
function levelWaistband(startM: Float32Array, { held, restM }: Pattern, heightM: number): void {
  const risesM = held.map((particle) => heightM - startM[3 * particle + 1]);
  for (let particle = 0; particle < startM.length / 3; particle++) {
    if (restM[3 * held[0] + 1] - restM[3 * particle + 1] > LEVELLED_WITHIN_M) continue;
    const nearest = best(held.keys(), (at) => -distanceBetween(restM, particle, held[at]));
    const share = smoothstep(LEVELLED_WITHIN_M, 0, distanceBetween(restM, particle, held[nearest]));
    startM[3 * particle + 1] += share * risesM[nearest];
  }
}

function putOn(cloth: Cloth, { cut, mesh }: Garment, tailored: Tailored, collider: Collider, wearer: Wearer): void {
  const { pattern, homes } = tailored;
  cloth.homes.set(homes);
  const startM = carry(tailored, collider);
  // A retailer's mesh keeps the rise that it was modelled with.
  const waistMm = cut.hangsFrom === 'waist' && !mesh ? wearer.measurements[cut.waistAt].tapeHeightMm : undefined;
  if (waistMm !== undefined) levelWaistband(startM, pattern, waistMm / 1000);
  const clearancesM = new Float32Array(cloth.count).fill(STARTING_GAP_M);
  for (let pass = 0; pass < 3; pass++) cloth.liftOut(startM, clearancesM);
  cloth.place(startM);
  // A belt gathers a loose waistband, which then sits as much lower as it is wide. A tight one must be free to close.
  const waist = waistOf(pattern);
  const slackM = cut.hangsFrom === 'waist' ? lengthAlong(pattern.restM, waist) - lengthAlong(startM, waist) : 0;
  cloth.leashesM.fill(DRAPING_LEASH_M.free);
  for (const particle of pattern.held)
    cloth.leashesM[particle] = DRAPING_LEASH_M[cut.hangsFrom] + Math.abs(clamp(slackM / 6, -0.012, 0.04));
}

export function hang(cloth: Cloth, garment: Garment, tailored: Tailored, collider: Collider, wearer: Wearer): Hung {
  const { pattern, adjacency } = tailored;
  putOn(cloth, garment, tailored, collider, wearer);
  for (const phase of DRAPING) hold(collider, [cloth], phase);
  // All but weightless now, a waistband cannot drop, and its leash would only hold it open.
  if (garment.cut.hangsFrom === 'waist') for (const particle of pattern.held) cloth.leashesM[particle] += EASING_PLAY_M;
  let drapeM = cloth.positionsM();
  for (let round = 0; round < MOST_EASING_ROUNDS; round++) {
    const beforeM = drapeM;
    hold(collider, [cloth], EASING);
    drapeM = cloth.positionsM();
    const changesM = pattern.regions.map(({ threads }) => lengthAlong(drapeM, threads) - lengthAlong(beforeM, threads));
    if (changesM.every((changeM) => Math.abs(changeM) < EASED_WITHIN_M)) break;
  }
  const fromHeldM = distancesFrom(pattern.held, drapeM);
  return {
    drapeM,
    homes: cloth.homes.slice(),
    gapsM: cloth.gapsM.slice(),
    fromHeldM,
    rig: { triangles: pattern.triangles, ...rigOver(cloth, adjacency, collider.mesh.rig) },
  };
}
