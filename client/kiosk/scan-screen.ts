import type { Silhouette } from '../../server/web/messages.ts';

const SVG = 'http://www.w3.org/2000/svg';
const [FAR_RGB, NEAR_RGB] = [
  [120, 40, 16],
  [240, 160, 120],
];

export function drawSilhouette(canvas: HTMLCanvasElement, silhouette: Silhouette | null): void {
  const context = canvas.getContext('2d');
  context?.clearRect(0, 0, canvas.width, canvas.height);
  if (!silhouette) return;
  const picture = new ImageData(silhouette.width, silhouette.height);
  new Uint8Array(silhouette.shades).forEach((shade, pixel) => {
    if (shade > 0)
      picture.data.set(
        [...FAR_RGB.map((far, channel) => far + ((NEAR_RGB[channel] - far) * shade) / 255), 255],
        4 * pixel,
      );
  });
  Object.assign(canvas, { width: picture.width, height: picture.height });
  context?.putImageData(picture, 0, 0);
}

export function drawTurnRing(ring: SVGElement, sectors: boolean[]): void {
  ring.replaceChildren(
    ...sectors.map((isSeen, sector) => {
      const tick = document.createElementNS(SVG, 'path');
      tick.setAttribute('d', 'M-2.5 34h5l1 14h-7z');
      tick.setAttribute('transform', `rotate(${(360 * sector) / sectors.length})`);
      tick.classList.toggle('seen', isSeen);
      return tick;
    }),
  );
}
