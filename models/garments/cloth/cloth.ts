// One garment's particles on one body.
import { heightRangeM } from '../../body/body.ts';
import { GRAVITY_M_PER_S2 } from '../../math/scalar.ts';
import type { Collider } from './collider.ts';
import { type Constraints, SUBSTEP_S } from './constraints.ts';

/** The size of `Contact` in kernel/records.as.ts. */
const CONTACT_FLOATS = 28;
const BELOW_HEM_M = 0.01;

export interface Handling {
  friction: number;
  extraDragPerS: number;
  /** The stiffness of a thread that is pushed together. Below 1 it stands for folds finer than the particles. */
  squeeze: number;
  /** Divides the time step. Threads then stretch less under the cloth's own weight, by its square. */
  slowing?: number;
}

const NONE = new Uint32Array();
const LIMP: Constraints = {
  threads: NONE,
  bias: NONE,
  bends: NONE,
  stretchStiffness: 0,
  shearStiffness: 0,
  dragPerS: 0,
};

export class Cloth {
  /** For each particle, the collider's vertex that it lies over, and how far off the skin it is. */
  readonly homes: Uint32Array;
  readonly gapsM: Float32Array;
  /** Each particle keeps within its leash of its target. */
  readonly targetsM: Float32Array;
  readonly leashesM: Float32Array;
  /** The particles, pressed in wherever another garment lies over them. */
  readonly shownM: Float32Array;
  private readonly isUnder: Uint32Array;
  private readonly targetsBeforeM: Float32Array;
  private readonly solvedM: Float32Array;
  private readonly headingM: Float32Array;
  private readonly scratch: Float32Array;
  private readonly address: number;
  private frame = 0;

  /** Without `constraints` the particles can only be placed and lifted. */
  constructor(
    private readonly collider: Collider,
    readonly count: number,
    private readonly constraints = LIMP,
  ) {
    const { kernel } = collider;
    this.homes = kernel.words(new Uint32Array(count));
    this.gapsM = kernel.floats(count);
    this.isUnder = kernel.words(new Uint32Array(count));
    this.leashesM = kernel.floats(count);
    this.targetsM = kernel.floats(3 * count);
    this.targetsBeforeM = kernel.floats(3 * count);
    this.scratch = kernel.floats(3 * count);
    this.shownM = kernel.floats(3 * count);
    this.solvedM = kernel.floats(4 * count);
    this.headingM = kernel.floats(4 * (count + 1));
    const lists = [constraints.threads, constraints.bias, constraints.bends].map((list) => kernel.words(list));
    this.address = kernel.record(
      count,
      this.solvedM,
      this.headingM,
      this.shownM,
      kernel.floats(CONTACT_FLOATS * count),
      this.homes,
      this.gapsM,
      this.isUnder,
      this.targetsM,
      this.targetsBeforeM,
      this.leashesM,
      ...lists.flatMap((list) => [list, list.byteOffset + list.byteLength]),
    );
  }

  /** Puts the particles, and their targets, at rest at `positionsM`. */
  place(positionsM: Float32Array): void {
    for (let particle = 0; particle < this.count; particle++) {
      for (let axis = 0; axis < 3; axis++) this.solvedM[4 * particle + axis] = positionsM[3 * particle + axis];
    }
    this.headingM.set(this.solvedM);
    this.shownM.set(positionsM);
    this.targetsM.set(positionsM);
    this.targetsBeforeM.set(positionsM);
    this.frame = 0;
  }

  positionsM(out: Float32Array = new Float32Array(3 * this.count)): Float32Array {
    for (let particle = 0; particle < this.count; particle++) {
      for (let axis = 0; axis < 3; axis++) out[3 * particle + axis] = this.solvedM[4 * particle + axis];
    }
    return out;
  }

  /** Gives each particle skin that faces the same way, so that a sleeve is not taken to lie on the ribs beside it. */
  findHomes(normals: Float32Array): void {
    this.scratch.set(normals);
    this.collider.kernel.call.findHomes(this.collider.address, this.address, this.scratch.byteOffset);
  }

  /** Returns `positionsM`, with each particle moved out until it is its clearance from the skin. */
  liftOut(positionsM: Float32Array, clearancesM: ArrayLike<number>): Float32Array {
    this.place(positionsM);
    this.scratch.set(clearancesM);
    this.collider.kernel.call.liftOut(this.collider.address, this.address, this.scratch.byteOffset);
    return this.positionsM(positionsM);
  }

  /** Cloth that hangs below these garments is free of them, even where the nearest skin is not. */
  lieUnder(outers: Cloth[]): void {
    const hemM = Math.min(...outers.map((outer) => heightRangeM(outer.positionsM())[0]));
    for (let particle = 0; particle < this.count; particle++)
      this.isUnder[particle] = Number(this.solvedM[4 * particle + 1] > hemM - BELOW_HEM_M);
  }

  markOnSkin(side: 'under' | 'over'): void {
    this.collider.kernel.call.markLayer(this.collider.address, this.address, side === 'under');
  }

  /** One frame, to where the collider and the targets now are. */
  step(substeps: number, { friction, extraDragPerS, squeeze, slowing = 1 }: Handling): void {
    const { call } = this.collider.kernel;
    const { stretchStiffness, shearStiffness, dragPerS } = this.constraints;
    const drag = Math.min(1, (dragPerS + extraDragPerS) * SUBSTEP_S);
    call.findContacts(this.collider.address, this.address, this.frame++);
    call.step(
      this.address,
      substeps,
      GRAVITY_M_PER_S2 * (SUBSTEP_S / slowing) ** 2,
      drag,
      friction,
      stretchStiffness,
      shearStiffness / slowing ** 2,
      squeeze,
      1 / slowing ** 2,
    );
    call.settle(this.collider.address, this.address);
    this.targetsBeforeM.set(this.targetsM);
  }
}
