// The kiosk's emblem and guide: a figure made of tape-measure rings, in the scan's pose. It is nobody's body.
import { CubicInterpolant } from 'three';
import { smoothstep } from '../../models/math/scalar.ts';

/** Height, then the ring's centre (sideways, forward) and half-axes (across, deep), in centimetres. */
type Ring = [y: number, x: number, z: number, across: number, deep: number];

// biome-ignore format: a table
const PARTS: Record<'trunk' | 'leg' | 'arm', Ring[]> = {
  trunk: [
    [84, 0, -1, 17.4, 10.6], [90, 0, -1.6, 17.6, 11.8], [98, 0, -0.6, 15.8, 10.4], [108, 0, 0.6, 12.8, 8.8],
    [117, 0, 0.8, 13.8, 9.8], [126, 0, 1.4, 15.4, 11.6], [134, 0, 0, 16.4, 9.6], [139, 0, -1, 18.6, 7.4],
    [142, 0, -1.4, 15, 6.2], [145, 0, -1.4, 7.4, 5.4], [149, 0, -0.8, 4.9, 5.1], [153, 0, 1.4, 5.4, 7.4],
    [158, 0, 1.2, 7, 9], [164, 0, 0.6, 7.6, 9.6], [169, 0, 0.4, 6, 7.6], [172, 0, 0.4, 1.6, 2],
  ],
  leg: [
    [0, 13.5, 4, 4.2, 11.4], [3, 13.3, 2.6, 3.9, 9.4], [8, 13, -1.6, 2.9, 3.8], [15, 12.7, -1.8, 3.1, 3.5],
    [33, 12, -2.2, 5.4, 5.7], [44, 11.2, -0.6, 4.8, 5.1], [51, 10.8, 0.4, 5.4, 5.8], [68, 9.8, 0.4, 7.7, 8.3], [84, 8.8, -0.6, 8.6, 9.8],
  ],
  arm: [
    [77, 48.5, 3, 0.9, 1.6], [83, 47, 2.6, 2, 4.2], [88, 44.6, 2, 2.4, 3.8], [92, 42.4, 1.4, 2.3, 2.6],
    [105, 35.4, -0.4, 4.1, 3.8], [112, 31.4, -1.4, 3.9, 3.7], [124, 25, -1.4, 4.9, 4.6], [134, 19.8, -1.2, 5.4, 5.4], [139, 16, -1, 4, 4.6],
  ],
};
const SPACING_CM = 2;
const FRAME_CM = { width: 112, height: 196, floor: 13 };
/** How flat a circle looks, seen from a little above. */
const TILT = 0.24;
const TAPES_CM = [90, 108, 126];
const FRAME_MS = { usual: 40, calm: 40_000 };

const RINGS = Object.entries(PARTS).flatMap(([part, rows]) => {
  const curve = new CubicInterpolant(
    Float32Array.from(rows, ([y]) => y),
    Float32Array.from(rows.flatMap((row) => row.slice(1))),
    4,
    new Float32Array(4),
  );
  const rings: Ring[] = [];
  for (let y = SPACING_CM * Math.ceil(rows[0][0] / SPACING_CM); y <= rows[rows.length - 1][0]; y += SPACING_CM) {
    const [x, z, across, deep] = curve.evaluate(y);
    rings.push([y, x, z, across, deep]);
    if (part !== 'trunk') rings.push([y, -x, z, across, deep]);
  }
  return rings;
});

/** Each ring is filled, from the floor up and from the back forward, so that it hides what lies behind it. */
function draw(canvas: HTMLCanvasElement, headingRad: number): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = Math.min(width / FRAME_CM.width, height / FRAME_CM.height);
  const { color, backgroundColor } = getComputedStyle(canvas);
  context.reset();
  Object.assign(context, { strokeStyle: color, fillStyle: backgroundColor });
  const [cos, sin] = [Math.cos(headingRad), Math.sin(headingRad)];
  const depthOf = ([y, x, z]: Ring): number => z * cos - x * sin + TILT * y * 8;
  for (const [y, x, z, across, deep] of RINGS.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    context.setTransform(
      scale,
      0,
      0,
      TILT * scale,
      width / 2,
      height / 2 + scale * (FRAME_CM.height / 2 - FRAME_CM.floor - y),
    );
    context.beginPath();
    context.ellipse(x * cos + z * sin, z * cos - x * sin, across, deep, -headingRad, 0, 2 * Math.PI);
    context.resetTransform();
    context.lineWidth = Math.max(0.6, scale * (x === 0 && TAPES_CM.includes(y) ? 0.8 : 0.2));
    context.fill();
    context.stroke();
  }
}

const HEADINGS_RAD = {
  still: () => 0,
  slowly: (timeS: number) => 0.35 + 0.3 * timeS,
  // It faces the shopper for a moment, then turns at the pace that they should.
  turning: (timeS: number) => 2 * Math.PI * smoothstep(1.5, 11.5, timeS % 12),
};

/** Draws only while the canvas is on show. */
export function animateForm(canvas: HTMLCanvasElement, manner: () => keyof typeof HEADINGS_RAD): void {
  const calm = matchMedia('(prefers-reduced-motion: reduce)');
  let timer: number | undefined;
  new ResizeObserver(() => {
    clearInterval(timer);
    if (canvas.clientWidth === 0) return;
    const startMs = performance.now();
    const drawNow = (): void => draw(canvas, HEADINGS_RAD[manner()]((performance.now() - startMs) / 1000));
    drawNow();
    timer = window.setInterval(drawNow, calm.matches ? FRAME_MS.calm : FRAME_MS.usual);
  }).observe(canvas);
}
