// Plain shoes for the showroom's figures: the convex hull of each foot, on a sole.
import { ConvexHull } from 'three/addons/math/ConvexHull.js';
import { type Body, jointAt, packSkin } from '../body/body.ts';
import { jointIndex, SIDE_SIGN, SIDES } from '../body/skeleton.ts';
import type { RiggedMesh } from '../looks/base-layer.ts';
import { pointAt } from '../math/mesh.ts';
import { smoothstep } from '../math/scalar.ts';

const SOLE_M = 0.02;
/** Share of the ankle's height: where the shoe ends, and below which the foot need not be drawn. */
const HEIGHTS = { collar: 1.05, hidden: 0.55 };

function hullsOf(body: Body, topM: number, roomM: number, isSole: boolean): RiggedMesh {
  const all = Array.from({ length: body.positionsM.length / 3 }, (_, vertex) => pointAt(body.positionsM, vertex));
  const corners = SIDES.flatMap((side) => {
    const points = all
      .filter(({ x, y }) => SIDE_SIGN[side] * x > 0 && y < topM)
      .flatMap((point) =>
        [0, 1, 2, 3, 4, 5].map((sixth) => {
          const [x, z] = [roomM * Math.cos((sixth * Math.PI) / 3), roomM * Math.sin((sixth * Math.PI) / 3)];
          const y = isSole ? (point.y > 0.6 * SOLE_M ? SOLE_M : 0) : Math.max(SOLE_M / 2, point.y + roomM);
          return point.clone().add({ x, y: 0, z }).setY(y);
        }),
      );
    return new ConvexHull()
      .setFromPoints(points)
      .faces.flatMap(({ edge }) => [edge, edge.next, edge.next.next].map((each) => each.head().point));
  });
  const numbers = new Map([...new Set(corners)].map((point, number) => [point, number]));
  const points = [...numbers.keys()];
  const skin = packSkin(points.length, (vertex) => {
    const side = points[vertex].x > 0 ? 'l' : 'r';
    const toes = smoothstep(-0.02, 0.02, points[vertex].z - jointAt(body, `${side}_metatarsal`).z);
    return [
      [jointIndex(`${side}_ankle`), 1 - toes],
      [jointIndex(`${side}_metatarsal`), toes],
    ];
  });
  return {
    positionsM: Float32Array.from(points.flatMap((point) => point.toArray())),
    rig: { ...skin, triangles: Uint32Array.from(corners, (point) => numbers.get(point) as number) },
  };
}

export const shoesFor = (body: Body): Record<'uppers' | 'soles', RiggedMesh> => ({
  uppers: hullsOf(body, HEIGHTS.collar * jointAt(body, 'l_ankle').y, 0.004, false),
  soles: hullsOf(body, 1.5 * SOLE_M, 0.011, true),
});

/** Without the triangles that are inside the shoes, where toes might show through. */
export function withoutFeet(body: Body, { positionsM, rig: { triangles } }: RiggedMesh): Uint32Array {
  const hiddenM = HEIGHTS.hidden * jointAt(body, 'l_ankle').y;
  return triangles.filter((_, at) =>
    [0, 1, 2].some((corner) => positionsM[3 * triangles[at - (at % 3) + corner] + 1] > hiddenM),
  );
}
