import { Vector3 } from 'three';
import { UP } from '../math/axes.ts';
import { dot } from '../math/cholesky.ts';
import { best, pointAt } from '../math/mesh.ts';
import { clamp, lerp, mean, RADIANS_PER_DEGREE } from '../math/scalar.ts';
import { type Body, heightRangeM, jointAt } from './body.ts';
import { byMeasurement, type MeasurementKey, type Millimetres } from './measurements.ts';
import { cutSection, cutterWithin, type Section } from './section.ts';
import { SIDES, type Side } from './skeleton.ts';
import { armDirection } from './standard-pose.ts';
import { CHEST_BAND, type TapeSites, WAIST_BAND } from './tape-sites.ts';

/** One measurement as taken. Paired limbs have the left one first. */
export interface Reading {
  lengthM: number;
  /** Only for horizontal girths and breadths. */
  heightM?: number;
  sections?: Section[];
  spans?: [Vector3, Vector3][];
}
export type Readings = Record<MeasurementKey, Reading>;

const NECK_TILT_RAD = 20 * RADIANS_PER_DEGREE;
const NECK_AXIS = new Vector3(0, Math.cos(NECK_TILT_RAD), Math.sin(NECK_TILT_RAD));
/** Shares of stature. */
const ARMPIT_CLEARANCE = 0.006;
const UPPER_ARM_PAST_ARMPIT = 0.04;
const UNDERBUST_BELOW_NIPPLES = 0.042;
const NATURAL_WAIST_ABOVE_NAVEL = 0.024;
const THIGH_BELOW_CROTCH = 0.015;
/** No camera sees a navel under clothes, so it is placed where ANSUR II has it: by stature, and between hip and shoulder. */
const [NAVEL_HEIGHT, NAVEL_UP_TRUNK] = [0.601, 0.282];
/** Shares of the way from the elbow to the wrist, from the knee to the ankle, and from the neck's base to the skull's. */
const FOREARM_BAND = [0.08, 0.36];
const CALF_BAND = [0.2, 0.45];
const NECK_BAND = [0.1, 0.6];
const CROTCH_CLEARANCE_M = 0.005;
const SEAT_BAND_M = [-0.05, 0.03] as const;
const SEAT_SOFTNESS_M = 0.002;
const GIRTH_SOFTNESS_M = 0.003;

const girth = (...sections: Section[]): Reading => ({ lengthM: mean(sections.map((cut) => cut.girthM)), sections });

const levelGirth = (...sections: Section[]): Reading => ({
  ...girth(...sections),
  heightM: mean(sections.map((cut) => cut.centreM.y)),
});

function breadth({ centreM, breadthM }: Section): Reading {
  const end = (sign: number): Vector3 => centreM.clone().setX(centreM.x + (sign * breadthM) / 2);
  return { lengthM: breadthM, heightM: centreM.y, spans: [[end(1), end(-1)]] };
}

const span = (...spans: [Vector3, Vector3][]): Reading => ({
  lengthM: mean(spans.map(([from, to]) => from.distanceTo(to))),
  spans,
});

const between = (fromM: number, toM: number, [first, last]: number[]): [number, number] => [
  lerp(fromM, toM, first),
  lerp(fromM, toM, last),
];

const toFloor = (point: Vector3): [Vector3, Vector3] => [point.clone().setY(0), point];

/** A stretch of the body along an axis, and what cuts it at any offset in there. */
interface Band {
  fromM: number;
  toM: number;
  cut(offsetM: number): Section;
}

/** The largest (`sign` 1) or smallest (-1) of evenly spaced cuts. */
function extreme({ cut, fromM, toM }: Band, cuts: number, sign: 1 | -1): Section {
  let winner = cut(fromM);
  for (let step = 1; step < cuts; step++) {
    const next = cut(lerp(fromM, toM, step / (cuts - 1)));
    if (next.girthM > 0 && (winner.girthM === 0 || sign * next.girthM > sign * winner.girthM)) winner = next;
  }
  return winner;
}

/** Like `extreme`, but its height changes smoothly with the body, and so does the breadth that is taken there. */
function softLargest({ cut, fromM, toM }: Band): Section {
  const heightsM = [0, 0.25, 0.5, 0.75, 1].map((share) => lerp(fromM, toM, share));
  const girthsM = heightsM.map((heightM) => cut(heightM).girthM);
  const weights = girthsM.map((girthM) => Math.exp((girthM - Math.max(...girthsM)) / GIRTH_SOFTNESS_M));
  return cut(dot(weights, heightsM) / weights.reduce((sum, weight) => sum + weight));
}

/** Where the seat projects most. A soft maximum, so that the tape does not jump from vertex to vertex. */
function seatHeightM(positionsM: Float32Array, seat: Uint32Array): number {
  const rearM = positionsM[3 * best(seat, (vertex) => -positionsM[3 * vertex + 2]) + 2];
  let [sum, total] = [0, 0];
  for (const vertex of seat) {
    const weight = Math.exp((rearM - positionsM[3 * vertex + 2]) / SEAT_SOFTNESS_M);
    sum += weight * positionsM[3 * vertex + 1];
    total += weight;
  }
  return sum / total;
}

