// A small picture of a depth frame, for the console.
import { Camera } from '../../calibration/camera.ts';
import { clamp } from '../../models/math/scalar.ts';
import type { Setup } from '../sensors/frame-source.ts';
import type { DepthPicture } from '../web/operator-messages.ts';

const WIDEST_PX = 256;
const RANGE_MM = [500, 5000] as const;
const ZONE_CORNERS = 48;
const BLOCKS_ACROSS = 16;
const NEARER_THAN_ROOM_MM = 150;
/** Fewer pixels than this share of a block are an edge's noise. */
const LEAST_SHARE_OF_BLOCK = 0.04;

const shadeOf = (depthMm: number): number =>
  depthMm && clamp(Math.round((255 * (depthMm - RANGE_MM[0])) / (RANGE_MM[1] - RANGE_MM[0])), 1, 255);

/** Returns a painter. With `hidesPeople`, whatever is not the empty room shows only as coarse blocks. */
export function depthPainter({
  lens,
  mount,
  zone,
  emptyRoomMm,
}: Setup): (depthMm: Uint16Array, hidesPeople: boolean) => DepthPicture {
  const step = Math.ceil(lens.width / WIDEST_PX);
  const [width, height] = [Math.floor(lens.width / step), Math.floor(lens.height / step)];
  const edge: DepthPicture['zone'] = [];
  if (mount && zone) {
    const camera = new Camera(lens, mount);
    for (let angle = 0; angle < 2 * Math.PI; angle += (2 * Math.PI) / ZONE_CORNERS) {
      camera.project(zone.xM + zone.radiusM * Math.cos(angle), 0, zone.zM + zone.radiusM * Math.sin(angle));
      edge.push([camera.column / step, camera.row / step]);
    }
  }
  const side = Math.ceil(width / BLOCKS_ACROSS);
  const eachPixel = (visit: (at: number, pixel: number, block: number) => void): void => {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        visit(y * width + x, step * (y * lens.width + x), Math.floor(y / side) * BLOCKS_ACROSS + Math.floor(x / side));
    }
  };

  return (depthMm, hidesPeople) => {
    const shades = new Uint8Array(width * height);
    const [counts, sumsMm] = [0, 0].map(() => new Float64Array(BLOCKS_ACROSS * Math.ceil(height / side)));
    eachPixel((at, pixel, block) => {
      const roomMm = emptyRoomMm?.[pixel] ?? 0;
      const isNew = depthMm[pixel] > 0 && (roomMm === 0 || depthMm[pixel] < roomMm - NEARER_THAN_ROOM_MM);
      shades[at] = shadeOf(hidesPeople && (isNew || depthMm[pixel] === 0) ? roomMm : depthMm[pixel]);
      if (!isNew) return;
      counts[block]++;
      sumsMm[block] += depthMm[pixel];
    });
    if (hidesPeople)
      eachPixel((at, _, block) => {
        if (counts[block] > LEAST_SHARE_OF_BLOCK * side ** 2) shades[at] = shadeOf(sumsMm[block] / counts[block]);
      });
    return { width, height, shades, zone: edge };
  };
}
