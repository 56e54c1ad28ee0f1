// Cuts, drapes and moves clothes, off the page's thread.

import { expose, transfer } from 'comlink';
import type { Avatar } from '../../../models/body/avatar.ts';
import { visibleOf } from '../../../models/garments/covering.ts';
import { type Drawn, draw } from '../../../models/garments/drawn.ts';
import type { Garment } from '../../../models/garments/garment.ts';
import { Outfit, type Worn } from '../../../models/garments/outfit.ts';
import type { Marking } from '../../../models/garments/pattern/markings.ts';
import { InputError } from '../../../models/input-error.ts';
import type { BaseLayer } from '../../../models/looks/base-layer.ts';
import type { LivePose } from '../../../models/motion/flesh.ts';
import { physiqueOf } from '../../../models/motion/physique.ts';
import { idle } from '../../../models/motion/standing.ts';
import { hireTailor } from './hire-tailor.ts';

export interface Sewn {
  /** Its place among the garments that were asked for. */
  index: number;
  triangles: Uint32Array;
  uvs: Float32Array;
  markings: Marking[];
}

export interface Dressed {
  /** From the skin outward. */
  sewn: Sewn[];
  drawn: Drawn[];
  baseLayer: BaseLayer;
}

const SETTLING_FRAMES = 12;

let outfit: Outfit | undefined;

const sewnOf = ({ pattern: { surface, markings } }: Worn, index: number, triangles = surface.triangles): Sewn => ({
  index,
  triangles,
  uvs: surface.uvs,
  markings,
});

const work = {
  async wear(
    wearer: Pick<Avatar, 'body' | 'rig' | 'measurements'>,
    garments: Garment[],
    pose: LivePose,
    hasFitMap: boolean,
  ): Promise<Dressed> {
    outfit = new Outfit(await hireTailor(), wearer, garments, outfit);
    const { baseLayer, triangles } = visibleOf(outfit, wearer);
    return {
      sewn: outfit.worn.map((worn, at) => sewnOf(worn, garments.indexOf(worn.garment), triangles[at])),
      baseLayer,
      drawn: work.advance(pose, 0, hasFitMap),
    };
  },

  /** The garment on its own mannequin, standing at ease. */
  async display(garment: Garment): Promise<{ sewn: Sewn; drawn: Drawn }> {
    const tailor = await hireTailor();
    const mannequin = tailor.mannequinOf(garment);
    const shown = new Outfit(tailor, mannequin, [garment]);
    const [worn] = shown.worn;
    if (!worn) throw new InputError(`Size ${garment.size} does not fit the body that its chart names.`);
    const pose = idle(physiqueOf(mannequin)).poseAt(0);
    for (let frame = 0; frame < SETTLING_FRAMES; frame++) shown.advance(pose, 1 / 30);
    return { sewn: sewnOf(worn, 0), drawn: draw(worn, false) };
  },

  advance(pose: LivePose, elapsedS: number, hasFitMap: boolean): Drawn[] {
    outfit?.advance(pose, elapsedS);
    return work.redraw(hasFitMap);
  },

  redraw(hasFitMap: boolean): Drawn[] {
    const drawn = outfit?.worn.map((worn) => draw(worn, hasFitMap)) ?? [];
    return transfer(
      drawn,
      drawn.flatMap((each) => Object.values(each).map(({ buffer }) => buffer)),
    );
  },

  /** Drops the shopper's body. The patterns that are kept belong to no one. */
  forget(): void {
    outfit = undefined;
  },
};

export type ClothWork = typeof work;
expose(work);
