import { parse } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../../models/input-error.ts';
import type { Sliders } from '../../../models/motion/gait/gait-model.ts';
import { MOTION_NAMES, SLIDERS } from '../../../models/motion/names.ts';
import { jsonOption, numberBetween, wholeBetween } from '../options.ts';
import { printResult } from '../output.ts';

interface Options extends Sliders {
  motion: string;
  out: string;
  fps: number;
  cycles?: number;
  json?: boolean;
}

const USUAL_CYCLES = 4;

async function animate(bodyPath: string, options: Options): Promise<void> {
  const name = MOTION_NAMES.find((known) => known === options.motion.toLowerCase().replace(/[ _]/, '-'));
  if (!name && !/\.bvh$/i.test(options.motion)) {
    throw new InputError(
      `There is no motion called "${options.motion}". Give a .bvh file, or one of: ${MOTION_NAMES.join(', ')}.`,
    );
  }
  const slider = SLIDERS.find((one) => options[one] !== undefined);
  if (slider && name !== 'walk' && name !== 'runway')
    throw new InputError(`--${slider} applies only to walk and runway.`);
  const { checkAnimationPath, readClip, writeAnimation } = await import('../../formats/animation-file.ts');
  checkAnimationPath(options.out);
  const source = name ?? (await readClip(options.motion));
  const { readBodyFile } = await import('../../formats/body-file.ts');
  const { checkedAvatar } = await import('../../../models/body/checked-avatar.ts');
  const model = (await import('../../load-model.ts')).loadBodyModel();
  const avatar = checkedAvatar(model, await readBodyFile(bodyPath, model.population));
  const motion =
    typeof source === 'string'
      ? (await import('../../../models/motion/library.ts')).motionNamed(avatar, source, options)
      : (await import('../../../models/motion/capture/retarget.ts')).retarget(avatar, source);
  if (options.cycles && !motion.isGait) throw new InputError('--cycles applies only to walk, run and stoop.');
  const { takeOf } = await import('../../../models/motion/take.ts');
  const laps = motion.isGait ? (options.cycles ?? USUAL_CYCLES) : 1;
  const take = takeOf(name ?? parse(options.motion).name, motion, options.fps, laps);
  await writeAnimation(options.out, avatar, take);
  for (const warning of avatar.warnings) console.error(warning);

  const frames = take.frameCount;
  const [first, last] = [0, take.durationS].map((timeS) => motion.poseAt(timeS).rootShiftM);
  const durationS = Number(take.durationS.toFixed(3));
  const travelM = Number(Math.hypot(last[0] - first[0], last[2] - first[2]).toFixed(3));
  const text = `Wrote ${options.out}: ${take.name}, ${durationS} s in ${frames} frames, travelling ${travelM} m.`;
  printResult(options, { out: options.out, motion: take.name, durationS, frames, travelM }, text);
}

export function addAnimate(program: Command): void {
  const slider = numberBetween(-1, 1);
  program
    .command('animate')
    .description('put a built-in motion or a captured clip on a body, and save it')
    .argument('<body.json>', 'as for `avatar`')
    .option('--motion <name|clip.bvh>', `a BVH file, or one of ${MOTION_NAMES.join(', ')}`, 'walk')
    .requiredOption('--out <file>', 'skinned and animated (.glb), or the skeleton alone (.bvh)')
    .option('--fps <n>', 'frames a second; with fewer, feet drift between frames', wholeBetween(10, 240), 120)
    .option('--cycles <n>', `strides of walk, run or stoop (default: ${USUAL_CYCLES})`, wholeBetween(1, 100))
    .option('--speed <-1..1>', 'of the walk: slower or faster', slider)
    .option('--stride <-1..1>', 'of the walk: shorter or longer steps', slider)
    .option('--energy <-1..1>', 'of the walk: stiller or livelier arms', slider)
    .option('--sway <-1..1>', 'of the walk: less or more in the hips', slider)
    .addOption(jsonOption())
    .action(animate);
}
