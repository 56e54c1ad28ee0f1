// Where figures can walk in a layout: Recast's navigation mesh, searched by Detour's A*.
import { init, type NavMesh, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { InputError } from '../input-error.ts';
import { Grid } from './grid.ts';
import {
  BODY_RADIUS_M,
  cornersOf,
  distanceM,
  gapM,
  type Layout,
  type Piece,
  type Point,
  piecesOf,
  type Spot,
  spotsAt,
  WELCOME,
} from './layout.ts';

const CELL_M = 0.05;
/** Beyond a body's radius, for the mesh's simplified edges. */
const MARGIN_M = 0.1;
const WALL_M = 3;
const STAND_PITCH_M = 0.5;
/** A corner this small may be shut off by furniture. */
const LARGEST_NOOK_M2 = 1;
/** Of open floor. Any denser, and figures spend their time giving way. */
const FLOOR_PER_FIGURE_M2 = 1.5;
const NEAR = { halfExtents: { x: 1, y: 1, z: 1 } };

export const vectorOf = ({ xM, zM }: Point): { x: number; y: number; z: number } => ({ x: xM, y: 0, z: zM });
const pointOf = ({ x, z }: { x: number; z: number }): Point => ({ xM: x, zM: z });

/** The step is walked over, so it is no part of the mesh. */
function meshOf({ widthM, depthM }: Layout, solids: Piece[]): NavMesh | undefined {
  const room = { xM: 0, zM: -depthM / 2, headingRad: 0, lengthM: widthM, depthM, heightM: 0 };
  const positionsM = cornersOf(room).flatMap(({ xM, zM }) => [xM, 0, zM]);
  const triangles = [0, 1, 2, 0, 2, 3];
  for (const solid of solids) {
    const first = positionsM.length / 3;
    positionsM.push(...cornersOf(solid).flatMap(({ xM, zM }) => [xM, 0, zM, xM, WALL_M, zM]));
    for (let foot = 0; foot < 8; foot += 2) {
      const [from, to] = [first + foot, first + ((foot + 2) % 8)];
      triangles.push(from, to, to + 1, from, to + 1, from + 1);
    }
  }
  return generateSoloNavMesh(positionsM, triangles, {
    cs: CELL_M,
    ch: 0.1,
    walkableHeight: 18,
    walkableClimb: 1,
    walkableRadius: Math.round((BODY_RADIUS_M + MARGIN_M) / CELL_M),
    maxSimplificationError: 0.6,
    maxEdgeLen: 0,
    minRegionArea: 2,
    // The floor is flat, but Recast's WebAssembly reads out of bounds if this is 0.
    detailSampleDist: 20,
  }).navMesh;
}

/** No part of any of these pieces is further than this from its middle. */
const reachOf = (pieces: Piece[]): number =>
  Math.max(0, ...pieces.map(({ lengthM, depthM }) => Math.hypot(lengthM, depthM) / 2));

let ready: Promise<void> | undefined;

export class Floor {
  readonly spots: Spot[];
  /** A lattice of places where one can stand, all of them within reach. */
  readonly stands: Point[] = [];
  private readonly furniture: Grid<Piece>;
  /** Every footfall asks after these. */
  private readonly steps: Grid<Piece>;
  private readonly reachM: number;
  private readonly stepReachM: number;
  private readonly query: NavMeshQuery;

  private constructor(
    readonly layout: Layout,
    readonly pieces: Piece[],
    readonly mesh: NavMesh,
  ) {
    this.query = new NavMeshQuery(mesh, { maxNodes: 16_384 });
    this.spots = pieces.flatMap(spotsAt);
    this.furniture = new Grid(layout, 2, pieces, (piece) => piece);
    const steps = pieces.filter(({ kind }) => kind === 'step');
    this.steps = new Grid(layout, 3, steps, (piece) => piece);
    [this.reachM, this.stepReachM] = [reachOf(pieces), reachOf(steps)];
  }

  /** Refuses a layout with no way through. Call `dispose` when done with it. */
  static async lay(layout: Layout): Promise<Floor> {
    const pieces = piecesOf(layout);
    const solids = pieces.filter(({ kind }) => kind !== 'step');
    const blocker = solids.find((piece) => gapM(piece, WELCOME) < BODY_RADIUS_M + 2 * MARGIN_M);
    if (blocker)
      throw new InputError(
        `The layout has no way through to the window: ${blocker.label} stands where figures greet a shopper, at ${WELCOME.xM}, ${WELCOME.zM}.`,
      );
    ready ??= init();
    await ready;
    const mesh = meshOf(layout, solids);
    if (!mesh) throw new InputError('The layout has no way through: its furniture leaves no floor to walk on.');
    const floor = new Floor(layout, pieces, mesh);
    try {
      floor.survey();
      return floor;
    } catch (error) {
      floor.dispose();
      throw error;
    }
  }

  /** How many figures it has room for. */
  get capacity(): number {
    return Math.floor((this.stands.length * STAND_PITCH_M ** 2) / FLOOR_PER_FIGURE_M2);
  }

  /** The pieces that may come within `radiusM` of a point. */
  piecesNear(point: Point, radiusM: number): Piece[] {
    return this.furniture.near(point, radiusM + this.reachM);
  }

  heightAt(point: Point): number {
    return this.stepNear(point, 0)?.heightM ?? 0;
  }

  stepNear(point: Point, radiusM: number): Piece | undefined {
    return this.steps.find(point, radiusM + this.stepReachM, (step) => gapM(step, point) <= radiusM);
  }

  /** The corners of the shortest way, which ends as near to `to` as it can. */
  path(from: Point, to: Point): Point[] {
    return this.query.computePath(vectorOf(from), vectorOf(to), NEAR).path.map(pointOf);
  }

  /** How far one gets by walking straight toward `to`, sliding along whatever is in the way. */
  slide(from: Point, to: Point): Point {
    const { nearestRef } = this.query.findNearestPoly(vectorOf(from), NEAR);
    return pointOf(this.query.moveAlongSurface(nearestRef, vectorOf(from), vectorOf(to)).resultPosition);
  }

  dispose(): void {
    this.query.destroy();
    this.mesh.destroy();
  }

  private isInReach(point: Point): boolean {
    const end = this.path(WELCOME, point).at(-1);
    return end !== undefined && distanceM(end, point) < 0.01;
  }

  private survey(): void {
    const cutOff = this.spots.find((spot) => !this.isInReach(spot));
    if (cutOff)
      throw new InputError(
        `The layout has no way through to the front of ${cutOff.piece.label}. Leave a gap of 1 m all the way there.`,
      );
    const { widthM, depthM } = this.layout;
    const shutIn: Point[] = [];
    for (let zM = -STAND_PITCH_M; zM > -depthM; zM -= STAND_PITCH_M) {
      for (let xM = -STAND_PITCH_M * Math.floor(widthM / 2 / STAND_PITCH_M); xM < widthM / 2; xM += STAND_PITCH_M) {
        const point = { xM, zM };
        if (this.query.findNearestPoly(vectorOf(point), NEAR).isOverPoly)
          (this.isInReach(point) ? this.stands : shutIn).push(point);
      }
    }
    if (shutIn.length * STAND_PITCH_M ** 2 <= LARGEST_NOOK_M2) return;
    const [first] = shutIn;
    const nearest = this.pieces.reduce((best, piece) => (gapM(piece, first) < gapM(best, first) ? piece : best));
    throw new InputError(
      `The layout has no way through to the floor at ${first.xM}, ${first.zM}, beside ${nearest.label}.`,
    );
  }
}
