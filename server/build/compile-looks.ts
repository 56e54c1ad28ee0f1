// Rebinds MakeHuman's eyes, brows and hair to the skin alone, since our bodies have none of its helper geometry.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { INFLUENCES } from '../../models/body/body.ts';
import { type Looks, placeAttachment, type TexturedAttachment } from '../../models/looks/attachment.ts';
import { type MakeHuman, SKIN_VERTEX_COUNT } from './makehuman.ts';
import { macroWeights, NEUTRAL_BUILD } from './training-bodies.ts';

const HAIRSTYLES = {
  short: 'short02',
  cropped: 'short04',
  bob: 'bob02',
  ponytail: 'ponytail01',
  afro: 'afro01',
  long: 'long01',
};

function nearestSkin(skinM: Float32Array, x: number, y: number, z: number): { vertex: number; distanceSq: number }[] {
  const nearest: { vertex: number; distanceSq: number }[] = [];
  for (let vertex = 0; vertex < SKIN_VERTEX_COUNT; vertex++) {
    const distanceSq =
      (skinM[3 * vertex] - x) ** 2 + (skinM[3 * vertex + 1] - y) ** 2 + (skinM[3 * vertex + 2] - z) ** 2;
    if (nearest.length === INFLUENCES && distanceSq >= nearest[INFLUENCES - 1].distanceSq) continue;
    nearest[Math.min(nearest.length, INFLUENCES - 1)] = { vertex, distanceSq };
    nearest.sort((a, b) => a.distanceSq - b.distanceSq);
  }
  return nearest;
}

/** Pages dye the hair themselves, so its picture needs only one shade and the opacity. That is a third smaller. */
function withoutColour(png: Uint8Array): Uint8Array {
  const { width, height, data: rgba } = decode(png);
  const data = new Uint8Array(2 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    data[2 * pixel] = (rgba[4 * pixel] + rgba[4 * pixel + 1]) / 2;
    data[2 * pixel + 1] = rgba[4 * pixel + 3];
  }
  return encode({ width, height, channels: 2, data }, { zlib: { level: 9 } });
}

/** Copies the textures into `folder`. */
export function compileLooks(makeHuman: MakeHuman, folder: string): Looks {
  const { positionsM: skinM } = makeHuman.morph(macroWeights(NEUTRAL_BUILD));
  const attach = (kind: string, name: string): TexturedAttachment => {
    const { placeOn, triangles, uvs, texturePath } = makeHuman.proxy(kind, name);
    const placedM = placeOn(skinM);
    const nearest = Array.from({ length: placedM.length / 3 }, (_, v) =>
      nearestSkin(skinM, placedM[3 * v], placedM[3 * v + 1], placedM[3 * v + 2]),
    );
    const anchorWeights = nearest.flatMap((found) => {
      const pulls = found.map(({ distanceSq }) => 1 / (distanceSq + 1e-5));
      return pulls.map((pull) => pull / pulls.reduce((sum, each) => sum + each));
    });
    const bound = {
      triangles,
      anchors: Uint16Array.from(nearest.flat(), ({ vertex }) => vertex),
      anchorWeights: Float32Array.from(anchorWeights),
      offsetsM: new Float32Array(placedM.length),
    };
    const texture = `${name.toLowerCase()}.png`;
    const png = readFileSync(texturePath);
    writeFileSync(join(folder, texture), kind === 'hair' ? withoutColour(png) : png);
    return { ...bound, offsetsM: placeAttachment(bound, skinM).map((part, at) => placedM[at] - part), uvs, texture };
  };
  return {
    eyes: attach('eyes', 'Low-Poly'),
    eyebrows: attach('eyebrows', 'eyebrow010'),
    hairstyles: Object.fromEntries(Object.entries(HAIRSTYLES).map(([style, name]) => [style, attach('hair', name)])),
  };
}
