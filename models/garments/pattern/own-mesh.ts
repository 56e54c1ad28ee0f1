// A retailer's mesh, however fine, rides on a coarse copy of itself, which is what is simulated.
import { InputError } from '../../input-error.ts';
import { type Adjacency, adjacencyOf, edgesWhere, neighboursOf, pointAt } from '../../math/mesh.ts';
import { pickRows } from '../cloth/collider.ts';
import { distanceBetween, rimOf, type Weave } from '../cloth/weave.ts';
import type { OwnMesh } from '../garment.ts';
import { GIRTHS } from '../sizing/chart.ts';
import { type Cut, measurementOf } from '../sizing/cut.ts';
import type { Block } from './block.ts';
import { footingFinder, packFootings } from './embed.ts';
import type { Pattern, Region, Surface } from './pattern.ts';
import { subdivide } from './subdivide.ts';

const WELD_M = 0.0005;
const SPACING_M = 0.02;
const MOST_PARTICLES = 9000;
const FURTHEST_M = 3;
/** Skin would come through a larger face. */
const LONGEST_EDGE_M = 0.035;
const MOST_NEW_VERTICES = 100_000;
/** A separate piece with less of the cloth than this, such as a button or a pocket, only rides on the rest. */
const LEAST_PIECE_SHARE = 0.08;

/** Triangles in which vertices at one place, as files have along their texture seams, are one vertex. */
function welded({ positions, triangles }: OwnMesh): Uint32Array {
  const firstAt = new Map<string, number>();
  const firsts = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const place = `${pointAt(positions, vertex).divideScalar(WELD_M).round().toArray()}`;
    if (!firstAt.has(place)) firstAt.set(place, vertex);
    return firstAt.get(place) as number;
  });
  return triangles.map((vertex) => firsts[vertex]);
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

export function coarsen(given: OwnMesh): { weave: Weave; surface: Surface } {
  if (!given.positions.every((partM) => Math.abs(partM) < FURTHEST_M))
    throw new InputError('The mesh reaches further than any garment does. Is it in metres?');
  const mesh = subdivide(given, LONGEST_EDGE_M, MOST_NEW_VERTICES);
  const { positions } = mesh;
  const count = positions.length / 3;
  const fine = welded(mesh);
  const owners = ownersOf(positions, fine);
  const faces = new Map<string, number[]>();
  for (let at = 0; at < fine.length; at += 3) {
    const corners = [0, 1, 2].map((corner) => owners[fine[at + corner]]);
    if (new Set(corners).size === 3) faces.set(`${corners.toSorted()}`, corners);
  }
  const corners = Uint32Array.from([...faces.values()].flat());
  const least = Math.max(3, LEAST_PIECE_SHARE * new Set(corners).size);
  const kept = Uint32Array.from(
    piecesOf(adjacencyOf(corners, count)).flatMap((piece) => (piece.length < least ? [] : piece)),
  );
  if (kept.length === 0) throw new InputError('The mesh has no large, joined piece of cloth. Sew its panels together.');
  if (kept.length > MOST_PARTICLES)
    throw new InputError('The mesh has too much cloth for one garment. Is it in metres?');

  const particleOf = new Map(Array.from(kept, (vertex, particle) => [vertex, particle]));
  const triangles = corners
    .filter((vertex) => particleOf.has(vertex))
    .map((vertex) => particleOf.get(vertex) as number);
  const restM = pickRows(positions, 3, kept);
  const threads = edgesWhere(adjacencyOf(triangles, kept.length), () => true);
  const weft = threads.filter((_, end) => {
    const [from, to] = [threads[end & ~1], threads[end | 1]];
    return Math.abs(restM[3 * from + 1] - restM[3 * to + 1]) < 0.75 * distanceBetween(restM, from, to);
  });
  const weave = { restM, triangles, threads, weft, bias: new Uint32Array() };

  const near = new Int32Array(count).fill(-1);
  for (const [at, vertex] of mesh.triangles.entries()) near[vertex] = particleOf.get(owners[fine[at]]) ?? -1;
  const nearest = (vertex: number): number =>
    kept.reduce(
      (found, each, at) =>
        distanceBetween(positions, vertex, each) < distanceBetween(positions, vertex, kept[found]) ? at : found,
      0,
    );
  const nearestByOwner = new Map<number, number>();
  const findFooting = footingFinder(weave);
  const footings = Array.from(near, (particle, vertex) => {
    if (particle < 0 && !nearestByOwner.has(owners[vertex])) nearestByOwner.set(owners[vertex], nearest(vertex));
    return findFooting(
      pointAt(positions, vertex),
      particle < 0 ? (nearestByOwner.get(owners[vertex]) as number) : particle,
    );
  });
  const uvs = mesh.uvs ?? positions.filter((_, at) => at % 3 < 2);
  return {
    weave,
    surface: { ...packFootings(footings), triangles: mesh.triangles, uvs, shades: new Float32Array(count).fill(1) },
  };
}

/** The edges that run round the mannequin beside each of its tapes. */
function regionsOf({ restM, threads }: Weave, { mannequin }: Block, cut: Cut): Region[] {
  return GIRTHS.filter((at) => at in cut.easeMm).flatMap((at) => {
    const tapes = (mannequin.readings[measurementOf(at, cut) ?? 'stature'].sections ?? []).map((section) => {
      const outlineM = section.outlineM();
      const [first, second] = [0, Math.floor(outlineM.length / 12)].map((corner) =>
        pointAt(outlineM, corner).sub(section.centreM),
      );
      return { centreM: section.centreM, normal: first.cross(second).normalize(), reachM: section.girthM / 5 + 0.02 };
    });
    const beside = threads.filter((_, end) => {
      const [from, to] = [pointAt(restM, threads[end & ~1]), pointAt(restM, threads[end | 1])];
      return tapes.some(({ centreM, normal, reachM }) => {
        const isNear =
          from.distanceTo(centreM) < reachM && Math.abs(normal.dot(from) - normal.dot(centreM)) < 1.5 * SPACING_M;
        return isNear && Math.abs(normal.dot(to) - normal.dot(from)) < 0.5 * from.distanceTo(to);
      });
    });
    return beside.length > 0 ? [{ at, threads: beside, rings: 0 }] : [];
  });
}

/** `weave` lies on the block's mannequin. Its highest opening is taken for the waistband or the neckline. */
export function ownPattern(weave: Weave, surface: Surface, block: Block, cut: Cut): Pattern {
  const heightOf = (particle: number): number => weave.restM[3 * particle + 1];
  const rim = rimOf(weave.triangles);
  const candidates = rim.length > 0 ? rim : Array.from(new Set(weave.triangles));
  const topM = Math.max(...candidates.map(heightOf));
  const held = candidates.filter((particle) => heightOf(particle) > topM - 0.06);
  return { ...weave, held, regions: regionsOf(weave, block, cut), surface, markings: [] };
}
