// A retailer's mesh, however fine, rides on a coarse copy of itself, which is what is simulated.
import { InputError } from '../../input-error.ts';
import {
  type Adjacency,
  adjacencyOf,
  best,
  cellOf,
  edgesWhere,
  gather,
  neighboursOf,
  pointAt,
} from '../../math/mesh.ts';
import { distanceBetween, rimOf, threadsWhere, type Weave } from '../cloth/weave.ts';
import type { OwnMesh } from '../garment.ts';
import { type Embedded, footingFinder, packFootings } from './embed.ts';
import type { Surface } from './pattern.ts';
import { seamsOf } from './seams.ts';
import { subdivide, TOO_MUCH_CLOTH } from './subdivide.ts';
import { type SkinNormals, windOutward } from './winding.ts';

export interface Coarse {
  weave: Weave;
  surface: Surface;
  /** The particles round its openings. An edge that is sewn to other cloth is no opening. */
  openRim: number[];
}

export const SPACING_M = 0.02;
const WELD_M = 0.0005;
const MOST_PARTICLES = 9000;
const FURTHEST_M = 3;
/** Skin would come through a larger face. */
const LONGEST_EDGE_M = 0.035;
const MOST_NEW_VERTICES = 100_000;
/** A separate piece with less of the cloth than this, such as a button or a pocket, only rides on the rest. */
const LEAST_PIECE_SHARE = 0.08;
/** A thread that rises by more of its length than this runs down the body, not round it. */
const STEEPEST_WEFT = 0.75;

/** For each vertex, the first at the same place: files repeat vertices along their texture seams. */
function weldsOf(positionsM: Float32Array): Uint32Array {
  const firstIn = new Map<number, number>();
  return Uint32Array.from({ length: positionsM.length / 3 }, (_, vertex) => {
    const cell = cellOf(pointAt(positionsM, vertex), WELD_M);
    const first = firstIn.get(cell) ?? vertex;
    firstIn.set(cell, first);
    return first;
  });
}

function piecesOf(adjacency: Adjacency): number[][] {
  const isSeen = new Uint8Array(adjacency.starts.length - 1);
  const pieces: number[][] = [];
  for (let first = 0; first < isSeen.length; first++) {
    if (isSeen[first]) continue;
    const piece = new Set([first]);
    for (const vertex of piece) {
      isSeen[vertex] = 1;
      for (const next of neighboursOf(adjacency, vertex)) piece.add(next);
    }
    pieces.push([...piece]);
  }
  return pieces;
}

/** Gives each vertex to the nearest of some that are `SPACING_M` apart along the mesh, starting with its rim. */
function ownersOf(positions: Float32Array, triangles: Uint32Array): Int32Array {
  const adjacency = adjacencyOf(triangles, positions.length / 3);
  const owners = new Int32Array(positions.length / 3).fill(-1);
  const distancesM = new Float32Array(owners.length).fill(SPACING_M);
  for (const seed of [...rimOf(triangles), ...piecesOf(adjacency).flat()]) {
    if (owners[seed] >= 0) continue;
    [owners[seed], distancesM[seed]] = [seed, 0];
    const reached = [seed];
    for (const vertex of reached) {
      for (const next of neighboursOf(adjacency, vertex)) {
        const distanceM = distanceBetween(positions, seed, next);
        if (owners[next] === seed || distanceM >= distancesM[next]) continue;
        [owners[next], distancesM[next]] = [seed, distanceM];
        reached.push(next);
      }
    }
  }
  return owners;
}

/** The faces between three owners, on the pieces that are large enough to simulate, and each particle's vertex. */
function particlesOf(owners: Int32Array, welded: Uint32Array): { vertices: Uint32Array; faces: Uint32Array } {
  const byCorners = new Map<string, number[]>();
  for (let at = 0; at < welded.length; at += 3) {
    const corners = [0, 1, 2].map((corner) => owners[welded[at + corner]]);
    if (new Set(corners).size === 3) byCorners.set(`${corners.toSorted()}`, corners);
  }
  const faces = Uint32Array.from([...byCorners.values()].flat());
  const least = Math.max(3, LEAST_PIECE_SHARE * new Set(faces).size);
  const kept = new Set(
    piecesOf(adjacencyOf(faces, owners.length)).flatMap((piece) => (piece.length < least ? [] : piece)),
  );
  if (kept.size === 0) throw new InputError('The mesh has no large, joined piece of cloth. Sew its panels together.');
  if (kept.size > MOST_PARTICLES) throw new InputError(TOO_MUCH_CLOTH);
  return { vertices: Uint32Array.from(kept), faces: faces.filter((vertex) => kept.has(vertex)) };
}

/** `particleOf` knows the owners that became particles. A vertex of any other rides on the nearest cloth. */
function embed(
  positionsM: Float32Array,
  owners: ArrayLike<number>,
  particleOf: Map<number, number>,
  weave: Weave,
): Embedded {
  const findFooting = footingFinder(weave);
  const vertices = [...particleOf.keys()];
  const nearOwner = new Map(particleOf);
  return packFootings(
    Array.from(owners, (owner, vertex) => {
      const near =
        nearOwner.get(owner) ?? best(vertices.keys(), (at) => -distanceBetween(positionsM, owner, vertices[at]));
      nearOwner.set(owner, near);
      return findFooting(pointAt(positionsM, vertex), near);
    }),
  );
}

/** `skinNormals` are those of the mannequin that the mesh was modelled on. */
export function coarsen(given: OwnMesh, skinNormals: SkinNormals): Coarse {
  if (!given.positions.every((partM) => Math.abs(partM) < FURTHEST_M))
    throw new InputError('The mesh reaches further than any garment does. Is it in metres?');
  const mesh = subdivide(given, LONGEST_EDGE_M, MOST_NEW_VERTICES);
  const { positions } = mesh;
  const welds = weldsOf(positions);
  const fine = windOutward(mesh, welds, skinNormals);
  const welded = fine.map((vertex) => welds[vertex]);
  const owners = ownersOf(positions, welded);
  const { vertices, faces } = particlesOf(owners, welded);

  const particleOf = new Map(Array.from(vertices, (vertex, particle) => [vertex, particle]));
  const triangles = faces.map((vertex) => particleOf.get(vertex) as number);
  const restM = gather(positions, 3, vertices);
  const adjacency = adjacencyOf(triangles, vertices.length);
  const { seams, openRim } = seamsOf({ restM, triangles }, adjacency);
  const threads = Uint32Array.from([...edgesWhere(adjacency, () => true), ...seams]);
  const weft = threadsWhere(
    threads,
    (from, to) => Math.abs(restM[3 * from + 1] - restM[3 * to + 1]) < STEEPEST_WEFT * distanceBetween(restM, from, to),
  );
  const weave = { restM, triangles, threads, weft, bias: new Uint32Array() };
  const surface = {
    ...embed(
      positions,
      welds.map((vertex) => owners[vertex]),
      particleOf,
      weave,
    ),
    triangles: fine,
    uvs: mesh.uvs ?? positions.filter((_, at) => at % 3 < 2),
    shades: new Float32Array(welds.length).fill(1),
  };
  return { weave, surface, openRim };
}
