// Garments on one body: draped in the standard pose, and then moved with it frame by frame.
import type { Avatar } from '../body/avatar.ts';
import type { Rig } from '../body/body.ts';
import { InputError } from '../input-error.ts';
import type { Adjacency } from '../math/mesh.ts';
import { clamp } from '../math/scalar.ts';
import { blendPoses } from '../motion/blend.ts';
import type { LivePose } from '../motion/flesh.ts';
import { Skinner } from '../motion/skinning.ts';
import { Cloth, type Handling, SUBSTEP_S } from './cloth/cloth.ts';
import type { Collider } from './cloth/collider.ts';
import { distancesFrom, leashesFor, rigOver } from './cloth/tethers.ts';
import { lengthAlong } from './cloth/weave.ts';
import { fitOn, type Garment } from './garment.ts';
import { type Pattern, waistOf } from './pattern/pattern.ts';
import { goTogether, LAYERS, STYLES } from './styles.ts';
import { carry, type Tailor, type Tailored } from './tailor.ts';

export type Wearer = Pick<Avatar, 'body' | 'measurements'>;

export interface Worn {
  garment: Garment;
  pattern: Pattern;
  cloth: Cloth;
  adjacency: Adjacency;
  /** The particles as they hang in the standard pose, and skin weights that move them passably without simulation. */
  drapeM: Float32Array;
  drapeHomes: Uint32Array;
  drapeGapsM: Float32Array;
  /** The collider's part that each particle hangs over. */
  drapeParts: Uint32Array;
  /** How far each particle hangs from the waistband or the neckline. */
  fromHeldM: Float32Array;
  rig: Rig;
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
const MOST_EASING_ROUNDS = 10;
const CATCHING_UP = { ...MOVING, frames: 3, extraDragPerS: 30 };
/** How far from its place a waistband that fits, a neckline and the rest may go while they are draped. */
const DRAPING_LEASH_M = { waist: 0.004, shoulders: 0.04, free: 0.5 };
const STARTING_GAP_M = 0.003;

const layerOf = ({ style }: Garment): number => LAYERS.indexOf(STYLES[style].layer);

function checkTogether(garments: Garment[]): void {
  garments.forEach(({ style }, at) => {
    const clash = garments.slice(0, at).find((other) => !goTogether(STYLES[style].layer, STYLES[other.style].layer));
    if (clash) throw new InputError(`"${clash.style}" and "${style}" cannot be worn together.`);
  });
}

function putOn({ cut }: Garment, tailored: Tailored, collider: Collider, layersUnder: number): Cloth {
  const { pattern, homes, constraints } = tailored;
  const cloth = new Cloth(collider, homes.length, constraints);
  cloth.homes.set(homes);
  const startM = carry(tailored, collider);
  const clearancesM = new Float32Array(cloth.count).fill(STARTING_GAP_M * (1 + 2 * layersUnder));
  for (let pass = 0; pass < 3; pass++) cloth.liftOut(startM, clearancesM);
  cloth.place(startM);
  // A belt gathers a loose waistband, which then sits as much lower as it is wide. A tight one must be free to close.
  const waist = waistOf(pattern);
  const slackM = cut.hangsFrom === 'waist' ? lengthAlong(pattern.restM, waist) - lengthAlong(startM, waist) : 0;
  cloth.leashesM.fill(DRAPING_LEASH_M.free);
  for (const particle of pattern.held)
    cloth.leashesM[particle] = DRAPING_LEASH_M[cut.hangsFrom] + Math.abs(clamp(slackM / 6, -0.012, 0.04));
  return cloth;
}

export class Outfit {
  /** From the skin outward. A garment that cannot be put on, or would fall down, is left out. */
  readonly worn: Worn[];
  readonly collider: Collider;
  private readonly cloths: Cloth[];
  private readonly skinners: { body: Skinner; cloths: Skinner[] };
  private lastPose?: LivePose;

  constructor(tailor: Tailor, wearer: Wearer, garments: Garment[]) {
    checkTogether(garments);
    const wearable = garments
      .filter((garment) => !fitOn(wearer, garment).obstacle)
      .sort((a, b) => layerOf(a) - layerOf(b));
    const tailored = wearable.map((garment) => tailor.make(garment));
    const collider = tailor.colliderOf(wearer);
    this.collider = collider;
    this.cloths = wearable.map((garment, at) => putOn(garment, tailored[at], collider, at));
    this.drape(tailored.map(({ pattern }) => pattern));
    this.worn = this.cloths.map((cloth, at) => {
      const { pattern, adjacency } = tailored[at];
      const drapeM = cloth.positionsM();
      cloth.place(drapeM);
      const fromHeldM = distancesFrom(pattern.held, drapeM);
      cloth.leashesM.set(leashesFor(fromHeldM, wearable[at].cut.hangsFrom));
      const rig = { triangles: pattern.triangles, ...rigOver(cloth, adjacency, collider.mesh.rig) };
      const [drapeHomes, drapeGapsM] = [cloth.homes.slice(), cloth.gapsM.slice()];
      const drapeParts = drapeHomes.map((home) => collider.mesh.parts[home]);
      return {
        drapeParts,
        garment: wearable[at],
        pattern,
        cloth,
        adjacency,
        drapeM,
        drapeHomes,
        drapeGapsM,
        fromHeldM,
        rig,
      };
    });
    const { jointsM } = wearer.body;
    this.skinners = {
      body: new Skinner(jointsM, collider.restM, collider.mesh.rig),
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

  private drape(patterns: Pattern[]): void {
    const girthsM = (): number[] =>
      this.cloths.flatMap((cloth, at) => {
        const particlesM = cloth.positionsM();
        return patterns[at].regions.map(({ threads }) => lengthAlong(particlesM, threads));
      });
    for (const phase of DRAPING) {
      for (const [at, cloth] of this.cloths.entries()) cloth.lieUnder(this.cloths.slice(at + 1));
      this.hold(phase);
    }
    for (let round = 0; round < MOST_EASING_ROUNDS; round++) {
      const beforeM = girthsM();
      this.hold(EASING);
      if (girthsM().every((girthM, at) => Math.abs(girthM - beforeM[at]) < EASED_WITHIN_M)) return;
    }
  }

  private hold({ frames, ...handling }: Handling & { frames: number }): void {
    for (let frame = 0; frame < frames; frame++) this.step(FRAME_SUBSTEPS, handling);
  }

  private pose(pose: LivePose): void {
    this.collider.move((positionsM) => this.skinners.body.deform(pose, positionsM));
    for (const [at, cloth] of this.cloths.entries()) this.skinners.cloths[at].deform(pose, cloth.targetsM);
  }

  private step(substeps: number, handling: Handling): void {
    const { collider, cloths } = this;
    collider.clearLayers('under');
    cloths.forEach((cloth, at) => {
      collider.clearLayers('over');
      for (const outer of cloths.slice(at + 1)) outer.markOnSkin('over');
      cloth.step(substeps, handling);
      if (at + 1 < cloths.length) cloth.markOnSkin('under');
    });
  }
}
