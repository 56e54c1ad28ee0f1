// Makes each size's rest shape on its own mannequin.
import { LRUCache } from 'lru-cache';
import type { Avatar } from '../body/avatar.ts';
import type { BodyModel } from '../body/body-model.ts';
import { InputError } from '../input-error.ts';
import { quantile } from '../math/scalar.ts';
import { Collider, type ColliderMesh, colliderMeshOf } from './cloth/collider.ts';
import { type Constraints, constraintsOf } from './cloth/constraints.ts';
import { Kernel } from './cloth/kernel.ts';
import { type Garment, type OwnMesh, shapeKey, sizeOf } from './garment.ts';
import { mannequinFor } from './mannequin.ts';
import { carry, type Mounted, mount, skinNormalsUnder } from './mounting.ts';
import { Block } from './pattern/block.ts';
import { coarsen } from './pattern/coarsen.ts';
import { cutPattern } from './pattern/cut-pattern.ts';
import { DESIGNS } from './pattern/designs.ts';
import { ownPattern } from './pattern/own-mesh.ts';
import { type Pattern, waistOf } from './pattern/pattern.ts';
import { finishedMm } from './sizing/cut.ts';
import { STYLES } from './styles.ts';

export interface Tailored extends Mounted {
  pattern: Pattern;
  constraints: Constraints;
}

/** A bundled pattern has some thousands of vertices, and a retailer's up to 200,000. */
const KEPT = { patterns: 24, vertices: 500_000 };
/** Half of a garment lies within this of the mannequin that it was modelled on. */
const FURTHEST_MEDIAN_GAP_M = 0.15;

export class Tailor {
  private readonly mesh: ColliderMesh;
  private readonly kept = new LRUCache<string, Tailored>({
    max: KEPT.patterns,
    maxSize: KEPT.vertices,
    sizeCalculation: ({ pattern }) => pattern.surface.shades.length,
  });

  /** `kernel` is the compiled `CLOTH_KERNEL_FILE`. */
  constructor(
    readonly model: BodyModel,
    private readonly kernel: WebAssembly.Module,
  ) {
    this.mesh = colliderMeshOf(model.template.body.positionsM, model.template.rig);
  }

  colliderOf({ body }: Pick<Avatar, 'body'>): Collider {
    return new Collider(new Kernel(this.kernel), this.mesh, body.positionsM);
  }

  /** The body that the garment's size is cut on. */
  mannequinOf(garment: Garment): Avatar {
    return mannequinFor(this.model, garment.chart, sizeOf(garment), garment.cut);
  }

  /** What is made is kept for the next shopper. */
  make(garment: Garment): Tailored {
    const key = shapeKey(garment);
    const made = this.kept.get(key) ?? this.makeAfresh(garment);
    this.kept.set(key, made);
    return made;
  }

  private makeAfresh(garment: Garment): Tailored {
    const { style, cut, mesh } = garment;
    const size = sizeOf(garment);
    const block = new Block(this.mannequinOf(garment), this.model.template.sites, cut, finishedMm(size, cut));
    const mannequin = this.colliderOf(block.mannequin);
    const pattern = mesh ? this.grade(garment, mesh, block, mannequin) : cutPattern(DESIGNS[style], block, mannequin);
    return {
      ...mount(pattern, mannequin, mesh !== undefined),
      pattern,
      constraints: constraintsOf(pattern, waistOf(pattern), STYLES[style].fabric, cut.stretch),
    };
  }

  /** A retailer's mesh changes from size to size as the mannequins do. */
  private grade(garment: Garment, mesh: OwnMesh, block: Block, mannequin: Collider): Pattern {
    const modelledOn = this.mannequinOf({ ...garment, size: mesh.size });
    const under = this.colliderOf(modelledOn);
    const coarse = coarsen(mesh, (pointsM) => skinNormalsUnder(pointsM, under));
    const mounted = mount(coarse.weave, under, true);
    if (!(quantile(mounted.gapsM.map(Math.abs), 0.5) < FURTHEST_MEDIAN_GAP_M)) {
      throw new InputError(
        `The mesh does not lie on the mannequin of size ${mesh.size}. It must be in metres, with Y up.`,
      );
    }
    return ownPattern({ ...coarse, weave: { ...coarse.weave, restM: carry(mounted, mannequin) } }, block, garment.cut);
  }
}
