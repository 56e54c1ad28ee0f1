// Fits models/motion/gait/gait.fitted.json from a folder of BVH walks and runs: npm run fit:gait -- FOLDER
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dot } from '../../models/math/cholesky.ts';
import { mean } from '../../models/math/scalar.ts';
import { parseBvh } from '../../models/motion/capture/bvh.ts';
import { performanceOf } from '../../models/motion/capture/performance.ts';
import {
  CHANNELS,
  type Channel,
  type Curves,
  curveAt,
  type Gait,
  type GaitModel,
  type Slider,
} from '../../models/motion/gait/gait-model.ts';
import { SLIDERS } from '../../models/motion/names.ts';
import { physiqueOf } from '../../models/motion/physique.ts';
import { EASY_ELBOW_RAD } from '../../models/motion/posture.ts';
import { loadBodyModel } from '../load-model.ts';
import { packagePath } from '../paths.ts';
import { cyclesOf } from './gait-cycles.ts';

/** People break into a run near this pace. */
const RUNNING_PACE = 0.72;
/** A channel joins a component only if the component accounts for this much of its spread. */
const GROUP_PENALTY = 0.35;
const SIGMAS_AT_ONE = 2;

const swingOf = (terms: number[]): number => Math.hypot(...terms.slice(1));
/** The channels whose swing a slider is named for. They carry no penalty. */
const OWN: Partial<Record<Slider, Channel[]>> = {
  energy: ['armSwing', 'elbow'],
  sway: ['sway', 'pelvisRoll', 'pelvisYaw'],
};
const traitOf = (slider: Slider, cycle: Gait): number =>
  OWN[slider]?.reduce((sum, channel) => sum + swingOf(cycle.curves[channel]), 0) ??
  (slider === 'speed' ? cycle.pace : cycle.stride);

/** Takes out a channel's constant error, given the least that it reaches in life. */
function lowerTo(terms: number[], least: number): void {
  terms[0] += least - Math.min(...Array.from({ length: 100 }, (_, at) => curveAt(terms, at / 100)));
}

const centred = (values: number[]): number[] => values.map((value) => value - mean(values));

function meanOf(cycles: Gait[]): Gait {
  const curves = CHANNELS.map((channel) => [
    channel,
    cycles[0].curves[channel].map((_, term) => mean(cycles.map(({ curves }) => curves[channel][term]))),
  ]);
  const [pace, stride, stance] = (['pace', 'stride', 'stance'] as const).map((key) =>
    mean(cycles.map((cycle) => cycle[key])),
  );
  return { curves: Object.fromEntries(curves) as Curves, pace, stride, stance };
}

/**
 * Sparse components with one group for each channel. Each score is a trait that people can name, made independent
 * of those before it, so the group lasso has a closed form: a channel's loadings stay or vanish together.
 */
function componentsOf(cycles: Gait[]): GaitModel['components'] {
  const usual = meanOf(cycles);
  const earlier: number[][] = [];
  const components = SLIDERS.map((slider) => {
    let scores = centred(cycles.map((cycle) => traitOf(slider, cycle)));
    for (const other of earlier) {
      const overlap = dot(scores, other);
      scores = scores.map((score, at) => score - overlap * other[at]);
    }
    const length = Math.hypot(...scores);
    const unit = scores.map((score) => score / length);
    earlier.push(unit);
    const scale = SIGMAS_AT_ONE / Math.sqrt(cycles.length);
    const curves = CHANNELS.flatMap((channel) => {
      if (OWN[slider]?.includes(channel)) {
        // Performers swing at different moments, which would cancel, so these grow in size and keep their shape.
        const swings = cycles.map(({ curves }) => swingOf(curves[channel]));
        const growth = (scale * dot(centred(swings), unit)) / mean(swings);
        return [[channel, usual.curves[channel].map((value, term) => (term === 0 ? 0 : growth * value))]];
      }
      const columns = cycles[0].curves[channel].map((_, term) =>
        centred(cycles.map(({ curves }) => curves[channel][term])),
      );
      // A channel's mean differs more between marker sets than between walks.
      const loadings = columns.map((column, term) =>
        term === 0 && !['lift', 'footPitch'].includes(channel) ? 0 : dot(column, unit),
      );
      const spread = Math.hypot(...columns.slice(1).flat());
      const kept = 1 - ((GROUP_PENALTY * spread) / Math.hypot(...loadings)) ** 2;
      return kept > 0 ? [[channel, loadings.map((loading) => scale * kept * loading)]] : [];
    });
    const [pace, stride] = (['pace', 'stride'] as const).map(
      (key) => scale * dot(centred(cycles.map((cycle) => cycle[key])), unit),
    );
    return [slider, { curves: Object.fromEntries(curves), pace, stride }];
  });
  return Object.fromEntries(components);
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that holds the CMU clips.');
const physique = physiqueOf({ body: loadBodyModel().template.body, rig: loadBodyModel().template.rig });
const cycles = readdirSync(folder)
  .filter((name) => name.endsWith('.bvh'))
  .sort()
  .flatMap((name) => cyclesOf(physique, performanceOf(parseBvh(readFileSync(join(folder, name), 'utf8')))));
const walks = cycles.filter(({ pace }) => pace < RUNNING_PACE);
const runs = cycles.filter(({ pace }) => pace >= RUNNING_PACE);
const model: GaitModel = { walk: meanOf(walks), run: meanOf(runs), components: componentsOf(walks) };

lowerTo(model.walk.curves.elbow, EASY_ELBOW_RAD);
lowerTo(model.walk.curves.lift, 0);
writeFileSync(
  packagePath('models', 'motion', 'gait', 'gait.fitted.json'),
  `${JSON.stringify(model, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value))}\n`,
);
console.log(`Fitted ${walks.length} walking and ${runs.length} running cycles.`);
