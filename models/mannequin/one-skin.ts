// The tape needs one connected skin with short edges. Files have seams, loose parts and long triangles.
import { Vector3 } from 'three';
import { best, pointAt } from '../math/mesh.ts';
import { WORKING_STATURE_M } from './skeleton.ts';

/** A mesh being prepared: in our space, with our joints. */
export interface Draft {
  positionsM: number[];
  triangles: number[];
  uvs?: number[];
  influences: [joint: number, weight: number][][];
}

const WELD_STEP_M = 2e-5;
const TOUCHING_M = 0.015;
const NECK_HEIGHT_M = 0.84 * WORKING_STATURE_M;
/** The tape's bands round the head and neck are the narrowest. */
const LONGEST_EDGE_M = { head: 0.034, body: 0.08 };
const LINK_SAMPLES = 1500;

const cellOf = (point: Vector3, sizeM: number): string => point.clone().divideScalar(sizeM).round().toArray().join();

/** Halves long edges, in place. Whether an edge is halved depends on it alone, so that no cracks open. */
export function shortenEdges(draft: Draft, checkSize: (vertexCount: number) => void): void {
  const { positionsM, uvs, influences } = draft;
  const excessOf = (from: number, to: number): number => {
    const [a, b] = [pointAt(positionsM, from), pointAt(positionsM, to)];
    return a.distanceTo(b) / LONGEST_EDGE_M[Math.min(a.y, b.y) > NECK_HEIGHT_M ? 'head' : 'body'];
  };
  const middles = new Map<string, number>();
  const middleOf = (from: number, to: number): number => {
    const edge = `${Math.min(from, to)} ${Math.max(from, to)}`;
    if (!middles.has(edge)) {
      checkSize(influences.length);
      middles.set(edge, influences.length);
      positionsM.push(...pointAt(positionsM, from).add(pointAt(positionsM, to)).divideScalar(2));
      uvs?.push((uvs[2 * from] + uvs[2 * to]) / 2, (uvs[2 * from + 1] + uvs[2 * to + 1]) / 2);
      const weights = new Map<number, number>();
      for (const [joint, weight] of [...influences[from], ...influences[to]])
        weights.set(joint, (weights.get(joint) ?? 0) + weight / 2);
      influences.push([...weights]);
    }
    return middles.get(edge) as number;
  };
  const done: number[] = [];
  const add = (...corners: number[]): void => {
    const excesses = corners.map((corner, slot) => excessOf(corner, corners[(slot + 1) % 3]));
    const longest = excesses.indexOf(Math.max(...excesses));
    if (!(excesses[longest] > 1)) {
      done.push(...corners);
      return;
    }
    const [from, to, apex] = [0, 1, 2].map((step) => corners[(longest + step) % 3]);
    const middle = middleOf(from, to);
    add(from, middle, apex);
    add(middle, to, apex);
  };
  for (let at = 0; at < draft.triangles.length; at += 3) add(...draft.triangles.slice(at, at + 3));
  draft.triangles = done;
}

/** Joins vertices that lie at one place. `vertices` tells, for each draft, where each of its own went. */
export function weld(drafts: Draft[]): { whole: Draft; vertices: Uint32Array[] } {
  const whole: Draft = { positionsM: [], triangles: [], influences: [] };
  const welded = new Map<string, number>();
  const vertices = drafts.map(({ positionsM, triangles, influences }) => {
    const own = new Uint32Array(influences.length);
    // A vertex that no triangle uses is left out.
    for (const vertex of Uint32Array.from(new Set(triangles)).sort()) {
      const point = pointAt(positionsM, vertex);
      const cell = cellOf(point, WELD_STEP_M);
      if (!welded.has(cell)) {
        welded.set(cell, whole.influences.push(influences[vertex]) - 1);
        whole.positionsM.push(...point);
      }
      own[vertex] = welded.get(cell) as number;
    }
    for (const corner of triangles) whole.triangles.push(own[corner]);
    return own;
  });
  return { whole, vertices };
}

/** Triangles of no area that tie loose parts together: wherever they touch, or else where they are nearest. */
export function linksBetweenParts(positionsM: Float32Array, triangles: Uint32Array): number[] {
  const leaders = Array.from({ length: positionsM.length / 3 }, (_, vertex) => vertex);
  const partOf = (vertex: number): number => {
    let at = vertex;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  const join = (a: number, b: number): void => {
    leaders[partOf(a)] = partOf(b);
  };
  for (let at = 0; at < triangles.length; at++) join(triangles[at], triangles[at - (at % 3)]);
  const parts = leaders.map((_, vertex) => partOf(vertex));
  const links: number[] = [];
  const link = (a: number, b: number): void => {
    links.push(a, b, b);
    join(a, b);
  };
  const firsts = new Map<string, number>();
  parts.forEach((part, vertex) => {
    const cell = cellOf(pointAt(positionsM, vertex), TOUCHING_M);
    const first = firsts.get(cell) ?? vertex;
    firsts.set(cell, first);
    if (parts[first] !== part) link(vertex, first);
  });

  const all = [...firsts.values()];
  const thinned = (list: number[]): number[] =>
    list.filter((_, index) => index % Math.ceil(list.length / LINK_SAMPLES) === 0);
  const [point, other] = [new Vector3(), new Vector3()];
  const apartSq = (a: number, b: number): number =>
    point.fromArray(positionsM, 3 * a).distanceToSquared(other.fromArray(positionsM, 3 * b));
  for (const start of all) {
    if (partOf(start) === partOf(all[0])) continue;
    const inside = thinned(all.filter((vertex) => partOf(vertex) === partOf(start)));
    const outside = thinned(all.filter((vertex) => partOf(vertex) !== partOf(start)));
    const nearestTo = (vertex: number): number => best(outside, (each) => -apartSq(vertex, each));
    const from = best(inside, (vertex) => -apartSq(vertex, nearestTo(vertex)));
    link(from, nearestTo(from));
  }
  return links;
}
