// Measurements, drawn as tapes that move with the skin under them.
import { DoubleSide, MeshBasicMaterial, Vector3 } from 'three';
import { influencesAt, packSkin } from '../../models/body/body.ts';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { ShownAvatar, Tape } from '../../models/body/packed-avatar.ts';
import { best, pointAt } from '../../models/math/mesh.ts';
import type { Figure } from './figure.ts';

const TAPE_COLOUR = 0xe0662f;
const HALF_WIDTH_M = 0.005;
/** Clear of the base layer. */
const LIFT_M = 0.009;

/** Pairs of points: one on each edge of the ribbon. */
function edgesOf({ pointsM, isLoop }: Tape): Vector3[][] {
  const points = Array.from({ length: pointsM.length / 3 }, (_, index) => pointAt(pointsM, index));
  const widen = (point: Vector3, across: Vector3): Vector3[] =>
    [-1, 1].map((way) => point.clone().addScaledVector(across, way * HALF_WIDTH_M));
  if (!isLoop) {
    const along = points[1].clone().sub(points[0]).normalize();
    const across = along
      .clone()
      .cross(new Vector3(0.6, 0.1, 1))
      .normalize();
    return points.map((point) => widen(point, across));
  }
  const centre = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  const axis = points[0]
    .clone()
    .sub(centre)
    .cross(points[points.length >> 2].clone().sub(centre))
    .normalize();
  return [...points, points[0]].map((point) => widen(point.clone().sub(centre).setLength(LIFT_M).add(point), axis));
}

function drawRibbons(
  figure: Figure,
  name: string,
  { body, rig }: ShownAvatar,
  tapes: Tape[],
  depthTest: boolean,
): void {
  const corners: Vector3[] = [];
  const triangles: number[] = [];
  for (const tape of tapes) {
    edgesOf(tape).forEach((pair, index) => {
      const at = corners.push(...pair) - 2;
      if (index > 0) triangles.push(at - 2, at - 1, at, at - 1, at + 1, at);
    });
  }
  const vertices = Array.from({ length: body.positionsM.length / 3 }, (_, vertex) => vertex);
  const scratch = new Vector3();
  const nearest = corners
    .filter((_, corner) => corner % 2 === 0)
    .map((corner) =>
      best(vertices, (vertex) => -corner.distanceToSquared(scratch.fromArray(body.positionsM, 3 * vertex))),
    );
  const skin = packSkin(corners.length, (corner) => influencesAt(rig, nearest[corner >> 1]));
  const mesh = {
    positionsM: Float32Array.from(corners.flatMap((corner) => corner.toArray())),
    rig: { ...skin, triangles: Uint32Array.from(triangles) },
  };
  Object.assign(
    figure.setPart(name, mesh, new MeshBasicMaterial({ color: TAPE_COLOUR, side: DoubleSide, depthTest })),
    { castShadow: false, renderOrder: 1 },
  );
}

export function drawTapes(figure: Figure, avatar: ShownAvatar, keys: MeasurementKey[]): void {
  const tapes = keys.flatMap((key) => avatar.tapes[key]);
  drawRibbons(
    figure,
    'girths',
    avatar,
    tapes.filter((tape) => tape.isLoop),
    true,
  );
  // Lengths run through the body, so they are drawn over it.
  drawRibbons(
    figure,
    'lengths',
    avatar,
    tapes.filter((tape) => !tape.isLoop),
    false,
  );
}
