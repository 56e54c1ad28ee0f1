// Scans often hold more than the person: a floor or turntable, and scraps that float. No unit or up axis is known yet.
import { Box3, Plane, Vector3 } from 'three';
import { cellOf, pointAt } from '../../models/math/mesh.ts';
import { seededRandom } from '../../models/math/random.ts';
import { quantile } from '../../models/math/scalar.ts';

/** Shares of the points. */
const LEAST_ON_GROUND = 0.04;
const LEAST_IN_PERSON = 0.7;
/** Shares of the cloud's size. */
const GROUND_ROUGHNESS = 0.002;
const EVEN_SPACING = 0.012;
const GAP = 0.015;
/** As a share of the height above it. The head rises further than this above arms that are held level. */
const THICKEST_GROUND = 0.1;
const TRIALS = 1500;
const TRIAL_POINTS = 2000;

const sizeOf = (points: Vector3[]): number => new Box3().setFromPoints(points).getSize(new Vector3()).length();

/** Bare points crowd on toes and faces, so only one of each cell is taken. */
function evenSampleOf(points: Vector3[], spacing: number): Vector3[] {
  const all = [...new Map(points.map((point) => [cellOf(point, spacing), point])).values()];
  return all.filter((_, index) => index % Math.ceil(all.length / TRIAL_POINTS) === 0);
}

/** The fullest plane that has something tall on one side and little on the other, raised clear of its own roughness. */
function findGround(points: Vector3[]): Plane | undefined {
  const random = seededRandom(1);
  const size = sizeOf(points);
  const roughness = GROUND_ROUGHNESS * size;
  const some = evenSampleOf(points, EVEN_SPACING * size);
  if (some.length < 3) return undefined;
  const anyPoint = (): Vector3 => some[Math.floor(random.next() * some.length)];
  let [ground, mostOn]: [Plane | undefined, number] = [undefined, LEAST_ON_GROUND * some.length];
  for (let trial = 0; trial < TRIALS; trial++) {
    // Half the trials are square to the file's axes, as most floors are, which finds even a small one.
    const plane =
      trial % 2
        ? new Plane().setFromCoplanarPoints(anyPoint(), anyPoint(), anyPoint())
        : new Plane().setFromNormalAndCoplanarPoint(new Vector3().setComponent(trial % 3, 1), anyPoint());
    let onCount = 0;
    for (const point of some) if (Math.abs(plane.distanceToPoint(point)) < roughness) onCount++;
    if (onCount <= mostOn) continue;
    const heights = some.map((point) => plane.distanceToPoint(point));
    const [lowest, highest] = [quantile(heights, 0.002), quantile(heights, 0.998)];
    const [below, above] = [Math.min(-lowest, highest), Math.max(-lowest, highest)];
    if (-lowest > highest) plane.negate();
    const upper = some.filter((point) => plane.distanceToPoint(point) > above / 10);
    if (!(below < THICKEST_GROUND * above && above > sizeOf(upper) / 2.2)) continue;
    [ground, mostOn] = [plane, onCount];
  }
  return ground?.translate(ground.normal.clone().multiplyScalar(1.5 * roughness));
}

/** The cells of the largest piece that has no gap in it, and its share of the points. */
function largestPiece(points: Vector3[], gap: number): { cells: Set<number>; share: number } {
  const counts = new Map<number, number>();
  for (const point of points) counts.set(cellOf(point, gap), (counts.get(cellOf(point, gap)) ?? 0) + 1);
  const steps = [-1, 0, 1].flatMap((x) =>
    [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => cellOf(new Vector3(x, y, z), 1))),
  );
  let largest = { cells: new Set<number>(), share: 0 };
  for (const start of counts.keys()) {
    const piece = { cells: new Set([start]), share: 0 };
    for (const cell of piece.cells) {
      piece.share += (counts.get(cell) ?? 0) / points.length;
      counts.delete(cell);
      for (const step of steps) if (counts.has(cell + step)) piece.cells.add(cell + step);
    }
    if (piece.share > largest.share) largest = piece;
  }
  return largest;
}

/** From an even sample of a scan, in random order and near the origin: the test of whether a point is the person's. */
export function findPerson(packedXyz: Float32Array): (point: Vector3) => boolean {
  let points = Array.from({ length: packedXyz.length / 3 }, (_, index) => pointAt(packedXyz, index));
  const grounds: Plane[] = [];
  const isAboveGround = (point: Vector3): boolean => grounds.every((ground) => ground.distanceToPoint(point) > 0);
  // A platform has an underside, and may stand on a floor.
  for (let ground = findGround(points); ground && grounds.length < 3; ground = findGround(points)) {
    grounds.push(ground);
    points = points.filter(isAboveGround);
  }
  const gap = GAP * sizeOf(points);
  const { cells, share } = largestPiece(points, gap);
  return (point) => isAboveGround(point) && (share < LEAST_IN_PERSON || cells.has(cellOf(point, gap)));
}
