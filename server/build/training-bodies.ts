// The bodies that the shape space is learnt from: MakeHuman's variety of form, at the population's measurements.
import { Euler, Quaternion } from 'three';
import { type Body, scaledTo, standOnFloor } from '../../models/body/body.ts';
import { customize, type Goals, type MeasuredBody } from '../../models/body/customize.ts';
import type { MeasurementKey, Sex } from '../../models/body/measurements.ts';
import { drawGroup, drawPerson, type Group, type Population, type Trait } from '../../models/body/population.ts';
import { poseBody, restPose, setRotation } from '../../models/body/pose.ts';
import { jointIndex, SIDE_SIGN, SIDES } from '../../models/body/skeleton.ts';
import { toStandardPose } from '../../models/body/standard-pose.ts';
import { layTape } from '../../models/body/tape.ts';
import type { Template } from '../../models/body/template.ts';
import { type Adjacency, smoothOverMesh } from '../../models/math/mesh.ts';
import type { Random } from '../../models/math/random.ts';
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep } from '../../models/math/scalar.ts';
import { type MakeHuman, SKIN_VERTEX_COUNT, type TargetWeights } from './makehuman.ts';

export interface TrainingBody extends MeasuredBody {
  sex: Sex;
}

/** MakeHuman's main sliders. `muscle`, `weight` and `cup` run from -1 to 1, the others from 0 to 1. */
interface Build {
  male: number;
  child: number;
  old: number;
  muscle: number;
  weight: number;
  cup: number;
  origins: [african: number, asian: number, caucasian: number];
}

export const NEUTRAL_BUILD: Build = {
  male: 0.5,
  child: 0,
  old: 0,
  muscle: 0,
  weight: 0,
  cup: 0,
  origins: [1 / 3, 1 / 3, 1 / 3],
};
/** The scan must reach unusual people too, so they are drawn more often than they occur. */
const TRAINING_SHARES: Record<Group['kind'], number> = { soldier: 0.45, civilian: 0.45, child: 0.1 };

/** [target with % for its direction, one direction, the other, standard deviation]; # stands for both sides. */
// biome-ignore format: a table
const DETAILS: [string, string, string, number][] = [
  ['buttocks/buttocks-volume-%', 'incr', 'decr', 0.35], ['stomach/stomach-pregnant-%', 'incr', 'decr', 0.15],
  ['stomach/stomach-tone-%', 'incr', 'decr', 0.4], ['pelvis/pelvis-tone-%', 'incr', 'decr', 0.4],
  ['hip/hip-trans-%', 'forward', 'backward', 0.15], ['hip/hip-waist-%', 'up', 'down', 0.3],
  ['torso/torso-muscle-dorsi-%', 'incr', 'decr', 0.4], ['torso/torso-muscle-pectoral-%', 'incr', 'decr', 0.35],
  ['torso/torso-vshape-%', 'more', 'less', 0.25], ['torso/torso-trans-depth-%', 'forward', 'backward', 0.12],
  ['measure/measure-underbust-%', 'increase', 'decrease', 0.3], ['measure/measure-frontchest-%', 'increase', 'decrease', 0.3],
  ['measure/measure-neckheight-%', 'increase', 'decrease', 0.35], ['measure/measure-kneecirc-%', 'increase', 'decrease', 0.4],
  ['measure/measure-ankle-%', 'increase', 'decrease', 0.35], ['measure/measure-wrist-%', 'increase', 'decrease', 0.35],
  ['neck/neck-back-scale-depth-%', 'more', 'less', 0.4], ['neck/neck-scale-horiz-%', 'more', 'less', 0.25],
  ['neck/neck-trans-depth-%', 'forward', 'backward', 0.3], ['head/head-scale-horiz-%', 'more', 'less', 0.2],
  ['head/head-scale-vert-%', 'more', 'less', 0.2], ['head/head-back-scale-depth-%', 'more', 'less', 0.3],
  ['armslegs/#-upperarm-muscle-%', 'incr', 'decr', 0.35], ['armslegs/#-lowerleg-muscle-%', 'incr', 'decr', 0.35],
  ['armslegs/#-upperleg-muscle-%', 'incr', 'decr', 0.35], ['armslegs/#-upperleg-scale-depth-%', 'incr', 'decr', 0.3],
  ['armslegs/#-lowerleg-scale-depth-%', 'incr', 'decr', 0.25], ['armslegs/#-leg-genu-%', 'valgus', 'varun', 0.2],
];
// biome-ignore format: a table
const BUST_DETAILS: typeof DETAILS = [['breast/breast-trans-vert-%', 'up', 'down', 0.4], ['breast/breast-dist-%', 'max', 'min', 0.4]];
/** Standard deviations of the forward bend at each joint, in degrees: how people stand is part of their shape. */
const POSTURE_DEG = { vl5: 2.5, vl1: 2.5, vt6: 3, vc7: 3.5, skullbase: 3 };

