import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { type Answers, CLOTHING, SHOES, WEIGHT_RANGE_KG } from '../../../models/body/answers.ts';
import { InputError } from '../../../models/input-error.ts';
import { jsonOption, numberBetween } from '../options.ts';
import { printResult, showProgress, tableOf, toJson } from '../output.ts';

interface Options extends Answers {
  calibration?: string;
  out?: string;
  report?: string;
  json?: boolean;
}

async function scan(recording: string, { calibration, out, report, json, ...answers }: Options): Promise<void> {
  if (out && !/\.(json|glb|obj)$/i.test(out)) throw new InputError(`${out} must end in .json, .glb or .obj.`);
  if (report && !/\.html?$/i.test(report)) throw new InputError(`${report} must end in .html.`);
  const { writePrivately } = await import('../../formats/write-privately.ts');
  const { scanRecording } = await import('../../scan/scan-recording.ts');
  const placement = calibration
    ? await (await import('../../formats/calibration-file.ts')).readCalibration(calibration)
    : undefined;
  const scanned = await scanRecording(recording, {
    ...answers,
    ...placement,
    isReviewed: Boolean(report),
    onProgress: (share) => showProgress('Scanning', share),
  });
  const { measurements, warnings, avatar, review } = scanned;
  if (report && review)
    await writePrivately(
      report,
      (await import('../../scan/report/page.ts')).reportPage(basename(recording), scanned, review),
    );
  if (out && /\.json$/i.test(out)) await writePrivately(out, toJson({ measurements, warnings }));
  else if (out) await (await import('../../formats/avatar-file.ts')).writeAvatar(out, avatar);
  printResult({ json }, { measurements, warnings }, [tableOf(measurements), ...warnings].join('\n'));
}

export function addScan(program: Command): void {
  program
    .command('scan')
    .description('measure the person in a recording')
    .argument('<recording>', 'an .mcap file or a depth folder')
    .addOption(
      new Option('--clothing <kind>', 'what they wear (default: as recorded, or else street)').choices(CLOTHING),
    )
    .addOption(
      new Option('--shoes <kind>', 'what they stand in (default: as recorded, or else as seen)').choices(SHOES),
    )
    .option('--weight-kg <number>', 'their weight, from a scale', numberBetween(...WEIGHT_RANGE_KG))
    .option('--calibration <file>', 'from `calibrate --out` (default: as recorded, or else found from the floor)')
    .option('--front-only', 'for someone who cannot turn')
    .option('--out <file>', 'also save the measurements (.json) or the avatar (.glb, .obj)')
    .option('--report <file>', 'also write a page (.html) of each keyframe, its fit and residuals, and the timings')
    .addOption(jsonOption())
    .action(scan);
}
