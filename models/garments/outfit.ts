// Garments on one body: draped in the standard pose, and then moved with it frame by frame.

import { LRUCache } from 'lru-cache';
import type { Avatar } from '../body/avatar.ts';
import { InputError } from '../input-error.ts';
import type { Adjacency } from '../math/mesh.ts';
import { blendPoses } from '../motion/blend.ts';
import type { LivePose } from '../motion/flesh.ts';
import { Skinner } from '../motion/skinning.ts';
import { Cloth } from './cloth/cloth.ts';
import type { Collider } from './cloth/collider.ts';
import { SUBSTEP_S } from './cloth/constraints.ts';
import { hold, MOVING, stepLayers } from './cloth/layers.ts';
import { leashesFor } from './cloth/tethers.ts';
import { fitOn, type Garment } from './garment.ts';
import { DRAPING_LEASH_M, type Hung, hang } from './hang.ts';
import type { Pattern } from './pattern/pattern.ts';
import { goTogether, LAYERS, STYLES } from './styles.ts';
import type { Tailor, Tailored } from './tailor.ts';

export type Wearer = Pick<Avatar, 'body' | 'measurements'>;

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

const LONGEST_FRAME_S = 1 / 28;
/** A longer gap than this many frames is not simulated. */
const MOST_FRAMES_AT_ONCE = 3;
/** Garments that have hung alone then make room for each other. */
const LAYERING = [
  { frames: 3, friction: 0, extraDragPerS: 150, squeeze: 1 },
  { frames: 8, friction: 0.15, extraDragPerS: 12, squeeze: 1 },
];
/** Waistbands and necklines have found their places by then. */
const LAYERING_LEASH_M = 0.001;
const KEPT_DRAPES = 12;
const CATCHING_UP = { ...MOVING, frames: 3, extraDragPerS: 30 };

const layerOf = ({ style }: Garment): number => LAYERS.indexOf(STYLES[style].layer);

function checkTogether(garments: Garment[]): void {
  garments.forEach(({ style }, at) => {
    const clash = garments.slice(0, at).find((other) => !goTogether(STYLES[style].layer, STYLES[other.style].layer));
    if (clash) throw new InputError(`"${clash.style}" and "${style}" cannot be worn together.`);
  });
}

export class Outfit {
  /** From the skin outward. A garment that cannot be put on, or would fall down, is left out. */
  readonly worn: Worn[];
  readonly collider: Collider;
  private readonly cloths: Cloth[];
  private readonly skinners: { body: Skinner; cloths: Skinner[] };
  private readonly hung: LRUCache<Tailored, Hung>;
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
    this.hung = known?.hung ?? new LRUCache({ max: KEPT_DRAPES });
    this.cloths = tailored.map(({ homes, constraints }) => new Cloth(collider, homes.length, constraints));
    const alone = this.cloths.map((cloth, at) => {
      const hung = this.hung.get(tailored[at]) ?? hang(cloth, wearable[at], tailored[at], collider, wearer);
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
      hold(collider, this.cloths, phase);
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
      // An even number, since shear and bending take turns.
      const substeps = 2 * Math.max(2, Math.round(elapsedS / frames / SUBSTEP_S / 2));
      for (let frame = 1; frame <= frames; frame++) {
        this.pose(frame === frames ? pose : { ...pose, ...blendPoses(lastPose, pose, frame / frames) });
        stepLayers(collider, cloths, substeps, MOVING);
      }
      return;
    }
    this.pose(pose);
    collider.keepStill();
    cloths.forEach((cloth, at) => {
      cloth.homes.set(this.worn[at].drapeHomes);
      cloth.place(cloth.targetsM);
    });
    hold(collider, cloths, CATCHING_UP);
  }

  private pose(pose: LivePose): void {
    this.collider.move((positionsM) => this.skinners.body.deform(pose, positionsM));
    for (const [at, cloth] of this.cloths.entries()) this.skinners.cloths[at].deform(pose, cloth.targetsM);
  }
}
