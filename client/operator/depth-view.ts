import type { DepthPicture } from '../../server/web/operator-messages.ts';
import { listen } from './connection.ts';

/** From near to far. */
const RAMP = [
  [255, 244, 214],
  [244, 170, 96],
  [186, 92, 92],
  [84, 72, 118],
  [30, 40, 62],
];
const NO_READING = [16, 16, 20];
const PALETTE = Array.from({ length: 256 }, (_, shade) => {
  const along = (shade / 256) * (RAMP.length - 1);
  const [from, to] = RAMP.slice(Math.floor(along));
  return [
    ...(shade === 0 ? NO_READING : from.map((level, channel) => level + (to[channel] - level) * (along % 1))),
    255,
  ];
});

export function depthCanvas(label: string): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), {
    className: 'depth',
    role: 'img',
    ariaLabel: label,
    width: 256,
    height: 212,
  });
}

export function drawDepth(canvas: HTMLCanvasElement, { width, height, shades, zone }: DepthPicture): void {
  const image = new ImageData(width, height);
  for (const [pixel, shade] of new Uint8Array(shades).entries()) image.data.set(PALETTE[shade], 4 * pixel);
  const context = Object.assign(canvas, { width, height }).getContext('2d') as CanvasRenderingContext2D;
  context.putImageData(image, 0, 0);
  for (const [x, y] of zone) context.lineTo(x, y);
  context.closePath();
  context.setLineDash([4, 3]);
  context.strokeStyle = '#fff';
  context.stroke();
}

export function liveDepth(signal: AbortSignal): HTMLCanvasElement {
  const canvas = depthCanvas('What the sensor sees. Nearer is brighter, and a dashed ring marks the scan zone.');
  listen('picture', (picture) => drawDepth(canvas, picture), signal);
  return canvas;
}
