// Garments on one body: draped in the standard pose, and then moved with it frame by frame.
import type { Avatar } from '../body/avatar.ts';
import type { Rig } from '../body/body.ts';
import { InputError } from '../input-error.ts';
import { type Adjacency, best } from '../math/mesh.ts';
import { clamp, smoothstep } from '../math/scalar.ts';
import { blendPoses } from '../motion/blend.ts';
import type { LivePose } from '../motion/flesh.ts';
import { Skinner } from '../motion/skinning.ts';
import { Cloth, type Handling, SUBSTEP_S } from './cloth/cloth.ts';
import type { Collider } from './cloth/collider.ts';
import { distancesFrom, leashesFor, rigOver } from './cloth/tethers.ts';
import { distanceBetween, lengthAlong } from './cloth/weave.ts';
import { fitOn, type Garment } from './garment.ts';
import { type Pattern, waistOf } from './pattern/pattern.ts';
import { goTogether, LAYERS, STYLES } from './styles.ts';
import { carry, type Tailor, type Tailored } from './tailor.ts';

export type Wearer = Pick<Avatar, 'body' | 'measurements'>;

/** One garment as it hangs by itself on one body. */
interface Hung {
  drapeM: Float32Array;
  homes: Uint32Array;
  /** How far each particle hangs from the waistband or the neckline. */
  fromHeldM: Float32Array;
  /** Skin weights that move the particles passably without simulation. */
  rig: Rig;
  gapsM: Float32Array;
}

export interface Worn extends Pick<Hung, 'fromHeldM' | 'rig'> {
  garment: Garment;
  pattern: Pattern;
  cloth: Cloth;
  adjacency: Adjacency;
  /** The particles as they hang in the standard pose. */
  drapeM: Float32Array;
  drapeHomes: Uint32Array;
  drapeGapsM: Float32Array;
  /** The collider's part that each particle hangs over. */
  drapeParts: Uint32Array;
}

const FRAME_SUBSTEPS = 16;
const LONGEST_FRAME_S = 1 / 28;
/** A longer gap than this many frames is not simulated. */
const MOST_FRAMES_AT_ONCE = 3;
const MOVING: Handling = { friction: 0.5, extraDragPerS: 0, squeeze: 0.04 };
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
/** Garments that have hung alone then make room for each other. */
const LAYERING = [
  { frames: 3, friction: 0, extraDragPerS: 150, squeeze: 1 },
  { frames: 8, friction: 0.15, extraDragPerS: 12, squeeze: 1 },
];
/** Waistbands and necklines have found their places by then. */
const LAYERING_LEASH_M = 0.001;
const KEPT_DRAPES = 12;
const CATCHING_UP = { ...MOVING, frames: 3, extraDragPerS: 30 };
/** How far from its place a waistband that fits, a neckline and the rest may go while they are draped. */
const DRAPING_LEASH_M = { waist: 0.004, shoulders: 0.04, free: 0.5 };
const LEVELLED_WITHIN_M = 0.25;
const STARTING_GAP_M = 0.003;

const layerOf = ({ style }: Garment): number => LAYERS.indexOf(STYLES[style].layer);

function checkTogether(garments: Garment[]): void {
  garments.forEach(({ style }, at) => {
    const clash = garments.slice(0, at).find((other) => !goTogether(STYLES[style].layer, STYLES[other.style].layer));
    if (clash) throw new InputError(`"${clash.style}" and "${style}" cannot be worn together.`);
  });
}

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

export class Outfit {
  /** From the skin outward. A garment that cannot be put on, or would fall down, is left out. */
  readonly worn: Worn[];
  readonly collider: Collider;
  private readonly cloths: Cloth[];
  private readonly skinners: { body: Skinner; cloths: Skinner[] };
  private readonly hung: Map<Tailored, Hung>;
  private lastPose?: LivePose;

