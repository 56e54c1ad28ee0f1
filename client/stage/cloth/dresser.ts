// Keeps one figure and its clothes in step: the figure takes a pose only when the worker has moved the cloth to it.
import type { Mesh } from 'three';
import type { ShownAvatar } from '../../../models/body/packed-avatar.ts';
import type { Drawn } from '../../../models/garments/drawn.ts';
import { shapeKey } from '../../../models/garments/garment.ts';
import type { LivePose } from '../../../models/motion/flesh.ts';
import { dressBody } from '../dress.ts';
import type { Figure } from '../figure.ts';
import { clothMaterial, loadPicture, shadeCloth } from './cloth-material.ts';
import type { Dressed } from './cloth-worker.ts';
import { startClothWorker } from './start-worker.ts';
import { type ShownGarment, shapeOf } from './try-on.ts';

export interface Wish {
  outfit: ShownGarment[];
  skinTone: string;
  hasFitMap: boolean;
}

interface Shown extends Dressed {
  figure: Figure;
  wish: Wish;
  meshes: Mesh[];
}

const partName = (layer: number): string => `cloth-${layer}`;

const shapesKey = (outfit: ShownGarment[]): string => outfit.map(shapeKey).join();

export class Dresser {
  private readonly work = startClothWorker();
  private shown?: Shown;
  /** Counts wishes, so that one that has been overtaken is dropped. */
  private wishCount = 0;
  private queue: Promise<unknown> = Promise.resolve();

  /** Resolves when the figure shows the wish, or a later one has taken its place. */
  dress(figure: Figure, avatar: ShownAvatar, wish: Wish): Promise<void> {
    const count = ++this.wishCount;
    const done = this.queue.then(async () => {
      if (count === this.wishCount) await this.change(figure, avatar, wish);
    });
    this.queue = done.catch(() => {});
    return done;
  }

  forget(): void {
    this.wishCount++;
    this.shown = undefined;
    this.queue = this.queue.then(() => {
      this.shown = undefined;
      return this.work.forget();
    });
  }

  private async change(figure: Figure, avatar: ShownAvatar, wish: Wish): Promise<void> {
    const { body, rig, measurements } = avatar;
    const pictures = await Promise.all(
      wish.outfit.map((garment) => (wish.hasFitMap ? undefined : loadPicture(garment))),
    );
    const before = this.shown?.figure === figure ? this.shown : undefined;
    let dressed: Dressed | undefined = before;
    if (!dressed || shapesKey(before?.wish.outfit ?? []) !== shapesKey(wish.outfit)) {
      // The figure holds its pose meanwhile, since its old clothes can no longer follow.
      figure.follower = () => {};
      const garments = wish.outfit.map(shapeOf);
      dressed = await this.work
        .wear({ body, rig, measurements }, garments, figure.drawnPose, wish.hasFitMap)
        .finally(() => {
          figure.follower = this.shown?.figure === figure ? this.followerOf(this.shown) : undefined;
        });
    } else if (before?.wish.hasFitMap !== wish.hasFitMap) {
      dressed = { ...dressed, drawn: await this.work.redraw(wish.hasFitMap) };
    }
    const hasLeftStage = !figure.group.parent;
    if (hasLeftStage) return;

    before?.meshes.forEach((_, layer) => {
      figure.removePart(partName(layer));
    });
    dressBody(figure, avatar, wish.skinTone, dressed.baseLayer);
    const { drawn } = dressed;
    const meshes = dressed.sewn.map((sewn, layer) => {
      const garment = wish.outfit[sewn.index];
      const material = clothMaterial(
        sewn,
        wish.hasFitMap ? { ...garment, hex: '#f4f4f4' } : garment,
        pictures[sewn.index],
      );
      const mesh = figure.setLoosePart(
        partName(layer),
        { ...drawn[layer], triangles: sewn.triangles },
        material,
        sewn.uvs,
      );
      shadeCloth(mesh.geometry, drawn[layer]);
      return mesh;
    });
    this.shown = { ...dressed, figure, wish, meshes };
    figure.follower = this.followerOf(this.shown);
  }

  private followerOf(shown: Shown): Figure['follower'] {
    if (shown.meshes.length === 0) return undefined;
    let isBusy = false;
    let owedS = 0;
    return async (pose, elapsedS) => {
      owedS += elapsedS;
      if (isBusy) return;
      const moved = this.work.advance(pose, owedS, shown.wish.hasFitMap);
      [isBusy, owedS] = [true, 0];
      const drawn = await moved;
      isBusy = false;
      if (this.shown === shown) this.show(shown, pose, drawn);
    };
  }

  private show(shown: Shown, pose: LivePose, drawn: Drawn[]): void {
    shown.drawn = drawn;
    shown.figure.pose(pose);
    drawn.forEach((each, layer) => {
      shown.figure.moveLoosePart(partName(layer), each.positionsM);
      shadeCloth(shown.meshes[layer].geometry, each);
    });
  }
}