/** Arms of a usual length, a shop mannequin's modesty, and a friendlier face than MakeHuman's resting one. */
const ALWAYS: TargetWeights = {
  'measure/measure-upperarmlenght-increase': 0.8,
  'breast/nipple-point-in': 0.7,
  'mouth/mouth-angles-up': 0.7,
  'expression/units/caucasian/mouth-corner-puller': 0.14,
  'expression/units/caucasian/eyebrows-left-inner-up': 0.25,
  'expression/units/caucasian/eyebrows-right-inner-up': 0.25,
};

const levels = (value: number): [string, number][] => [
  ['min', Math.max(0, -value)],
  ['average', 1 - Math.abs(value)],
  ['max', Math.max(0, value)],
];

export function macroWeights({ male, child, old, muscle, weight, cup, origins }: Build): TargetWeights {
  const weights: TargetWeights = { ...ALWAYS };
  for (const [sex, sexShare] of Object.entries({ female: 1 - male, male })) {
    for (const [age, ageShare] of Object.entries({ child, young: 1 - child - old, old })) {
      const share = sexShare * ageShare;
      ['african', 'asian', 'caucasian'].forEach((origin, index) => {
        weights[`macrodetails/${origin}-${sex}-${age}`] = share * origins[index];
      });
      for (const [muscleName, muscleShare] of levels(muscle)) {
        for (const [weightName, weightShare] of levels(weight)) {
          const kind = `${sex}-${age}-${muscleName}muscle-${weightName}weight`;
          weights[`macrodetails/universal-${kind}`] = share * muscleShare * weightShare;
          if (sex === 'male' || age === 'child') continue;
          weights[`breast/${kind}-${cup > 0 ? 'max' : 'min'}cup-averagefirmness`] =
            share * muscleShare * weightShare * Math.abs(cup);
        }
      }
    }
  }
  return weights;
}

function detailWeights(details: typeof DETAILS, random: Random): TargetWeights {
  const weights: TargetWeights = {};
  for (const [pattern, more, less, spread] of details) {
    const amount = spread * clamp(random.normal(), -2.5, 2.5);
    for (const side of SIDES)
      weights[pattern.replace('%', amount > 0 ? more : less).replace('#', side)] = Math.abs(amount);
  }
  return weights;
}

export function standardBody(makeHuman: MakeHuman, weights: TargetWeights): Body {
  const { positionsM, jointsM } = makeHuman.morph(weights);
  return toStandardPose({ positionsM: positionsM.subarray(0, 3 * SKIN_VERTEX_COUNT), jointsM }, makeHuman.rig);
}

