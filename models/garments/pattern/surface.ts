// Lays the panels flat side by side, and adds what stands proud of the cloth: hems' edges, bands and collars.
import type { Vector3 } from 'three';
import { UP } from '../../math/axes.ts';
import { lerp, mean, smoothstep } from '../../math/scalar.ts';
import type { Weave } from '../cloth/weave.ts';
import type { Design } from './designs.ts';
import { type Draft, forEachCell, type Panel, splitCell } from './draft.ts';
import { type Footing, footingFinder, footingOn, packFootings } from './embed.ts';
import { around } from './outline.ts';
import type { Surface } from './pattern.ts';

export type FlatPoint = [acrossM: number, downM: number];

/** A panel or a trim, laid flat. `rows` leaves out the places that the panel's rows do not fill. */
export interface Piece extends Omit<Panel, 'rows' | 'name'> {
  name: Panel['name'] | 'edge' | 'neck';
  rows: FlatPoint[][];
  /** Where the grain line meets the top row. */
  origin: FlatPoint;
}

/** A vertex of a trim. With `liftM` it lies that far above the cloth under `point`. */
interface Spot {
  point: Vector3;
  near: number;
  liftM?: number;
  shade: number;
}

const MARGIN_M = 0.02;

/** Each step of a trim's profile: how far in from the rim, how high off the cloth, and its shade. */
type Profile = [inwardM: number, liftM: number, shade: number][];

const EDGE: Profile = [
  [0.001, -0.002, 0.5],
  [-0.001, 0.0005, 0.8],
  [0.003, 0.0008, 1],
];

const band = (depthM: number): Profile => [
  [0, -0.002, 0.5],
  [-0.002, 0.002, 0.9],
  [0.002, 0.003, 1],
  [depthM - 0.002, 0.003, 1],
  [depthM, 0.0005, 0.6],
];

function strip({ points }: Draft, [rim, inner]: number[][], profile: Profile): Spot[][] {
  return profile.map(([inwardM, liftM, shade]) =>
    [...rim, rim[0]].map((near, at) => {
      const inward = points[around(inner, at)].clone().sub(points[near]).normalize();
      return { point: points[near].clone().addScaledVector(inward, inwardM), near, liftM, shade };
    }),
  );
}

/** It stands up behind the neck, and lies down in two points in front. */
function collar({ points, top: [rim, inner] }: Draft, depthM: number): Spot[][] {
  const columns = [...rim, rim[0]].map((near, at): Spot[] => {
    const fromFront = Math.min(at, rim.length - at) / rim.length;
    const behind = smoothstep(0, 0.27, fromFront);
    const base = points[near];
    const inward = points[around(inner, at)].clone().sub(base).normalize();
    const spread = Math.sign(rim.length / 2 - at) * 0.7 * smoothstep(0.2, 0, fromFront);
    const fall = inward
      .clone()
      .setX(inward.x + spread)
      .setLength(depthM * lerp(1, 0.4, behind));
    const fold = base.clone().addScaledVector(UP, lerp(0.004, 0.45 * depthM, behind));
    const outward = base
      .clone()
      .sub(points[around(rim, at + rim.length / 2)])
      .setY(0)
      .normalize();
    const lying = (share: number, liftM: number, shade: number): Spot => ({
      point: base.clone().addScaledVector(fall, share),
      near,
      liftM,
      shade,
    });
    const standing = (point: Vector3, shade: number): Spot =>
      behind < 0.1 ? lying(0, 0.005, shade) : { point, near, shade };
    return [
      lying(0, 0, 0.6),
      standing(fold, 0.9),
      standing(fold.clone().addScaledVector(outward, 0.006), 1),
      lying(0.55, lerp(0.009, 0.014, behind), 1),
      lying(0.96, 0.007, 1),
      lying(1, 0.0065, 0.95),
      lying(1.04, 0.001, 0.35),
    ];
  });
  const end = (column: Spot[], sideM: number): Spot[] =>
    column.map((spot) => ({
      ...spot,
      point: spot.point.clone().setX(spot.point.x + sideM),
      liftM: 0.001,
      shade: 0.35,
    }));
  const close = (column: Spot[], next: Spot[]): Spot[] =>
    column.map((spot, row) => ({ ...spot, point: spot.point.clone().lerp(next[row].point, 0.15) }));
  const all = [
    end(columns[0], -0.003),
    columns[0],
    close(columns[0], columns[1]),
    ...columns.slice(1, -1),
    close(around(columns, -1), around(columns, -2)),
    around(columns, -1),
    end(around(columns, -1), 0.003),
  ];
  return all[0].map((_, row) => all.map((column) => column[row]));
}

