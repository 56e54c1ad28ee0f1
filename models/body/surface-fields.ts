// Where on a template each girth acts, and how strongly. Found once; step 3 applies them.
import { Vector3 } from 'three';
import { UP } from '../math/axes.ts';
import { type Adjacency, gather, indicesWhere, smoothOverMesh } from '../math/mesh.ts';
import { smoothstep } from '../math/scalar.ts';
import { type Body, jointAt, type Rig, shareCarriedBy } from './body.ts';
import type { MeasurementKey } from './measurements.ts';
import { SIDE_SIGN, SIDES, type Side } from './skeleton.ts';
import { armDirection } from './standard-pose.ts';
import type { Readings } from './tape.ts';

export interface SurfaceField {
  key: MeasurementKey;
  vertices: Uint32Array;
  /** How much of the change each vertex takes, 0 to 1. */
  shares: Float32Array;
  /** Skin moves away from the middle of these vertices, wherever they now are. */
  anchors: Uint32Array;
  /** Scale on x, on z or across `axis`; or slide along `axis`. */
  action: 'widen' | 'deepen' | 'swell' | 'slide';
  axis: [number, number, number];
  /** Skin that would cross the midplane from this side (1 or -1) is held back; 0 lets it cross. */
  keepToSide: number;
}

type Share = (point: Vector3, vertex: number) => number;
const LEAST_SHARE = 1e-3;
/** The anchors are vertices that take at least this much of the largest share. */
const ANCHOR_SHARE = 0.9;
const MOST_ANCHORS = 200;

/** 1 at `peak`, fading to 0 at `from` and `to`. */
const bump = (value: number, from: number, peak: number, to: number): number =>
  smoothstep(from, peak, value) * smoothstep(to, peak, value);

export function findSurfaceFields(body: Body, rig: Rig, adjacency: Adjacency, readings: Readings): SurfaceField[] {
  const vertexCount = body.positionsM.length / 3;
  const carried = (joint: string): Float32Array => smoothOverMesh(shareCarriedBy(rig, joint), 1, adjacency, 8);
  const arms = { l: carried('l_shoulder'), r: carried('r_shoulder') };
  const legs = { l: carried('l_hip'), r: carried('r_hip') };
  const [neckShares, headShares] = [carried('vc7'), carried('skullbase')];
  const statureM = readings.stature.lengthM;
  const levelM = (key: MeasurementKey): number => readings[key].heightM ?? readings[key].lengthM;

  const field = (
    key: MeasurementKey,
    action: SurfaceField['action'],
    shareAt: Share,
    axis = UP,
    keepToSide = 0,
  ): SurfaceField => {
    const { positionsM } = body;
    const [all, point] = [new Float32Array(vertexCount), new Vector3()];
    for (let vertex = 0, at = 0; vertex < vertexCount; vertex++, at += 3)
      all[vertex] = shareAt(point.set(positionsM[at], positionsM[at + 1], positionsM[at + 2]), vertex);
    const vertices = indicesWhere(vertexCount, (vertex) => all[vertex] > LEAST_SHARE);
    const strongest = vertices.reduce((most, vertex) => Math.max(most, all[vertex]), 0);
    const core = vertices.filter((vertex) => all[vertex] > ANCHOR_SHARE * strongest);
    const anchors = core.filter((_, index) => index % Math.ceil(core.length / MOST_ANCHORS) === 0);
    return {
      key,
      action,
      vertices,
      shares: gather(all, 1, vertices),
      anchors,
      axis: axis.toArray(),
      keepToSide,
    };
  };
  const trunk =
    (fromM: number, peakM: number, toM: number): Share =>
    (point, v) =>
      Math.max(0, 1 - arms.l[v] - arms.r[v]) * bump(point.y, fromM, peakM, toM);
  const band = (key: MeasurementKey, reach: number): Share =>
    trunk(levelM(key) - reach * statureM, levelM(key), levelM(key) + reach * statureM);

  const chest = trunk(levelM('waistGirth'), levelM('chestGirth'), levelM('shoulderHeight') + 0.02 * statureM);
  const waist = trunk(levelM('hipGirth') - 0.02 * statureM, levelM('waistGirth'), levelM('chestGirth'));
  const hips = trunk(levelM('thighGirth') - 0.1 * statureM, levelM('hipGirth'), levelM('waistGirth') + 0.02 * statureM);
  const neckM = readings.neckGirth.sections?.[0].centreM ?? jointAt(body, 'vc4');
  const crotchM = readings.inseam.spans?.[0][1] ?? jointAt(body, 'HumanoidRoot');

  const limbFields = (side: Side): SurfaceField[] => {
    const axis = armDirection(side);
    const [shoulderM, elbowM, wristM] = ['shoulder', 'elbow', 'wrist'].map((name) =>
      jointAt(body, `${side}_${name}`).dot(axis),
    );
    const siteM = (key: MeasurementKey): number =>
      readings[key].sections?.[SIDES.indexOf(side)].centreM.dot(axis) ?? elbowM;
    const arm =
      (fromM: number, peakM: number, toM: number): Share =>
      (point, v) =>
        arms[side][v] * bump(point.dot(axis), fromM, peakM, toM);
    const leg =
      (fromM: number, peakM: number, toM: number): Share =>
      (point, v) =>
        legs[side][v] * bump(point.y, fromM, peakM, toM);
    const [upperArmM, forearmM] = [siteM('upperArmGirth'), siteM('forearmGirth')];
    const [kneeM, sign] = [levelM('kneeHeight'), SIDE_SIGN[side]];
    return [
      field('upperArmGirth', 'swell', arm(shoulderM - 0.03 * statureM, upperArmM, forearmM + 0.02 * statureM), axis),
      field('forearmGirth', 'swell', arm(upperArmM, forearmM, wristM + 0.04 * statureM), axis),
      field('sleeveLength', 'slide', arm(elbowM, wristM, wristM + 0.06 * statureM), axis),
      field(
        'thighGirth',
        'swell',
        leg(kneeM - 0.06 * statureM, levelM('thighGirth'), levelM('hipGirth') + 0.04 * statureM),
        UP,
        sign,
      ),
      field('calfGirth', 'swell', leg(0, levelM('calfGirth'), kneeM + 0.08 * statureM), UP, sign),
    ];
  };

  return [
    field('headGirth', 'swell', (_, v) => headShares[v]),
    field(
      'neckGirth',
      'swell',
      (point, v) =>
        (1 - 0.8 * headShares[v]) *
        Math.min(1, 0.5 + neckShares[v]) *
        smoothstep(0.1, 0.045, point.distanceTo(neckM) / statureM),
    ),
    field('chestBreadth', 'widen', chest),
    field('chestGirth', 'deepen', chest),
    field('waistBreadth', 'widen', waist),
    field('waistGirth', 'deepen', waist),
    field('hipBreadth', 'widen', (point, v) => hips(point, v) * (1 - 0.8 * (legs.l[v] + legs.r[v]))),
    field('hipGirth', 'deepen', hips),
    field('underbustGirth', 'swell', band('underbustGirth', 0.055)),
    field('naturalWaistGirth', 'swell', band('naturalWaistGirth', 0.055)),
    field(
      'inseam',
      'slide',
      (point, v) =>
        (1 - arms.l[v] - arms.r[v]) *
        Math.exp(-((point.y - crotchM.y) ** 2 + 0.5 * point.x ** 2) / (0.07 * statureM) ** 2),
    ),
    ...SIDES.flatMap(limbFields),
  ];
}