/** Lays the tape on a body that stands on the floor in the standard pose. */
export function layTape(body: Body, sites: TapeSites): Readings {
  const { positionsM } = body;
  const at = (vertex: number): Vector3 => pointAt(positionsM, vertex);
  const furthest = (vertices: Uint32Array, axis: number, sign: number): Vector3 =>
    at(best(vertices, (vertex) => sign * positionsM[3 * vertex + axis]));
  const joint = (side: Side, name: string): Vector3 => jointAt(body, `${side}_${name}`);
  const band = (edges: Uint32Array, normal: Vector3, fromM: number, toM: number): Band => ({
    fromM,
    toM,
    cut: cutterWithin(positionsM, edges, normal, fromM, toM),
  });
  const level = (edges: Uint32Array, heightM: number): Section => cutSection(positionsM, edges, UP, heightM);
  const pair = (ends: (side: Side) => [Vector3, Vector3]): Reading => span(...SIDES.map(ends));

  const statureM = heightRangeM(positionsM)[1];
  const inBand = (heightM: number, [low, high]: readonly [number, number]): number =>
    clamp(heightM, low * statureM, high * statureM);
  const armpit = { l: furthest(sites.l.armpit, 1, -1), r: furthest(sites.r.armpit, 1, -1) };
  const crotch = furthest(sites.crotch, 1, -1);
  const nipplesM = mean(SIDES.map((side) => at(sites[side].nipple).y));
  const clearOfArmsM = Math.min(armpit.l.y, armpit.r.y) - ARMPIT_CLEARANCE * statureM;
  const chest = level(sites.chestEdges, inBand(Math.min(nipplesM, clearOfArmsM), CHEST_BAND));
  const [hipsM, shouldersM] = [jointAt(body, 'HumanoidRoot').y, mean(SIDES.map((side) => at(sites[side].acromion).y))];
  const navelM = mean([NAVEL_HEIGHT * statureM, lerp(hipsM, shouldersM, NAVEL_UP_TRUNK)]);
  const waist = level(sites.waistEdges, inBand(navelM, WAIST_BAND));
  const seatM = seatHeightM(positionsM, sites.seat);
  const lowestHipM = Math.max(seatM + SEAT_BAND_M[0], crotch.y + CROTCH_CLEARANCE_M);
  const hips = softLargest(band(sites.hipEdges, UP, lowestHipM, seatM + SEAT_BAND_M[1]));
  const [neckBaseM, skullM] = ['vc7', 'skullbase'].map((name) => jointAt(body, name).dot(NECK_AXIS));

  const upperArm = (side: Side): Section => {
    const axis = armDirection(side);
    const pastArmpitM = mean(Array.from(sites[side].armpit, (vertex) => at(vertex).dot(axis)));
    return cutSection(positionsM, sites[side].upperArmEdges, axis, pastArmpitM + UPPER_ARM_PAST_ARMPIT * statureM);
  };
  const forearm = (side: Side): Section => {
    const axis = armDirection(side);
    const [elbowM, wristM] = [joint(side, 'elbow').dot(axis), joint(side, 'wrist').dot(axis)];
    return extreme(band(sites[side].forearmEdges, axis, ...between(elbowM, wristM, FOREARM_BAND)), 4, 1);
  };
  const calf = (side: Side): Section => {
    const [kneeM, ankleM] = [joint(side, 'knee').y, joint(side, 'ankle').y];
    return extreme(band(sites[side].calfEdges, UP, ...between(kneeM, ankleM, CALF_BAND)), 6, 1);
  };
  const foot = (side: Side): [Vector3, Vector3] => {
    const toe = furthest(sites[side].foot, 2, 1);
    return [toe.clone().setZ(furthest(sites[side].foot, 2, -1).z), toe];
  };

  return {
    stature: span(toFloor(jointAt(body, 'skullbase').setY(statureM))),
    shoulderHeight: pair((side) => toFloor(at(sites[side].acromion))),
    shoulderBreadth: span([at(sites.l.acromion), at(sites.r.acromion)]),
    hipBreadth: breadth(hips),
    hipHeight: pair((side) => toFloor(joint(side, 'hip'))),
    kneeHeight: pair((side) => toFloor(joint(side, 'knee'))),
    ankleHeight: pair((side) => toFloor(joint(side, 'ankle'))),
    footLength: pair(foot),
    upperArmLength: pair((side) => [at(sites[side].acromion), joint(side, 'elbow')]),
    forearmLength: pair((side) => [joint(side, 'elbow'), joint(side, 'wrist')]),
    handLength: pair((side) => [joint(side, 'wrist'), at(sites[side].fingertip)]),
    handBreadth: pair((side) => [at(sites[side].knuckles[0]), at(sites[side].knuckles[1])]),
    headGirth: levelGirth(level(sites.headEdges, at(sites.brow).y)),
    neckGirth: girth(extreme(band(sites.neckEdges, NECK_AXIS, ...between(neckBaseM, skullM, NECK_BAND)), 6, -1)),
    chestBreadth: breadth(chest),
    chestGirth: levelGirth(chest),
    waistGirth: levelGirth(waist),
    upperArmGirth: girth(...SIDES.map(upperArm)),
    forearmGirth: girth(...SIDES.map(forearm)),
    thighGirth: levelGirth(
      ...SIDES.map((side) => level(sites[side].thighEdges, crotch.y - THIGH_BELOW_CROTCH * statureM)),
    ),
    calfGirth: levelGirth(...SIDES.map(calf)),
    hipGirth: levelGirth(hips),
    inseam: span(toFloor(crotch)),
    sleeveLength: pair((side) => [at(sites[side].acromion), at(sites[side].wristBone)]),
    waistBreadth: breadth(waist),
    naturalWaistGirth: levelGirth(level(sites.waistEdges, waist.centreM.y + NATURAL_WAIST_ABOVE_NAVEL * statureM)),
    underbustGirth: levelGirth(level(sites.chestEdges, chest.centreM.y - UNDERBUST_BELOW_NIPPLES * statureM)),
  };
}

export const millimetresOf = (readings: Readings): Millimetres => byMeasurement((key) => 1000 * readings[key].lengthM);
