// Cuts, drapes and moves one figure's clothes, off the page's thread.
import { decode } from 'cbor-x';
import { expose, transfer } from 'comlink';
import type { Avatar } from '../../../models/body/avatar.ts';
import { BODY_MODEL_FILE } from '../../../models/body/body-model.ts';
import { CLOTH_KERNEL_FILE } from '../../../models/garments/cloth/kernel.ts';
import { coveringOf } from '../../../models/garments/covering.ts';
import { type Drawn, draw } from '../../../models/garments/drawn.ts';
import type { Garment } from '../../../models/garments/garment.ts';
import { Outfit } from '../../../models/garments/outfit.ts';
import type { Marking } from '../../../models/garments/pattern/markings.ts';
import { Tailor } from '../../../models/garments/tailor.ts';
import { type BaseLayer, baseLayerFor } from '../../../models/looks/base-layer.ts';
import type { LivePose } from '../../../models/motion/flesh.ts';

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

const fetchAsset = async (file: string): Promise<ArrayBuffer> => (await fetch(`/assets/${file}`)).arrayBuffer();

let tailor: Tailor | undefined;
let outfit: Outfit | undefined;

async function hireTailor(): Promise<Tailor> {
  const [model, kernel] = await Promise.all([BODY_MODEL_FILE, CLOTH_KERNEL_FILE].map(fetchAsset));
  return new Tailor(decode(new Uint8Array(model)), await WebAssembly.compile(kernel));
}

const work = {
  async wear(
    wearer: Pick<Avatar, 'body' | 'rig' | 'measurements'>,
    garments: Garment[],
    pose: LivePose,
    hasFitMap: boolean,
  ): Promise<Dressed> {
    tailor ??= await hireTailor();
    outfit = new Outfit(tailor, wearer, garments);
    const { body, rig } = wearer;
    return {
      sewn: outfit.worn.map(({ garment, pattern: { surface, markings } }) => ({
        index: garments.indexOf(garment),
        triangles: surface.triangles,
        uvs: surface.uvs,
        markings,
      })),
      baseLayer: baseLayerFor(body, rig, coveringOf(outfit, body.positionsM.length / 3)),
      drawn: work.advance(pose, 0, hasFitMap),
    };
  },

  advance(pose: LivePose, elapsedS: number, hasFitMap: boolean): Drawn[] {
    outfit?.advance(pose, elapsedS);
    const drawn = outfit?.worn.map((worn) => draw(worn, hasFitMap)) ?? [];
    return transfer(
      drawn,
      drawn.flatMap(({ positionsM, colours }) => [positionsM.buffer, colours.buffer]),
    );
  },

  /** Drops the shopper's body. The patterns that are kept belong to no one. */
  forget(): void {
    outfit = undefined;
  },
};

export type ClothWork = typeof work;
expose(work);
