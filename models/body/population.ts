// How people's measurements vary together: a mixture of Gaussians over their logarithms.
import { dot, factorise, solveLower } from '../math/cholesky.ts';
import type { Random } from '../math/random.ts';
import type { MeasurementKey, Sex } from './measurements.ts';

/** Millimetres, but for the weight. */
export type Trait = MeasurementKey | 'weightKg';

export interface Group {
  sex: Sex;
  kind: 'soldier' | 'civilian' | 'child';
  share: number;
  means: number[];
  /** Row-major. */
  covariances: number[];
}

export interface Population {
  traits: Trait[];
  groups: Group[];
}

export interface Estimate {
  value: number;
  /** One standard deviation, in the value's unit; 0 for an exact value. */
  sigma: number;
}
export type Evidence = Partial<Record<Trait, Estimate>>;

export interface Inference {
  estimates: Record<Trait, Estimate>;
  /** From 0 to 1. */
  maleShare: number;
}

/** Even a typed value is a little loose, which keeps the algebra well conditioned. */
const LEAST_LOG_VARIANCE = 1e-8;

function condition(traits: Trait[], group: Group, evidence: Evidence) {
  const size = traits.length;
  const known = traits.flatMap((trait, index) => (evidence[trait] ? [{ index, ...evidence[trait] }] : []));
  const factor = factorise(
    Float64Array.from(
      known.flatMap((row) =>
        known.map(
          (column) =>
            group.covariances[row.index * size + column.index] +
            (row === column ? (row.sigma / row.value) ** 2 + LEAST_LOG_VARIANCE : 0),
        ),
      ),
    ),
    known.length,
  );
  const surprise = solveLower(
    factor,
    Float64Array.from(known, ({ index, value }) => Math.log(value) - group.means[index]),
  );
  const links = traits.map((_, trait) =>
    solveLower(
      factor,
      Float64Array.from(known, ({ index }) => group.covariances[trait * size + index]),
    ),
  );
  const logSpread = known.reduce((sum, _, row) => sum + Math.log(factor[row * known.length + row]), 0);
  return {
    sex: group.sex,
    logLikelihood: Math.log(group.share) - logSpread - dot(surprise, surprise) / 2,
    means: links.map((link, trait) => group.means[trait] + dot(link, surprise)),
    variances: links.map((link, trait) => Math.max(0, group.covariances[trait * size + trait] - dot(link, link))),
  };
}

/** What is likely of every trait, given some of them. */
export function infer({ traits, groups }: Population, evidence: Evidence, sex?: Sex): Inference {
  const candidates = groups
    .filter((group) => !sex || group.sex === sex)
    .map((group) => condition(traits, group, evidence));
  const likeliest = Math.max(...candidates.map((candidate) => candidate.logLikelihood));
  const odds = candidates.map((candidate) => Math.exp(candidate.logLikelihood - likeliest));
  const total = odds.reduce((sum, part) => sum + part);
  const expected = (of: (candidate: (typeof candidates)[number]) => number): number =>
    dot(candidates.map(of), odds) / total;
  const estimates = {} as Record<Trait, Estimate>;
  traits.forEach((trait, index) => {
    const logMean = expected(({ means }) => means[index]);
    const logVariance = expected(({ means, variances }) => variances[index] + (means[index] - logMean) ** 2);
    estimates[trait] = { value: Math.exp(logMean), sigma: Math.exp(logMean) * Math.sqrt(logVariance) };
  });
  return { estimates, maleShare: expected((candidate) => Number(candidate.sex === 'male')) };
}

/** One imaginary member of a group. */
export function drawPerson(traits: Trait[], group: Group, random: Random): Record<Trait, number> {
  const size = traits.length;
  const factor = factorise(Float64Array.from(group.covariances), size);
  const draws = traits.map(() => random.normal());
  const drawn = (row: number): number =>
    Math.exp(group.means[row] + dot(factor.subarray(row * size, row * size + row + 1), draws));
  return Object.fromEntries(traits.map((trait, row) => [trait, drawn(row)])) as Record<Trait, number>;
}

export function drawGroup(groups: Group[], random: Random): Group {
  let remaining = random.between(
    0,
    groups.reduce((sum, group) => sum + group.share, 0),
  );
  for (const group of groups) {
    remaining -= group.share;
    if (remaining < 0) return group;
  }
  return groups[0];
}
