// Runs a capture program, and runs it again whenever it crashes, hangs or repeats itself.
import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { KINECT_V2_LENS, type Lens } from '../../../calibration/lens.ts';
import { InputError } from '../../../models/input-error.ts';
import { builtPath } from '../../paths.ts';
import type { Frame } from '../frame-source.ts';
import { readBridgeStream } from './bridge-stream.ts';

export interface SensorIdentity {
  name: string;
  lens: Lens;
  isOwnLens: boolean;
}

const BRIDGE_PREFIX = 'bridge:';
// The watchdog counts its own ticks, so that a busy moment in this process is not blamed on the sensor.
const TICK_MS = 250;
const SILENT_TICKS = { starting: 60, streaming: 6 };
const RETRY_RANGE_MS = [500, 30_000] as const;
/** A run this long shows that the trouble has passed. */
const STEADY_MS = 60_000;

export const isLiveSource = (source: string): boolean => source === 'kinect' || source.startsWith(BRIDGE_PREFIX);

/** No shell is involved: words are split at spaces, except within double quotes. */
function commandOf(source: string): { words: string[]; descriptor: number } {
  if (source === 'kinect')
    return { words: [process.execPath, builtPath('server/sensors/live/kinect-bridge.ts')], descriptor: 3 };
  const words = source
    .slice(BRIDGE_PREFIX.length)
    .match(/("[^"]*"|[^\s"])+/g)
    ?.map((word) => word.replaceAll('"', ''));
  if (!words?.[0]) throw new InputError('Name the program to run, as in bridge:my-camera.');
  return { words, descriptor: 1 };
}

export class LiveSensor extends EventEmitter<{
  frame: [Frame];
  identity: [SensorIdentity];
  /** Frames have begun, or begun again. */
  up: [];
  down: [message: string, retryMs: number];
}> {
  identity: SensorIdentity = { name: 'No sensor yet', lens: KINECT_V2_LENS, isOwnLens: false };
  private readonly startMs = performance.now();
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;

  /** `source` is `kinect` or `bridge:PROGRAM [ARGUMENTS]`. */
  constructor(source: string) {
    super();
    this.running = this.supervise(commandOf(source));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.running;
  }

  private async supervise(command: ReturnType<typeof commandOf>): Promise<void> {
    const { signal } = this.closing;
    for (let retryMs: number = RETRY_RANGE_MS[0]; !signal.aborted; retryMs = Math.min(2 * retryMs, RETRY_RANGE_MS[1])) {
      const beganMs = performance.now();
      const fault = await this.runOnce(command);
      if (signal.aborted) return;
      if (performance.now() - beganMs > STEADY_MS) retryMs = RETRY_RANGE_MS[0];
      this.emit('down', fault, retryMs);
      await sleep(retryMs, undefined, { signal }).catch(() => {});
    }
  }

  /** Resolves with why the run ended. */
  private async runOnce({ words: [program, ...args], descriptor }: ReturnType<typeof commandOf>): Promise<string> {
    const stdio =
      descriptor === 1 ? (['pipe', 'pipe', 'inherit'] as const) : (['pipe', 'ignore', 'inherit', 'pipe'] as const);
    const child = spawn(program, args, { stdio: [...stdio], windowsHide: true });
    const stream = child.stdio[descriptor] as Readable;
    let fault: string | undefined;
    const stop = (reason: string): void => {
      fault ??= reason;
      child.kill('SIGKILL');
      child.stdin?.destroy();
      stream.destroy();
    };
    const onClosing = (): void => stop('Closed.');
    this.closing.signal.addEventListener('abort', onClosing);
    child.on('error', (error) => stop(`The capture program ${program} could not be started: ${error.message}.`));

    let last: Buffer | undefined;
    let [silentTicks, isRepeating] = [0, false];
    const watchdog = setInterval(() => {
      if (++silentTicks < SILENT_TICKS[last ? 'streaming' : 'starting']) return;
      stop(
        isRepeating
          ? 'The sensor repeats one frame.'
          : 'No frames come from the sensor. Check its power and its USB 3 cable.',
      );
    }, TICK_MS);
    try {
      for await (const message of readBridgeStream(stream)) {
        if (message.type === 'fault') stop(message.message);
        else if (message.type === 'sensor') {
          this.identity = { name: message.name, lens: message.lens, isOwnLens: message.isOwnLens };
          this.emit('identity', this.identity);
        } else {
          // Noise makes every real frame differ from the last.
          const bytes = Buffer.from(message.depthMm.buffer);
          isRepeating = last?.equals(bytes) ?? false;
          if (isRepeating) continue;
          if (!last) this.emit('up');
          [last, silentTicks] = [bytes, 0];
          this.emit('frame', {
            timeS: (performance.now() - this.startMs) / 1000,
            depthMm: message.depthMm,
            skeletons: message.skeletons,
          });
        }
      }
    } catch (error) {
      stop((error as Error).message);
    }
    clearInterval(watchdog);
    this.closing.signal.removeEventListener('abort', onClosing);
    stop('The capture program stopped or crashed.');
    return fault as string;
  }
}
