// A mesh as an even cloud of points, stood upright in metres.
import { covariance, EigenvalueDecomposition } from 'ml-matrix';
import { Matrix4, Triangle, Vector3 } from 'three';
import type { TriangleMesh } from '../../models/formats/triangle-mesh.ts';
import { InputError } from '../../models/input-error.ts';
import { best, gather, indicesWhere, pointAt, transformPoints } from '../../models/math/mesh.ts';
import { seededRandom } from '../../models/math/random.ts';
import { mean, quantile, RADIANS_PER_DEGREE } from '../../models/math/scalar.ts';
import { MM_PER_INCH } from '../../models/units.ts';
import { findPerson } from './surroundings.ts';

/** Packed xyz, in random order. The normals point outward, and are zero for a file without faces. */
export interface Cloud {
  points: Float32Array;
  normals: Float32Array;
}

export const NO_BODY = 'No body fits this mesh. It must be one whole person, standing.';

const POINT_COUNT = 60_000;
const MOST_OVERSAMPLING = 30;
const METRES_PER_UNIT = [1, 0.3048, 0.1, MM_PER_INCH / 1000, 0.01, 0.001];
const STATURE_RANGE_M = [0.98, 2.3];
/** People lean a little, so a body this near to an axis of the file stands along it. */
const SNAP_RAD = 12 * RADIANS_PER_DEGREE;
const STRAY_SHARE = 0.001;

function sampleMesh({ positions, triangles }: TriangleMesh, count: number): Cloud {
  const random = seededRandom(1);
  const [points, normals] = [new Float32Array(3 * count), new Float32Array(3 * count)];
  const [face, point, normal] = [new Triangle(), new Vector3(), new Vector3()];
  const faceAt = (index: number): Triangle => {
    face.a.fromArray(positions, 3 * triangles[3 * index]);
    face.b.fromArray(positions, 3 * triangles[3 * index + 1]);
    face.c.fromArray(positions, 3 * triangles[3 * index + 2]);
    return face;
  };
  const areas = new Float64Array(Math.floor(triangles.length / 3)).map((_, index) => faceAt(index).getArea());
  const step = (mean(areas) * areas.length) / count;
  const order = new Uint32Array(count);
  for (let slot = 0; slot < count; slot++) {
    const other = Math.floor(random.next() * (slot + 1));
    order[slot] = order[other];
    order[other] = slot;
  }
  let [index, covered] = [0, areas[0]];
  order.forEach((slot, sample) => {
    if (areas.length === 0) {
      pointAt(positions, Math.floor((sample * positions.length) / 3 / count)).toArray(points, 3 * slot);
      return;
    }
    while (covered < (sample + 0.5) * step && index < areas.length - 1) covered += areas[++index];
    const { a, b, c } = faceAt(index);
    point
      .lerpVectors(b, c, random.next())
      .lerp(a, 1 - Math.sqrt(random.next()))
      .toArray(points, 3 * slot);
    face.getNormal(normal).toArray(normals, 3 * slot);
  });
  return { points, normals };
}

/** Points spread evenly over the person, without what stands round them. */
export function cloudOf(mesh: TriangleMesh): Cloud {
  const toOrigin = new Matrix4().makeTranslation(pointAt(mesh.positions, mesh.triangles[0] ?? 0).negate());
  const near = { ...mesh, positions: transformPoints(mesh.positions.slice(), toOrigin) };
  let cloud = sampleMesh(near, POINT_COUNT);
  const isPerson = findPerson(cloud.points);
  const keptOf = ({ points }: Cloud): Uint32Array =>
    indicesWhere(points.length / 3, (index) => isPerson(pointAt(points, index)));
  let kept = keptOf(cloud);
  if (kept.length < POINT_COUNT / MOST_OVERSAMPLING) throw new InputError(NO_BODY);
  if (kept.length < POINT_COUNT / 1.5) {
    cloud = sampleMesh(near, Math.round(POINT_COUNT ** 2 / kept.length));
    kept = keptOf(cloud);
  }
  const [points, normals] = [cloud.points, cloud.normals].map((values) => gather(values, 3, kept));
  const centre = [0, 1, 2].map((axis) => mean(coordinates(points, axis)));
  const outwardness = points.reduce((sum, part, at) => sum + (part - centre[at % 3]) * normals[at], 0);
  return { points, normals: outwardness < 0 ? normals.map((part) => -part) : normals };
}

export const coordinates = (packedXyz: Float32Array, axis: number): Float32Array =>
  new Float32Array(packedXyz.length / 3).map((_, index) => packedXyz[3 * index + axis]);

/** `matrix` may turn, shift and scale evenly. */
const transformed = ({ points, normals }: Cloud, matrix: Matrix4): Cloud => ({
  points: transformPoints(points.slice(), matrix),
  normals: transformPoints(normals.slice(), new Matrix4().extractRotation(matrix)),
});

function metresPerUnit(height: number, statureMm?: number): number {
  const isHuman = (scale: number): boolean =>
    height * scale >= STATURE_RANGE_M[0] && height * scale <= STATURE_RANGE_M[1];
  const scale = statureMm ? statureMm / 1000 / height : METRES_PER_UNIT.find(isHuman);
  if (!scale || !Number.isFinite(scale)) {
    throw new InputError(
      `The mesh is ${height.toPrecision(3)} units tall, which is nobody's height in metres, centimetres, millimetres, inches or feet. Give --stature-mm.`,
    );
  }
  return scale;
}

/** The four ways to stand it with its longest axis up and its next across: on either end, and facing either way. */
export function uprightCandidates(cloud: Cloud, statureMm?: number): Cloud[] {
  const rows = Array.from({ length: POINT_COUNT / 10 }, (_, index) => pointAt(cloud.points, index).toArray());
  const { eigenvectorMatrix } = new EigenvalueDecomposition(covariance(rows), { assumeSymmetric: true });
  const [longest, next] = [2, 1].map((column) => new Vector3(...eigenvectorMatrix.getColumn(column)));
  const axis = new Vector3().setComponent(
    best([0, 1, 2], (each) => Math.abs(longest.getComponent(each))),
    1,
  );
  const along = Math.abs(longest.dot(axis)) > Math.cos(SNAP_RAD) ? axis : longest;
  const across = next.projectOnPlane(along).normalize();
  return [1, -1].flatMap((upSign) => {
    const [left, up] = [across, along.clone().multiplyScalar(upSign)];
    const turned = transformed(cloud, new Matrix4().makeBasis(left, up, left.clone().cross(up)).transpose());
    const [xs, ys, zs] = [0, 1, 2].map((each) => coordinates(turned.points, each));
    const floor = quantile(ys, STRAY_SHARE);
    const scale = metresPerUnit(quantile(ys, 1 - STRAY_SHARE) - floor, statureMm);
    const centring = new Matrix4().makeTranslation(-mean(xs), -floor, -mean(zs));
    return [1, -1].map((facing) =>
      transformed(turned, new Matrix4().makeScale(facing * scale, scale, facing * scale).multiply(centring)),
    );
  });
}