/** Distances along each row from the grain line, and down from the top row. Absent points stay absent. */
function flatten(rows: (Vector3 | undefined)[][], grain: number): (FlatPoint | undefined)[][] {
  let downM = 0;
  return rows.map((row, at) => {
    if (at > 0) downM += mean(row.flatMap((point, column) => (point && rows[at - 1][column]?.distanceTo(point)) ?? []));
    let alongM = 0;
    const acrossM = row.map((point, column) => {
      alongM += (point && row[column - 1]?.distanceTo(point)) ?? 0;
      return alongM;
    });
    return row.map((point, column) => point && [acrossM[column] - acrossM[grain], downM]);
  });
}

export function surfaceOf(draft: Draft, weave: Weave, design: Design): { surface: Surface; pieces: Piece[] } {
  const footings: Footing[] = [];
  const [triangles, uvs, shades]: number[][] = [[], [], []];
  const pieces: Piece[] = [];
  let [leftM, topM, bottomM] = [MARGIN_M, MARGIN_M, 0];

  const lay = (
    piece: Omit<Piece, 'rows' | 'origin'>,
    rows: (Spot | undefined)[][],
    footingOf: (spot: Spot) => Footing,
  ): void => {
    const flat = flatten(
      rows.map((row) => row.map((spot) => spot?.point)),
      piece.grain,
    );
    const placed = flat.flat().filter((point) => point !== undefined);
    const origin: FlatPoint = [leftM - Math.min(...placed.map(([acrossM]) => acrossM)), topM];
    for (const point of placed) {
      point[0] += origin[0];
      point[1] += origin[1];
      uvs.push(...point);
      [leftM, bottomM] = [Math.max(leftM, point[0] + MARGIN_M), Math.max(bottomM, point[1] + MARGIN_M)];
    }
    const vertices = rows.map((row) =>
      row.map((spot) => {
        if (!spot) return -1;
        shades.push(spot.shade);
        return footings.push(footingOf(spot)) - 1;
      }),
    );
    const numbers = vertices.flat();
    forEachCell(vertices, (places, isEven) => triangles.push(...splitCell(places, isEven).map((at) => numbers[at])));
    pieces.push({ ...piece, origin, rows: flat.map((row) => row.filter((point) => point !== undefined)) });
  };

  for (const { rows, ...panel } of draft.panels) {
    const spots = rows.map((row) =>
      row.map((near) => (near < 0 ? undefined : { point: draft.points[near], near, shade: 1 })),
    );
    lay(panel, spots, ({ near }) => footingOn(near));
  }
  const findFooting = footingFinder(weave);
  const trim = (name: Piece['name'], rows: Spot[][]): void => {
    [leftM, topM] = [MARGIN_M, bottomM];
    lay({ name, side: 0, grain: 0 }, rows, ({ point, near, liftM }) => {
      const footing = findFooting(point, near);
      return { ...footing, heightM: liftM ?? footing.heightM };
    });
  };
  for (const hem of draft.hems) trim('edge', strip(draft, hem, EDGE.toReversed()));
  if (design.kind !== 'top') trim('edge', strip(draft, draft.top, EDGE));
  else if (design.neck.finish === 'band') trim('neck', strip(draft, draft.top, band(design.neck.depthM)));
  else trim('neck', collar(draft, design.neck.depthM));

  const surface = {
    ...packFootings(footings),
    triangles: Uint32Array.from(triangles),
    uvs: Float32Array.from(uvs),
    shades: Float32Array.from(shades),
  };
  return { surface, pieces };
}
