import { type Command, InvalidArgumentError } from 'commander';
import type { KioskOptions } from '../../web/kiosk.ts';
import { databaseOption, dataOption, jsonOption, wholeBetween } from '../options.ts';
import { printResult } from '../output.ts';

const LOOPBACK = '127.0.0.1';

function parsePublicUrl(text: string): string {
  const url = URL.parse(text);
  const isPrivate = url?.protocol === 'https:' || (url?.protocol === 'http:' && url.hostname === 'localhost');
  if (!url || !isPrivate || url.href !== `${url.origin}/`)
    throw new InvalidArgumentError('It must be an HTTPS address with no path, such as https://fit.example.com.');
  return url.href;
}

async function serve(options: KioskOptions & { source?: string; json?: boolean }): Promise<void> {
  const { Station } = await import('../../sensors/station.ts');
  const { openKiosk } = await import('../../web/kiosk.ts');
  const { url, close } = await openKiosk(await Station.open(options.source), options);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => close().finally(() => process.exit()));
  printResult(options, { url }, `The kiosk is at ${url}`);
}

export function addServe(program: Command): void {
  const port = wholeBetween(0, 65_535);
  program
    .command('serve')
    .description('run the kiosk')
    .option('--source <source>', '`kinect`, `bridge:PROGRAM`, `simulator` or a recording (default: a simulated sample)')
    .option('--interactive', 'make a recording or the simulator wait for the whole visit, as a live sensor does')
    .option('--port <number>', '0 takes any free port', port, 3000)
    .option('--host <address>', '0.0.0.0 opens the operator’s console, but never a visit, to the network', LOOPBACK)
    .addOption(dataOption())
    .addOption(databaseOption())
    .option('--public-url <url>', 'the HTTPS address at which phones reach saved profiles', parsePublicUrl)
    .option('--public-port <number>', 'the port that your HTTPS proxy forwards that address to', port, 3001)
    .option('--public-host <address>', 'change it only if that proxy is on another machine', LOOPBACK)
    .addOption(jsonOption())
    .action(serve);
}
