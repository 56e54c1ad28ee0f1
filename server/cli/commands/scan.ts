import { type Command, Option } from 'commander';
import { type Answers, CLOTHING, SHOES, WEIGHT_RANGE_KG } from '../../../models/body/answers.ts';
import { InputError } from '../../../models/input-error.ts';
import { jsonOption, numberBetween } from '../options.ts';
import { printResult, showProgress, tableOf, toJson } from '../output.ts';

interface Options extends Answers {
  calibration?: string;
  out?: string;
  json?: boolean;
}

async function scan(recording: string, { calibration, out, json, ...answers }: Options): Promise<void> {
  if (out && !/\.(json|glb|obj)$/i.test(out)) throw new InputError(`${out} must end in .json, .glb or .obj.`);
  const { scanRecording } = await import('../../scan/scan-recording.ts');
  const placement = calibration
    ? await (await import('../../formats/calibration-file.ts')).readCalibration(calibration)
    : undefined;
  const { measurements, warnings, avatar } = await scanRecording(recording, {
    ...answers,
    ...placement,
    onProgress: (share) => showProgress('Scanning', share),
  });
  if (out && /\.json$/i.test(out))
    await (await import('../../formats/write-privately.ts')).writePrivately(out, toJson({ measurements, warnings }));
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
    .addOption(new Option('--shoes <kind>', 'what they stand in (default: as recorded, or else none)').choices(SHOES))
    .option('--weight-kg <number>', 'their weight, from a scale', numberBetween(...WEIGHT_RANGE_KG))
    .option('--calibration <file>', 'from `calibrate --out` (default: as recorded, or else found from the floor)')
    .option('--front-only', 'for someone who cannot turn')
    .option('--out <file>', 'also save the measurements (.json) or the avatar (.glb, .obj)')
    .addOption(jsonOption())
    .action(scan);
}