  /** If `earlier` was on the same body, its work is not done again. The result is the same without it. */
  constructor(tailor: Tailor, wearer: Wearer, garments: Garment[], earlier?: Outfit) {
    checkTogether(garments);
    const wearable = garments
      .filter((garment) => !fitOn(wearer, garment).obstacle)
      .sort((a, b) => layerOf(a) - layerOf(b));
    const tailored = wearable.map((garment) => tailor.make(garment));
    const collider = tailor.colliderOf(wearer);
    const known = earlier?.collider.restM.every((partM, at) => partM === collider.restM[at]) ? earlier : undefined;
    collider.paddingM = known?.collider.paddingM;
    this.collider = collider;
    this.hung = new Map([...(known?.hung ?? [])].slice(-KEPT_DRAPES));
    this.cloths = tailored.map(({ homes, constraints }) => new Cloth(collider, homes.length, constraints));
    const alone = this.cloths.map((cloth, at) => {
      const hung = this.hung.get(tailored[at]) ?? this.hang(cloth, wearable[at], tailored[at], wearer);
      this.hung.delete(tailored[at]);
      this.hung.set(tailored[at], hung);
      cloth.place(hung.drapeM);
      cloth.homes.set(hung.homes);
      cloth.gapsM.set(hung.gapsM);
      cloth.leashesM.fill(DRAPING_LEASH_M.free);
      for (const particle of tailored[at].pattern.held) cloth.leashesM[particle] = LAYERING_LEASH_M;
      return hung;
    });
    for (const phase of this.cloths.length > 1 ? LAYERING : []) {
      for (const [at, cloth] of this.cloths.entries()) cloth.lieUnder(this.cloths.slice(at + 1));
      this.hold(phase);
    }
    this.worn = this.cloths.map((cloth, at) => {
      const { pattern, adjacency } = tailored[at];
      const { fromHeldM, rig } = alone[at];
      const [drapeM, drapeHomes, drapeGapsM] = [cloth.positionsM(), cloth.homes.slice(), cloth.gapsM.slice()];
      cloth.leashesM.set(leashesFor(fromHeldM, wearable[at].cut.hangsFrom));
      return {
        garment: wearable[at],
        pattern,
        cloth,
        adjacency,
        drapeM,
        drapeHomes,
        drapeGapsM,
        drapeParts: drapeHomes.map((home) => collider.mesh.parts[home]),
        fromHeldM,
        rig,
      };
    });
    const { jointsM } = wearer.body;
    this.skinners = {
      body: known?.skinners.body ?? new Skinner(jointsM, collider.restM, collider.mesh.rig),
      cloths: this.worn.map(({ drapeM, rig }) => new Skinner(jointsM, drapeM, rig)),
    };
  }

  /** Moves the body to `pose`. After a long gap, or at first, the cloth starts again from its drape in that pose. */
  advance(pose: LivePose, elapsedS: number): void {
    const { collider, cloths, lastPose } = this;
    const frames = Math.max(1, Math.ceil(elapsedS / LONGEST_FRAME_S));
    this.lastPose = pose;
    if (lastPose && frames <= MOST_FRAMES_AT_ONCE) {
      for (let frame = 1; frame <= frames; frame++) {
        this.pose(frame === frames ? pose : { ...pose, ...blendPoses(lastPose, pose, frame / frames) });
        this.step(2 * Math.max(2, Math.round(elapsedS / frames / SUBSTEP_S / 2)), MOVING);
      }
      return;
    }
    this.pose(pose);
    collider.keepStill();
    cloths.forEach((cloth, at) => {
      cloth.homes.set(this.worn[at].drapeHomes);
      cloth.place(cloth.targetsM);
    });
    this.hold(CATCHING_UP);
  }

  private hang(cloth: Cloth, garment: Garment, tailored: Tailored, wearer: Wearer): Hung {
    const { pattern, adjacency } = tailored;
    putOn(cloth, garment, tailored, this.collider, wearer);
    for (const phase of DRAPING) this.hold(phase, [cloth]);
    // All but weightless now, a waistband cannot drop, and its leash would only hold it open.
    if (garment.cut.hangsFrom === 'waist')
      for (const particle of pattern.held) cloth.leashesM[particle] += EASING_PLAY_M;
    let drapeM = cloth.positionsM();
    for (let round = 0; round < MOST_EASING_ROUNDS; round++) {
      const beforeM = drapeM;
      this.hold(EASING, [cloth]);
      drapeM = cloth.positionsM();
      const changesM = pattern.regions.map(
        ({ threads }) => lengthAlong(drapeM, threads) - lengthAlong(beforeM, threads),
      );
      if (changesM.every((changeM) => Math.abs(changeM) < EASED_WITHIN_M)) break;
    }
    const fromHeldM = distancesFrom(pattern.held, drapeM);
    return {
      drapeM,
      homes: cloth.homes.slice(),
      gapsM: cloth.gapsM.slice(),
      fromHeldM,
      rig: { triangles: pattern.triangles, ...rigOver(cloth, adjacency, this.collider.mesh.rig) },
    };
  }

  private hold({ frames, ...handling }: Handling & { frames: number }, cloths = this.cloths): void {
    for (let frame = 0; frame < frames; frame++) this.step(FRAME_SUBSTEPS, handling, cloths);
  }

  private pose(pose: LivePose): void {
    this.collider.move((positionsM) => this.skinners.body.deform(pose, positionsM));
    for (const [at, cloth] of this.cloths.entries()) this.skinners.cloths[at].deform(pose, cloth.targetsM);
  }

  private step(substeps: number, handling: Handling, cloths = this.cloths): void {
    const { collider } = this;
    collider.clearLayers('under');
    cloths.forEach((cloth, at) => {
      collider.clearLayers('over');
      for (const outer of cloths.slice(at + 1)) outer.markOnSkin('over');
      cloth.step(substeps, handling);
      if (at + 1 < cloths.length) cloth.markOnSkin('under');
    });
  }
}
