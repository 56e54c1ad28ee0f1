// The tape needs one connected skin with short edges. Files have seams, loose parts and long triangles.
import { Vector3 } from 'three';
import { packSkin, type Rig } from '../body/body.ts';
import { best, cellOf, pointAt } from '../math/mesh.ts';
import { WORKING_STATURE_M } from './skeleton.ts';

type Influences = [joint: number, weight: number][];

/** A mesh being prepared: in our space, with our joints. */
export interface Draft {
  positionsM: number[];
  triangles: Uint32Array;
  uvs?: number[];
  influencesOf(vertex: number): Influences;
}

const WELD_STEP_M = 2e-5;
const TOUCHING_M = 0.015;
const NECK_HEIGHT_M = 0.84 * WORKING_STATURE_M;
/** The tape's bands round the head and neck are the narrowest. */
const LONGEST_EDGE_M = { head: 0.034, body: 0.08 };
const LINK_SAMPLES = 1500;

/** Halves long edges. Whether an edge is halved depends on it alone, so that no cracks open. */
export function withShortEdges(draft: Draft, onNewVertex: () => void): Draft {
  const { positionsM, uvs, triangles } = draft;
  const ownCount = positionsM.length / 3;
  const added: Influences[] = [];
  const influencesOf = (vertex: number): Influences =>
    vertex < ownCount ? draft.influencesOf(vertex) : added[vertex - ownCount];
  const [start, end] = [new Vector3(), new Vector3()];
  const excessOf = (from: number, to: number): number =>
    start.fromArray(positionsM, 3 * from).distanceTo(end.fromArray(positionsM, 3 * to)) /
    (Math.min(start.y, end.y) > NECK_HEIGHT_M ? LONGEST_EDGE_M.head : LONGEST_EDGE_M.body);
  const middles = new Map<string, number>();
  const middleOf = (from: number, to: number): number => {
    const edge = `${Math.min(from, to)} ${Math.max(from, to)}`;
    if (!middles.has(edge)) {
      onNewVertex();
      middles.set(edge, positionsM.length / 3);
      positionsM.push(...pointAt(positionsM, from).add(pointAt(positionsM, to)).divideScalar(2));
      uvs?.push((uvs[2 * from] + uvs[2 * to]) / 2, (uvs[2 * from + 1] + uvs[2 * to + 1]) / 2);
      const weights = new Map<number, number>();
      for (const [joint, weight] of [...influencesOf(from), ...influencesOf(to)])
        weights.set(joint, (weights.get(joint) ?? 0) + weight / 2);
      added.push([...weights]);
    }
    return middles.get(edge) as number;
  };
  const done: number[] = [];
  const add = (a: number, b: number, c: number): void => {
    const [ab, bc, ca] = [excessOf(a, b), excessOf(b, c), excessOf(c, a)];
    const most = Math.max(ab, bc, ca);
    if (!(most > 1)) {
      done.push(a, b, c);
      return;
    }
    const [from, to, apex] = most === ab ? [a, b, c] : most === bc ? [b, c, a] : [c, a, b];
    const middle = middleOf(from, to);
    add(from, middle, apex);
    add(middle, to, apex);
  };
  for (let at = 0; at < triangles.length; at += 3) add(triangles[at], triangles[at + 1], triangles[at + 2]);
  return { positionsM, uvs, triangles: new Uint32Array(done), influencesOf };
}

/** Joins vertices that lie at one place. `vertices` tells, for each draft, where each of its own went. */
export function weld(drafts: Draft[]): { positionsM: Float32Array; rig: Rig; vertices: Uint32Array[] } {
  const [positionsM, triangles, sources]: [number[], number[], [Draft, number][]] = [[], [], []];
  const welded = new Map<number, number>();
  const point = new Vector3();
  const vertices = drafts.map((draft) => {
    const isUsed = new Uint8Array(draft.positionsM.length / 3);
    for (const corner of draft.triangles) isUsed[corner] = 1;
    const own = new Uint32Array(isUsed.length).map((_, vertex) => {
      if (!isUsed[vertex]) return 0;
      const cell = cellOf(point.fromArray(draft.positionsM, 3 * vertex), WELD_STEP_M);
      if (!welded.has(cell)) {
        welded.set(cell, sources.push([draft, vertex]) - 1);
        positionsM.push(point.x, point.y, point.z);
      }
      return welded.get(cell) as number;
    });
    for (const corner of draft.triangles) triangles.push(own[corner]);
    return own;
  });
  const skin = packSkin(sources.length, (vertex) => sources[vertex][0].influencesOf(sources[vertex][1]));
  return {
    positionsM: new Float32Array(positionsM),
    rig: { triangles: new Uint32Array(triangles), ...skin },
    vertices,
  };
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
  const firsts = new Map<number, number>();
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