function withPosture(body: Body, template: Template, random: Random): Body {
  const pose = restPose();
  const turn = (joint: string, x: number, y = 0, z = 0): void =>
    setRotation(
      pose,
      jointIndex(joint),
      new Quaternion().setFromEuler(new Euler(x * RADIANS_PER_DEGREE, y * RADIANS_PER_DEGREE, z * RADIANS_PER_DEGREE)),
    );
  let leanDeg = 0;
  for (const [joint, spreadDeg] of Object.entries(POSTURE_DEG)) {
    // Each bend is drawn against the vertical, so that the person stays upright.
    const wantedDeg = spreadDeg * random.normal();
    turn(joint, wantedDeg - leanDeg);
    leanDeg = wantedDeg;
  }
  const [roundedDeg, raisedDeg] = [5 * random.normal(), 3 * random.normal()];
  for (const side of SIDES)
    turn(`${side}_sternoclavicular`, 0, -SIDE_SIGN[side] * roundedDeg, SIDE_SIGN[side] * raisedDeg);
  return toStandardPose(poseBody(body, template.rig, pose), template.rig);
}

export class BodyMaker {
  constructor(
    private readonly makeHuman: MakeHuman,
    private readonly template: Template,
    private readonly adjacency: Adjacency,
    private readonly random: Random,
  ) {}

  draw({ traits, groups }: Population): TrainingBody {
    const group = drawGroup(
      groups.map((each) => ({ ...each, share: TRAINING_SHARES[each.kind] })),
      this.random,
    );
    const person = drawPerson(traits, group, this.random);
    const start = withPosture(this.nearestBuild(group, person), this.template, this.random);
    const goals: Goals = {};
    for (const trait of traits)
      if (trait !== 'weightKg') goals[trait] = { valueMm: person[trait], slackMm: 0.002 * person[trait] };
    const { body, readings } = customize(this.template, start, goals);
    return { sex: group.sex, body, readings };
  }

  /** Finds how fat a MakeHuman body must be, so that customization has little left to do. */
  private nearestBuild({ sex, kind }: Group, person: Record<Trait, number>): Body {
    const { random } = this;
    const draws = [random.next(), random.next(), random.next()].map((draw) => -Math.log(draw));
    const build = {
      male: sex === 'male' ? random.between(0.85, 1) : random.between(0, 0.15),
      child: kind === 'child' ? smoothstep(1650, 1250, person.stature) : 0,
      old: kind === 'civilian' ? random.between(0, 0.5) : 0,
      cup: clamp(0.1 + 0.3 * random.normal(), -0.7, 0.8),
      origins: draws.map((draw) => draw / (draws[0] + draws[1] + draws[2])) as Build['origins'],
    };
    const muscle = random.between(-0.3, 0.5);
    const details = {
      ...detailWeights(DETAILS, random),
      ...(sex === 'female' && kind !== 'child' ? detailWeights(BUST_DETAILS, random) : {}),
    };
    const bodyAt = (fatness: number): Body => {
      const macro = macroWeights({
        ...build,
        weight: clamp(2 * fatness, -1, 1),
        muscle: lerp(muscle, -1, clamp(fatness, 0, 1)),
      });
      return scaledTo(standardBody(this.makeHuman, { ...macro, ...details }), person.stature / 1000);
    };
    const girths: MeasurementKey[] = ['chestGirth', 'waistGirth', 'hipGirth'];
    const bulkOf = (body: Body): number => {
      const readings = layTape(body, this.template.sites);
      return girths.reduce((sum, key) => sum + 1000 * readings[key].lengthM, 0);
    };
    const wanted = girths.reduce((sum, key) => sum + person[key], 0);
    const [slim, heavy] = [bodyAt(0), bodyAt(0.8)];
    const fatness = clamp((0.8 * (wanted - bulkOf(slim))) / (bulkOf(heavy) - bulkOf(slim)), -0.4, 0.9);
    const body = bodyAt(fatness);
    // MakeHuman's heavy targets fold the skin, which scaling would deepen, so what they add is smoothed.
    const addedM = smoothOverMesh(
      body.positionsM.map((part, at) => part - slim.positionsM[at]),
      3,
      this.adjacency,
      6,
    );
    return standOnFloor({ positionsM: addedM.map((part, at) => part + slim.positionsM[at]), jointsM: body.jointsM });
  }
}
