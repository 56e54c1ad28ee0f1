import type { Command } from 'commander';
import { packagePath } from '../../paths.ts';
import type { FrameSource } from '../../sensors/frame-source.ts';
import { jsonOption, wholeBetween } from '../options.ts';
import { printResult } from '../output.ts';

async function openSource(name = packagePath('recordings', 'simulated-turn.mcap')): Promise<FrameSource> {
  if (name === 'simulator')
    return (await import('../../sensors/simulator/simulator.ts')).simulate({ seed: Date.now() % 2 ** 31 });
  return (await import('../../recording/open-recording.ts')).openRecording(name);
}

async function serve(options: { source?: string; port: number; json?: boolean }): Promise<void> {
  const { ScanWorker } = await import('../../scan/scan-worker.ts');
  const { Visit } = await import('../../visit/visit.ts');
  const { startServer } = await import('../../web/server.ts');
  const visit = new Visit(await openSource(options.source), new ScanWorker());
  visit.on('fault', (error) => console.error(`fitkiosk: ${(error as Error).message}`));
  const { url } = await startServer(visit, options.port).catch(async (error) => {
    await visit.close();
    throw error;
  });
  printResult(options, { url }, `The kiosk is at ${url}`);
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run the kiosk')
    .option('--source <source>', '`simulator` or a recording (default: a bundled, simulated sample)')
    .option('--port <number>', '0 takes any free port', wholeBetween(0, 65_535), 3000)
    .addOption(jsonOption())
    .action(serve);
}
