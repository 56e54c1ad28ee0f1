import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import type { Frame } from '../../sensors/frame-source.ts';
import { SCENES, type Scene } from '../../sensors/simulator/scenes.ts';
import type { Simulation } from '../../sensors/simulator/simulator.ts';
import { jsonOption, numberBetween, parseSeed, wholeBetween } from '../options.ts';
import { printResult, showProgress, toJson } from '../output.ts';

interface Options {
  out: string;
  seed: number;
  take: number;
  fps: number;
  stills?: number;
  width?: number;
  wallM?: number;
  scene: Scene;
  json?: boolean;
}

async function* withProgress(frames: AsyncIterable<Frame>, durationS: number): AsyncIterable<Frame> {
  for await (const frame of frames) {
    showProgress('Simulating', frame.timeS / durationS);
    yield frame;
  }
}

async function run({ out, width, json, scene, ...simulation }: Options): Promise<void> {
  const { simulate } = await import('../../sensors/simulator/simulator.ts');
  const { KINECT_V2_LENS, resizeLens } = await import('../../../calibration/lens.ts');
  const { writePrivately } = await import('../../formats/write-privately.ts');
  const { lens = KINECT_V2_LENS, ...staging }: Partial<Simulation> = SCENES[scene];
  const source = simulate({ ...staging, ...simulation, lens: resizeLens(lens, (width ?? lens.width) / lens.width) });
  const frames = withProgress(source.frames(), source.durationS);
  await mkdir(dirname(out), { recursive: true });
  if (/\.mcap$/i.test(out)) await (await import('../../recording/mcap-writer.ts')).writeMcap(out, source.setup, frames);
  else
    await (await import('../../recording/depth-folder.ts')).writeDepthFolder(
      out,
      source.setup,
      frames,
      simulation.stills ? undefined : simulation.fps,
    );
  const { avatar, mount } = source.truth;
  const truth = {
    simulated: true,
    seed: simulation.seed,
    ...source.setup.answers,
    mount,
    measurements: avatar.measurements,
  };
  const truthPath = (await import('../../scan/replay-scan.ts')).truthPathOf(out);
  await writePrivately(truthPath, toJson(truth));
  printResult({ json }, truth, `Wrote ${out}, with the true measurements in ${truthPath}.`);
}

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('record an imaginary shopper with a virtual Kinect')
    .option('--out <path>', 'an .mcap file, or else a depth folder', 'simulated.mcap')
    .option('--seed <number>', 'chooses the person', parseSeed, 1)
    .addOption(
      new Option('--scene <name>', 'what they wear and do, and what else is there')
        .choices(Object.keys(SCENES))
        .default('fitted'),
    )
    .option('--take <number>', 'the same person in another room', wholeBetween(0, 9999), 0)
    .option('--fps <number>', 'frames a second', numberBetween(2, 60), 30)
    .option('--stills <count>', 'that many pictures round the turn, in place of a film', wholeBetween(1, 100))
    .option('--width <pixels>', "the picture's width (default: the camera's own)", wholeBetween(128, 1024))
    .option('--wall-m <number>', 'how far the back wall is; beyond 4.5 m it is out of range', numberBetween(3, 20))
    .addOption(jsonOption())
    .action(run);
}
