import type { Command } from 'commander';
import { InputError } from '../../../models/input-error.ts';
import { jsonOption } from '../options.ts';
import { printResult, toJson } from '../output.ts';

/** Rounded first, so that a level sensor does not read "-0.00". */
const inDegrees = (angleDeg: number): string => `${(Math.round(100 * angleDeg) / 100).toFixed(2)}°`;

async function calibrate(recording: string, options: { out?: string; json?: boolean }): Promise<void> {
  if (options.out && !/\.json$/i.test(options.out)) throw new InputError(`${options.out} must end in .json.`);
  const { openRecording } = await import('../../recording/open-recording.ts');
  const { surveyFloor } = await import('../../recording/survey-floor.ts');
  const { CALIBRATION_VERSION } = await import('../../formats/calibration-file.ts');
  const source = await openRecording(recording);
  const floor = await surveyFloor(source).finally(source.close);
  const result = {
    formatVersion: CALIBRATION_VERSION,
    ...Object.fromEntries(Object.entries(floor).map(([key, value]) => [key, Number(value.toFixed(4))])),
    zone: source.setup.zone,
    depthOffsetMm: source.setup.depthOffsetMm,
  };
  if (options.out) await (await import('../../formats/write-privately.ts')).writePrivately(options.out, toJson(result));
  const lines = [
    `Height      ${floor.heightM.toFixed(3)} m`,
    `Pitch down  ${inDegrees(floor.pitchDownDeg)}`,
    `Roll        ${inDegrees(floor.rollDeg)}`,
    `Floor       ${Math.round(100 * floor.shareOfView)}% of the picture, flat to ${floor.roughnessMm.toFixed(1)} mm`,
  ];
  printResult(options, result, lines.join('\n'));
}

export function addCalibrate(program: Command): void {
  program
    .command('calibrate')
    .description("find the sensor's height and tilt from the floor")
    .argument('<recording>', 'an .mcap file or a depth folder')
    .option('--out <file>', 'also save it (.json), for `scan --calibration`')
    .addOption(jsonOption())
    .action(calibrate);
}
