// Paints a garment's flat pieces: the weave, and over it the sewing.
import { Color } from 'three';
import type { Marking } from '../../../models/garments/pattern/markings.ts';
import type { Fabric } from '../../../models/garments/styles.ts';
import { seededRandom } from '../../../models/math/random.ts';

const PIXELS_PER_M = 900;
const TILE_PIXELS = 192;
/** A retailer's picture of the cloth is taken to be this wide. */
export const PICTURE_WIDTH_M = 0.25;
const RIB_M = 0.006;

/** How much lighter or darker a pixel is, from its place and from noise that is its own, its column's and its row's. */
type Grain = (x: number, y: number, speck: number, warp: number, weft: number) => number;

const GRAINS: Record<Fabric['weave'], Grain> = {
  jersey: (_x, _y, speck, _warp, weft) => 0.05 * speck + 0.02 * weft,
  poplin: (x, y, speck, warp, weft) => 0.03 * (speck + warp + weft) + 0.03 * ((x + y) % 2),
  crepe: (_x, _y, speck) => 0.045 * speck,
  twill: (x, y, speck, warp) => 0.04 * speck + 0.015 * warp + 0.04 * Math.sin(((x + y) * Math.PI) / 2),
  denim: (x, y, speck, warp) => 0.09 * speck + 0.055 * warp + 0.05 * Math.sin(((x + y) * Math.PI) / 2),
  knit: (x, y, speck) =>
    0.07 * speck + 0.07 * Math.cos((x * Math.PI) / 3) + 0.04 * Math.sin(((y + Math.abs((x % 6) - 3)) * Math.PI) / 2),
};

function grainTile(weave: Fabric['weave']): OffscreenCanvas {
  const random = seededRandom(1);
  const noise = (): number => random.between(-1, 1);
  const [warps, wefts] = [0, 1].map(() => Array.from({ length: TILE_PIXELS }, noise));
  const image = new ImageData(TILE_PIXELS, TILE_PIXELS);
  for (let pixel = 0; pixel < TILE_PIXELS ** 2; pixel++) {
    const [x, y] = [pixel % TILE_PIXELS, Math.floor(pixel / TILE_PIXELS)];
    image.data.fill(128 + 160 * GRAINS[weave](x, y, noise(), warps[x], wefts[y]), 4 * pixel, 4 * pixel + 3);
    image.data[4 * pixel + 3] = 255;
  }
  const tile = new OffscreenCanvas(TILE_PIXELS, TILE_PIXELS);
  tile.getContext('2d')?.putImageData(image, 0, 0);
  return tile;
}

function sew(
  pen: OffscreenCanvasRenderingContext2D,
  { kind, points }: Marking,
  hex: string,
  weave: Fabric['weave'],
): void {
  const path = new Path2D();
  for (const [acrossM, downM] of points) path.lineTo(acrossM, downM);
  if (kind === 'patch' || kind === 'ribs') path.closePath();
  const stroke = (colour: string, widthM: number, dashesM: number[] = []): void => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: widthM, lineJoin: 'round' }).setLineDash(dashesM);
    pen.stroke(path);
  };
  if (kind === 'stitch') {
    stroke('#00000014', 0.004);
    stroke(weave === 'denim' ? '#c9975acc' : '#00000038', 0.0012, [0.0035, 0.0012]);
  } else if (kind === 'button') {
    const isPale = weave === 'poplin' || new Color(hex).getHSL({ h: 0, s: 0, l: 0 }).l > 0.6;
    const colour = weave === 'denim' ? '#b08d57' : isPale ? '#f4f1e8' : '#3a2a20';
    const radiusM = weave === 'twill' || weave === 'denim' ? 0.009 : 0.0058;
    const discs = [
      ['#00000048', 1.12, 0.0012],
      [colour, 1, 0],
      ['#00000024', 0.62, 0],
      ['#00000040', 0.22, 0],
    ] as const;
    for (const [acrossM, downM] of points) {
      for (const [fillStyle, share, dropM] of discs) {
        Object.assign(pen, { fillStyle }).beginPath();
        pen.arc(acrossM, downM + dropM, share * radiusM, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  } else {
    stroke('#00000010', 0.009);
    stroke('#00000048', 0.0018);
    pen.fillStyle = '#ffffff0a';
    if (kind === 'patch') pen.fill(path);
  }
  if (kind !== 'ribs') return;
  const [[leftM, topM], [rightM], [, bottomM]] = points;
  pen.fillStyle = '#00000030';
  for (let acrossM = leftM; acrossM < rightM; acrossM += RIB_M)
    pen.fillRect(acrossM, topM, 0.4 * RIB_M, bottomM - topM);
}

/** `sizeM` is the width and height of all the pieces as they lie. */
export function paintCloth(
  [widthM, heightM]: number[],
  markings: Marking[],
  { weave }: Fabric,
  hex: string,
  picture?: ImageBitmap,
): OffscreenCanvas {
  const canvas = new OffscreenCanvas(Math.ceil(PIXELS_PER_M * widthM), Math.ceil(PIXELS_PER_M * heightM));
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  const cover = (fillStyle: string | CanvasPattern | null, globalCompositeOperation: GlobalCompositeOperation): void =>
    Object.assign(pen, { fillStyle, globalCompositeOperation }).fillRect(0, 0, canvas.width, canvas.height);
  cover(hex, 'source-over');
  if (picture) {
    const print = pen.createPattern(picture, 'repeat');
    print?.setTransform(new DOMMatrix().scale((PIXELS_PER_M * PICTURE_WIDTH_M) / picture.width));
    cover(print, 'source-over');
  } else cover(pen.createPattern(grainTile(weave), 'repeat'), 'hard-light');
  pen.globalCompositeOperation = 'source-over';
  pen.scale(canvas.width / widthM, canvas.height / heightM);
  for (const marking of markings) sew(pen, marking, hex, weave);
  return canvas;
}
