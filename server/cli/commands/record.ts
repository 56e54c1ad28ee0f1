import type { Command } from 'commander';
import { InputError } from '../../../models/input-error.ts';
import { jsonOption, numberBetween } from '../options.ts';
import { printResult, showProgress } from '../output.ts';

interface Options {
  source: string;
  out?: string;
  seconds: number;
  calibration?: string;
  json?: boolean;
}

async function record(file: string | undefined, options: Options): Promise<void> {
  const path = file ?? options.out ?? `recording-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.mcap`;
  if (!/\.mcap$/i.test(path)) throw new InputError(`${path} must end in .mcap.`);
  const { recordSource } = await import('../../recording/record-source.ts');
  const { readCalibration } = await import('../../formats/calibration-file.ts');
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
  const result = await recordSource(options.source, path, {
    seconds: options.seconds,
    placement: options.calibration ? await readCalibration(options.calibration) : undefined,
    signal: stopping.signal,
    onProgress: (share) => showProgress('Recording', share),
  });
  printResult(
    options,
    { path, ...result },
    `Recorded ${result.frames} frames, ${result.durationS.toFixed(1)} s, to ${path}`,
  );
}

export function addRecord(program: Command): void {
  program
    .command('record')
    .description('record depth and skeletons, never colour; Ctrl+C ends it early')
    .argument('[file]', 'the .mcap file to write (default: named by the time)')
    .option('--out <file>', 'the same')
    .option('--source <source>', '`kinect`, `bridge:PROGRAM`, `simulator` or a recording', 'kinect')
    .option('--seconds <number>', 'for how long', numberBetween(0.1, 3600), 30)
    .option('--calibration <file>', 'from `calibrate --out` or the console, to store in the recording')
    .addOption(jsonOption())
    .action(record);
}

export function addRecover(program: Command): void {
  program
    .command('recover')
    .description('save what is left of a recording that was cut off, as by a power cut')
    .argument('<recording>', 'an .mcap file, which is left as it is')
    .option('--out <file>', 'default: beside it, ending in .recovered.mcap')
    .addOption(jsonOption())
    .action(async (recording: string, options: { out?: string; json?: boolean }) => {
      const path = options.out ?? `${recording.replace(/\.mcap$/i, '')}.recovered.mcap`;
      const frames = await (await import('../../recording/recover.ts')).recoverMcap(recording, path);
      printResult(options, { path, frames }, `Saved ${frames} frames to ${path}`);
    });
}
