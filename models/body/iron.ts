// Smooths away skin that has folded over itself, which shows as a knife-edged ridge or as a triangle that faces inward.
// A sharp valley is only skin that touches, as between heavy thighs, and stays.
import { Triangle, Vector3 } from 'three';
import { type Adjacency, adjacencyOf, neighboursOf } from '../math/mesh.ts';
import type { AnyBodyModel } from './first-body.ts';

/** The cosine between two faces' normals, below which their edge is a knife's. */
const FOLDED_COSINE = -0.5;
const MOST_ROUNDS = 24;
const ROUNDS_PER_RING = 6;

interface Hinges {
  /** Four vertices a hinge: the ends of an edge, then the far corners of its two triangles. */
  corners: Uint32Array;
  /** Where in `corners` the hinges that start at each vertex begin. */
  firsts: Uint32Array;
  adjacency: Adjacency;
  /** For each of the adjacency's edges, the third corner of the triangle on its left, or -1. */
  apexes: Int32Array;
}

/** 1 for a ridge, -1 for a valley, and 0 where the normals agree better than `cosine`, which is at most 0. */
function foldAt(positionsM: Float32Array, corners: Uint32Array, at: number, cosine: number): number {
  const [from, to, left, right] = [3 * corners[at], 3 * corners[at + 1], 3 * corners[at + 2], 3 * corners[at + 3]];
  const ex = positionsM[to] - positionsM[from];
  const ey = positionsM[to + 1] - positionsM[from + 1];
  const ez = positionsM[to + 2] - positionsM[from + 2];
  const lx = positionsM[left] - positionsM[from];
  const ly = positionsM[left + 1] - positionsM[from + 1];
  const lz = positionsM[left + 2] - positionsM[from + 2];
  const rx = positionsM[right] - positionsM[from];
  const ry = positionsM[right + 1] - positionsM[from + 1];
  const rz = positionsM[right + 2] - positionsM[from + 2];
  // By Lagrange's identity, the dot product of the two faces' normals.
  const edgeSq = ex * ex + ey * ey + ez * ez;
  const leftAlong = ex * lx + ey * ly + ez * lz;
  const rightAlong = ex * rx + ey * ry + ez * rz;
  const agreement = leftAlong * rightAlong - edgeSq * (lx * rx + ly * ry + lz * rz);
  if (agreement >= 0) return 0;
  const leftSq = edgeSq * (lx * lx + ly * ly + lz * lz) - leftAlong ** 2;
  const rightSq = edgeSq * (rx * rx + ry * ry + rz * rz) - rightAlong ** 2;
  if (agreement >= cosine * Math.sqrt(leftSq * rightSq)) return 0;
  return (ey * lz - ez * ly) * rx + (ez * lx - ex * lz) * ry + (ex * ly - ey * lx) * rz < 0 ? 1 : -1;
}

const face = new Triangle();
const [edge, own, around, normal] = Array.from({ length: 4 }, () => new Vector3());

/** As long as twice the triangle's area. */
function normalOf(positionsM: Float32Array, a: number, b: number, c: number): Vector3 {
  face.a.fromArray(positionsM, 3 * a);
  face.b.fromArray(positionsM, 3 * b);
  face.c.fromArray(positionsM, 3 * c);
  return normal.subVectors(face.b, face.a).cross(edge.subVectors(face.c, face.a));
}

function facesInward(
  positionsM: Float32Array,
  { adjacency, apexes }: Hinges,
  triangle: [number, number, number],
): boolean {
  around.setScalar(0);
  for (const vertex of triangle) {
    own.setScalar(0);
    for (let slot = adjacency.starts[vertex]; slot < adjacency.starts[vertex + 1]; slot++)
      if (apexes[slot] >= 0) own.add(normalOf(positionsM, vertex, adjacency.neighbours[slot], apexes[slot]));
    around.add(own.normalize());
  }
  return normalOf(positionsM, ...triangle).dot(around) < 0;
}

function findHinges({ template: { rig, body }, shapeSpace }: AnyBodyModel): Hinges {
  const { triangles } = rig;
  const adjacency = adjacencyOf(triangles, body.positionsM.length / 3);
  const { starts, neighbours } = adjacency;
  const slotOf = (from: number, to: number): number => neighbours.indexOf(to, starts[from]);
  const apexes = new Int32Array(neighbours.length).fill(-1);
  for (let at = 0; at < triangles.length; at++) {
    const first = at - (at % 3);
    apexes[slotOf(triangles[at], triangles[first + ((at + 1) % 3)])] = triangles[first + ((at + 2) % 3)];
  }
  const [corners, firsts] = [new Uint32Array(2 * neighbours.length + 4), new Uint32Array(starts.length)];
  for (let from = 0, size = 0; from < starts.length - 1; firsts[++from] = size) {
    for (let slot = starts[from]; slot < starts[from + 1]; slot++) {
      const to = neighbours[slot];
      const across = to > from ? apexes[slotOf(to, from)] : -1;
      if (across < 0 || apexes[slot] < 0) continue;
      corners[size] = from;
      corners[size + 1] = to;
      corners[size + 2] = apexes[slot];
      corners[size + 3] = across;
      // A mannequin's own sharp edges are meant.
      if (shapeSpace || foldAt(body.positionsM, corners, size, 0) === 0) size += 4;
    }
  }
  return { corners, firsts, adjacency, apexes };
}

const knownHinges = new WeakMap<object, Hinges>();

/** Smooths the skin in place, only where it folds. Returns whether it did. */
export function ironFolds(model: AnyBodyModel, positionsM: Float32Array): boolean {
  const hinges = knownHinges.get(model.template) ?? findHinges(model);
  knownHinges.set(model.template, hinges);
  const { corners, firsts, adjacency } = hinges;
  const folded = new Set<number>();
  const search = (fromVertex: number, toVertex: number): void => {
    for (let at = firsts[fromVertex]; at < firsts[toVertex]; at += 4) {
      if (foldAt(positionsM, corners, at, 0) === 0) continue;
      const [from, to, left, right] = [corners[at], corners[at + 1], corners[at + 2], corners[at + 3]];
      if (
        foldAt(positionsM, corners, at, FOLDED_COSINE) > 0 ||
        facesInward(positionsM, hinges, [from, to, left]) ||
        facesInward(positionsM, hinges, [to, from, right])
      )
        folded.add(from).add(to).add(left).add(right);
    }
  };
  search(0, firsts.length - 1);
  const wasFolded = folded.size > 0;
  for (let round = 0; round < MOST_ROUNDS && folded.size > 0; round++) {
    // A fold that lasts is a whole pleat, which only the skin round it can draw out.
    for (let reach = ROUNDS_PER_RING; reach <= round; reach += ROUNDS_PER_RING)
      for (const vertex of [...folded]) for (const other of neighboursOf(adjacency, vertex)) folded.add(other);
    const touched = new Set(folded);
    for (const vertex of folded) {
      const ring = neighboursOf(adjacency, vertex);
      for (const other of ring) touched.add(other);
      for (let axis = 0; axis < 3; axis++) {
        const meanM = ring.reduce((sum, other) => sum + positionsM[3 * other + axis], 0) / ring.length;
        positionsM[3 * vertex + axis] = (positionsM[3 * vertex + axis] + meanM) / 2;
      }
    }
    folded.clear();
    for (const vertex of touched) search(vertex, vertex + 1);
  }
  return wasFolded;
}
