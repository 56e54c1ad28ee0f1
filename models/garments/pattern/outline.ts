// A convex level outline, held as its reach in each direction. Adding to every reach lets it out evenly, the larger of
// two reaches wraps both outlines, and the mean reach times 2π is the girth.
import { Vector3 } from 'three';
import { cutSection } from '../../body/section.ts';
import { UP } from '../../math/axes.ts';
import { interpolate, lerp, mean } from '../../math/scalar.ts';

/** Direction 0 is forward, and they turn toward the figure's left. */
export type Outline = number[];

const DIRECTIONS = 64;
const STEP_RAD = (2 * Math.PI) / DIRECTIONS;
const SINES = Array.from({ length: DIRECTIONS }, (_, at) => Math.sin(at * STEP_RAD));
const COSINES = SINES.map((_, at) => Math.cos(at * STEP_RAD));

export const around = <Item>(loop: Item[], at: number): Item => loop[((at % loop.length) + loop.length) % loop.length];

export const girthOf = (outline: Outline): number => 2 * Math.PI * mean(outline);

export const letOut = (outline: Outline, girthM: number): Outline =>
  outline.map((reachM) => reachM + girthM / (2 * Math.PI));

export const withGirth = (outline: Outline, girthM: number): Outline => letOut(outline, girthM - girthOf(outline));

export const between = (a: Outline, b: Outline, share: number): Outline => a.map((at, way) => lerp(at, b[way], share));

export const wrapping = (a: Outline, b: Outline): Outline => a.map((reachM, way) => Math.max(reachM, b[way]));

/** The skin's outline at a height, with its corners rounded. */
export function outlineAt(positionsM: Float32Array, edges: Uint32Array, heightM: number): Outline {
  const cornersM = cutSection(positionsM, edges, UP, heightM).outlineM();
  const outline = SINES.map((sine, way) => {
    let reachM = -Infinity;
    for (let at = 0; at < cornersM.length; at += 3) {
      reachM = Math.max(reachM, sine * cornersM[at] + COSINES[way] * cornersM[at + 2]);
    }
    return reachM;
  });
  return outline.map((reachM, way) => (around(outline, way - 1) + 2 * reachM + around(outline, way + 1)) / 4);
}

/** `count` evenly spaced points whose polygon has the outline's girth, from the share `firstTurn` of a turn on. */
export function ringOn(outline: Outline, heightM: number, count: number, firstTurn = 0): Vector3[] {
  const corners = Array.from({ length: DIRECTIONS + 1 }, (_, step) => {
    const way = (step + firstTurn * DIRECTIONS) % DIRECTIONS;
    const slopeM = (around(outline, way + 1) - around(outline, way - 1)) / (2 * Math.sin(STEP_RAD));
    const [reachM, sine, cosine] = [outline[way], SINES[way], COSINES[way]];
    return new Vector3(reachM * sine + slopeM * cosine, heightM, reachM * cosine - slopeM * sine);
  });
  const ring = resample(corners, count).slice(0, count);
  const centre = ring.reduce((sum, point) => sum.addScaledVector(point, 1 / count), new Vector3());
  const scale = girthOf(outline) / ring.reduce((sum, point, at) => sum + point.distanceTo(around(ring, at + 1)), 0);
  return ring.map((point) => point.sub(centre).multiplyScalar(scale).add(centre));
}

/** Divides a line into equal steps, and returns their ends. */
export function resample(line: Vector3[], steps: number): Vector3[] {
  const alongM = [0];
  for (let at = 1; at < line.length; at++) alongM.push(alongM[at - 1] + line[at].distanceTo(line[at - 1]) + 1e-9);
  const numbers = line.map((_, at) => at);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const at = interpolate(alongM, numbers, (alongM[line.length - 1] * step) / steps);
    const from = Math.min(Math.floor(at), line.length - 2);
    return line[from].clone().lerp(line[from + 1], at - from);
  });
}
