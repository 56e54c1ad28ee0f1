// Derives the factors that turn four ANSUR II columns into what a camera sees.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Vector3 } from 'three';
import { heightRangeM } from '../../models/body/body.ts';
import { findFork } from '../../models/body/limb-parts.ts';
import type { Sex } from '../../models/body/measurements.ts';
import type { Trait } from '../../models/body/population.ts';
import { cutSection } from '../../models/body/section.ts';
import type { Conversions } from '../../models/body/survey-columns.ts';
import { parseObj } from '../../models/formats/obj.ts';
import { UP } from '../../models/math/axes.ts';
import { dot } from '../../models/math/cholesky.ts';
import { adjacencyOf, best, edgesWhere, indicesWhere, pointAt } from '../../models/math/mesh.ts';
import { mean } from '../../models/math/scalar.ts';
import { regress } from './gaussian.ts';
import type { Surveyed } from './surveys.ts';

type Traits = Surveyed['traits'];
const AVERAGE_BODIES: Record<Sex, string[]> = { female: ['mean_female', 'f_smpl_average_A40'], male: ['mean_male'] };

/** A few measurements of an unrigged mesh in an A-pose. */
function measureAverageBody(path: string): Traits {
  const { positions, triangles } = parseObj(readFileSync(path, 'utf8'));
  const all = indicesWhere(positions.length / 3, () => true);
  const adjacency = adjacencyOf(triangles, all.length);
  const at = (vertex: number): Vector3 => pointAt(positions, vertex);
  const statureM = heightRangeM(positions)[1];
  const [soles, tips] = [
    (v: number, sign: number) => (sign * at(v).x > 0 ? -at(v).y : -9),
    (v: number, sign: number) => sign * at(v).x,
  ].map((score) => [1, -1].map((sign) => best(all, (vertex) => score(vertex, sign))));
  const arms = tips.map((tip) => findFork(positions, adjacency, tip, soles[0]));
  const chestM = Math.min(0.72 * statureM, ...arms.map((arm) => at(arm.vertex).y - 0.01));
  const chest = cutSection(
    positions,
    edgesWhere(adjacency, (v) => !arms[0].limb[v] && !arms[1].limb[v]),
    UP,
    chestM,
  );

  const armEdges = edgesWhere(adjacency, (v) => arms[0].limb[v] === 1);
  const cutArm = (axis: Vector3, fromTip: number) =>
    cutSection(positions, armEdges, axis, at(tips[0]).dot(axis) + fromTip * statureM);
  const upArm = at(arms[0].vertex).sub(at(tips[0])).normalize();
  const upForearm = cutArm(upArm, 0.22).centreM.sub(cutArm(upArm, 0.13).centreM).normalize();
  return {
    stature: 1000 * statureM,
    chestGirth: 1000 * chest.girthM,
    chestBreadth: 1000 * chest.breadthM,
    inseam: 1000 * at(findFork(positions, adjacency, soles[0], soles[1]).vertex).y,
    forearmGirth: 1000 * Math.max(...[0.2, 0.21, 0.22, 0.23, 0.24].map((fromTip) => cutArm(upForearm, fromTip).girthM)),
  };
}

/** The mean of what `others` measure over what soldiers of the same `alike` traits do. */
function factorAgainst(soldiers: Traits[], others: Traits[], trait: Trait, alike: Trait[]): number {
  const logs = (person: Traits, traits: Trait[]): number[] => traits.map((key) => Math.log(person[key] ?? Number.NaN));
  const line = regress(
    soldiers.map((person) => logs(person, alike)),
    soldiers.map((person) => logs(person, [trait])),
  ).getColumn(0);
  return Math.exp(
    mean(
      others.map((person) => logs(person, [trait])[0] - dot(line, [1, ...logs(person, alike)])).filter(Number.isFinite),
    ),
  );
}

export function deriveConversions(dataFolder: string, sex: Sex, ansur: Surveyed[], nhanes: Surveyed[]): Conversions {
  const soldiers = ansur.map((person) => person.traits);
  const bodies = AVERAGE_BODIES[sex].map((name) => measureAverageBody(join(dataFolder, 'bodies', `${name}.obj`)));
  const ofSoldiersAge = nhanes
    .filter((person) => person.ageYears >= 18 && person.ageYears <= 40)
    .map((person) => person.traits);
  return {
    chestBreadth: factorAgainst(soldiers, bodies, 'chestBreadth', ['stature', 'chestGirth']),
    upperArmGirth: factorAgainst(soldiers, ofSoldiersAge, 'upperArmGirth', ['stature', 'weightKg']),
    forearmGirth: factorAgainst(soldiers, bodies, 'forearmGirth', ['stature', 'chestGirth']),
    inseam: factorAgainst(soldiers, bodies, 'inseam', ['stature', 'chestGirth']),
  };
}
