// The body as cloth meets it.
import { INFLUENCES, type Rig, segmentsOf } from '../../body/body.ts';
import { SEGMENTS } from '../../body/skeleton.ts';
import {
  type Adjacency,
  adjacencyOf,
  best,
  gather,
  indicesWhere,
  neighboursOf,
  vertexNormals,
} from '../../math/mesh.ts';
import type { Kernel } from './kernel.ts';
import { distanceBetween } from './weave.ts';

/** The skin without the head and the toes, which hold two vertices in five and which no garment reaches. */
export interface ColliderMesh {
  /** Each vertex's number in the whole body. */
  vertices: Uint32Array;
  rig: Rig;
  adjacency: Adjacency;
  /** Parts that can press cloth against each other have different numbers. */
  parts: Uint32Array;
  samples: Uint32Array;
}

const SAMPLE_SPACING_M = 0.055;
/** The kernel passes over this many at once when they are out of reach. */
const GROUP_SAMPLES = 16;
const TIP_RADIUS_M = 0.016;
const MOST_PADDING_M = 0.006;

function partOf(segment: string): number {
  if (!/^[lr]_/.test(segment) || /clavicle|scapula/.test(segment)) return 0;
  const limb = [/thigh/, /calf|foot/, /upperarm/, /./].findIndex((pattern) => pattern.test(segment));
  return 1 + 2 * limb + Number(segment.startsWith('r'));
}

export const isArm = (part: number): boolean => part >= partOf('l_upperarm');

/** One vertex for each small cube of space and each way that the skin faces in it. */
function spreadSamples(positionsM: Float32Array, normals: Float32Array, parts: Uint32Array): Uint32Array {
  const byCell = new Map<string, number>();
  parts.forEach((part, vertex) => {
    const cell = [0, 1, 2].map((axis) => Math.floor(positionsM[3 * vertex + axis] / SAMPLE_SPACING_M));
    byCell.set(`${cell} ${part} ${normals[3 * vertex] > 0}`, vertex);
  });
  const samples = [...byCell.values()].slice(byCell.size % 4);
  return Uint32Array.from(
    [...new Set(parts)].flatMap((part) =>
      grouped(
        samples.filter((vertex) => parts[vertex] === part),
        positionsM,
      ),
    ),
  );
}

/** Orders samples so that each run of `GROUP_SAMPLES` lies together, and fills the last run with repeats. */
function grouped(samples: number[], positionsM: Float32Array): number[] {
  if (samples.length <= GROUP_SAMPLES)
    return Array.from({ length: GROUP_SAMPLES }, (_, at) => samples[at % samples.length]);
  const alongM = (axis: number): number[] => samples.map((vertex) => positionsM[3 * vertex + axis]);
  const axis = best([0, 1, 2], (each) => Math.max(...alongM(each)) - Math.min(...alongM(each)));
  const sorted = samples.toSorted((a, b) => positionsM[3 * a + axis] - positionsM[3 * b + axis]);
  const half = GROUP_SAMPLES * Math.ceil(samples.length / GROUP_SAMPLES / 2);
  return [sorted.slice(0, half), sorted.slice(half)].flatMap((side) => grouped(side, positionsM));
}

/** It serves every body of the same rig. */
export function colliderMeshOf(positionsM: Float32Array, rig: Rig): ColliderMesh {
  const segments = Array.from(segmentsOf(rig), (segment) => SEGMENTS[segment]);
  const isKept = segments.map((segment) => !/head|toes/.test(segment));
  const corners: number[] = [];
  for (let at = 0; at < rig.triangles.length; at += 3) {
    const [a, b, c] = [rig.triangles[at], rig.triangles[at + 1], rig.triangles[at + 2]];
    if (isKept[a] && isKept[b] && isKept[c]) corners.push(a, b, c);
  }
  const used = new Set(corners);
  const vertices = indicesWhere(segments.length, (vertex) => used.has(vertex));
  const renumbered = new Uint32Array(segments.length);
  for (const [index, vertex] of vertices.entries()) renumbered[vertex] = index;
  const triangles = Uint32Array.from(corners, (vertex) => renumbered[vertex]);
  const parts = vertices.map((vertex) => partOf(segments[vertex]));
  const keptM = gather(positionsM, 3, vertices);
  return {
    vertices,
    rig: {
      triangles,
      skinJoints: gather(rig.skinJoints, INFLUENCES, vertices),
      skinWeights: gather(rig.skinWeights, INFLUENCES, vertices),
    },
    adjacency: adjacencyOf(triangles, vertices.length),
    parts,
    samples: spreadSamples(keptM, vertexNormals(keptM, triangles), parts),
  };
}

/** Skin round a sharp tip is raised to the tip's height, or the tip would come through between two particles. */
function paddingOf({ adjacency, parts, rig }: ColliderMesh, restM: Float32Array): Float32Array {
  const normals = vertexNormals(restM, rig.triangles);
  const paddingM = new Float32Array(parts.length);
  for (const tip of indicesWhere(parts.length, (vertex) => parts[vertex] === 0)) {
    const near = new Set([tip]);
    for (const vertex of near) {
      let belowM = 0;
      for (let axis = 0; axis < 3; axis++)
        belowM += normals[3 * tip + axis] * (restM[3 * tip + axis] - restM[3 * vertex + axis]);
      paddingM[vertex] = Math.max(paddingM[vertex], Math.min(belowM, MOST_PADDING_M));
      for (const next of neighboursOf(adjacency, vertex))
        if (distanceBetween(restM, tip, next) < TIP_RADIUS_M) near.add(next);
    }
  }
  return paddingM;
}

export class Collider {
  readonly address: number;
  /** In the standard pose. */
  readonly restM: Float32Array;
  readonly positionsM: Float32Array;
  /** The least and the most gap that other garments leave to the one being stepped. */
  private readonly underM: Float32Array;
  private readonly overM: Float32Array;
  private readonly beforeM: Float32Array;
  private readonly normals: Float32Array;
  /** Found when first needed, unless taken from another collider of the same body. */
  paddingM?: Float32Array;

  constructor(
    readonly kernel: Kernel,
    readonly mesh: ColliderMesh,
    bodyM: Float32Array,
  ) {
    const count = mesh.vertices.length;
    this.restM = gather(bodyM, 3, mesh.vertices);
    this.positionsM = kernel.floats(3 * count);
    this.beforeM = kernel.floats(3 * count);
    this.normals = kernel.floats(3 * count);
    this.underM = kernel.floats(count);
    this.overM = kernel.floats(count).fill(Infinity);
    this.address = kernel.record(
      this.positionsM,
      this.beforeM,
      this.normals,
      kernel.words(mesh.adjacency.starts),
      kernel.words(mesh.adjacency.neighbours),
      kernel.words(mesh.parts),
      this.underM,
      this.overM,
      kernel.words(mesh.samples),
      mesh.samples.length,
      kernel.floats(8 * mesh.samples.length),
    );
    this.move((positionsM) => positionsM.set(this.restM));
    this.keepStill();
  }

  /** `place` writes where the skin is at the end of the coming frame. */
  move(place: (positionsM: Float32Array) => void): void {
    this.keepStill();
    place(this.positionsM);
    vertexNormals(this.positionsM, this.mesh.rig.triangles, this.normals);
    this.kernel.call.gatherSamples(this.address);
  }

  clearLayers(side: 'under' | 'over'): void {
    this.paddingM ??= paddingOf(this.mesh, this.restM);
    if (side === 'under') this.underM.set(this.paddingM);
    else this.overM.fill(Infinity);
  }

  keepStill(): void {
    this.beforeM.set(this.positionsM);
  }
}
