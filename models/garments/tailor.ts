// Makes each size's rest shape on its own mannequin, and carries it from there to any other body.
import type { Avatar } from '../body/avatar.ts';
import type { BodyModel } from '../body/body-model.ts';
import { InputError } from '../input-error.ts';
import { type Adjacency, adjacencyOf, smoothOverMesh, vertexNormals } from '../math/mesh.ts';
import { quantile } from '../math/scalar.ts';
import { Cloth, type Constraints, constraintsOf } from './cloth/cloth.ts';
import { Collider, type ColliderMesh, colliderMeshOf, pickRows } from './cloth/collider.ts';
import { Kernel } from './cloth/kernel.ts';
import type { Weave } from './cloth/weave.ts';
import { type Garment, type OwnMesh, sizeOf } from './garment.ts';
import { mannequinFor } from './mannequin.ts';
import { Block } from './pattern/block.ts';
import { cutPattern } from './pattern/cut-pattern.ts';
import { DESIGNS } from './pattern/designs.ts';
import { coarsen, ownPattern } from './pattern/own-mesh.ts';
import { type Pattern, waistOf } from './pattern/pattern.ts';
import { finishedMm } from './sizing/cut.ts';
import { STYLES } from './styles.ts';

/** Cloth at rest on a mannequin, and the skin that each particle lies over. */
export interface Mounted {
  restM: Float32Array;
  adjacency: Adjacency;
  homes: Uint32Array;
  gapsM: Float32Array;
  mannequinM: Float32Array;
}

export interface Tailored extends Mounted {
  pattern: Pattern;
  constraints: Constraints;
}

const KEPT_PATTERNS = 24;
const LINING_M = 0.012;
const CARRYING_PASSES = 6;
/** Half of a garment lies within this of the mannequin that it was modelled on. */
const FURTHEST_MEDIAN_GAP_M = 0.15;

/** Finds the nearest skin that faces as `normals` do, or any skin where they are zero. */
function layOver(restM: Float32Array, normals: Float32Array, mannequin: Collider): Cloth {
  const cloth = new Cloth(mannequin, restM.length / 3);
  cloth.place(restM);
  cloth.findHomes(normals);
  cloth.liftOut(restM.slice(), new Float32Array(cloth.count).fill(-Infinity));
  return cloth;
}

/** A retailer's mesh may have linings and turned hems, which face the skin that they lie on. */
function mount({ restM, triangles }: Weave, mannequin: Collider, isOwnMesh: boolean): Mounted {
  const normals = vertexNormals(restM, triangles);
  const gapsM = isOwnMesh ? layOver(restM, new Float32Array(restM.length), mannequin).gapsM : [];
  const cloth = layOver(
    restM,
    normals.map((part, at) => (gapsM[Math.floor(at / 3)] < LINING_M ? 0 : part)),
    mannequin,
  );
  const adjacency = adjacencyOf(triangles, cloth.count);
  return { restM, adjacency, homes: cloth.homes.slice(), gapsM: cloth.gapsM.slice(), mannequinM: mannequin.restM };
}

/** Modelling programs disagree on which way a face is wound. */
function facingOut(coarse: ReturnType<typeof coarsen>, mannequin: Collider): typeof coarse {
  const { weave, surface } = coarse;
  const cloth = layOver(weave.restM, new Float32Array(weave.restM.length), mannequin);
  const skinNormals = pickRows(vertexNormals(mannequin.restM, mannequin.mesh.rig.triangles), 3, cloth.homes);
  if (vertexNormals(weave.restM, weave.triangles).reduce((sum, part, at) => sum + part * skinNormals[at], 0) >= 0)
    return coarse;
  return {
    weave: { ...weave, triangles: weave.triangles.toReversed() },
    surface: { ...surface, triangles: surface.triangles.toReversed() },
  };
}

/** Moves the cloth as the skin under it moves from the mannequin to `body`. */
export function carry({ restM, adjacency, homes, mannequinM }: Mounted, body: Collider): Float32Array {
  const shiftsM = pickRows(
    body.restM.map((partM, at) => partM - mannequinM[at]),
    3,
    homes,
  );
  return smoothOverMesh(shiftsM, 3, adjacency, CARRYING_PASSES).map((shiftM, at) => restM[at] + shiftM);
}

export class Tailor {
  private readonly mesh: ColliderMesh;
  private readonly kept = new Map<string, Tailored>();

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

  /** Bundled designs are kept for the next shopper. */
  make(garment: Garment): Tailored {
    if (garment.mesh) return this.makeAfresh(garment);
    const key = JSON.stringify([garment.style, garment.chart.sex, sizeOf(garment), garment.cut]);
    const made = this.kept.get(key) ?? this.makeAfresh(garment);
    this.kept.delete(key);
    this.kept.set(key, made);
    if (this.kept.size > KEPT_PATTERNS) this.kept.delete(this.kept.keys().next().value as string);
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
    const { weave, surface } = facingOut(coarsen(mesh), under);
    const mounted = mount(weave, under, true);
    if (!(quantile(mounted.gapsM.map(Math.abs), 0.5) < FURTHEST_MEDIAN_GAP_M)) {
      throw new InputError(
        `The mesh does not lie on the mannequin of size ${mesh.size}. It must be in metres, with Y up.`,
      );
    }
    return ownPattern({ ...weave, restM: carry(mounted, mannequin) }, surface, block, garment.cut);
  }
}
