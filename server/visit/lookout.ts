// Carries frames from the source to the scan's thread, and to a recording if the shopper agreed to one.
import { EventEmitter } from 'node:events';
import type { Answers } from '../../models/body/answers.ts';
import { InputError } from '../../models/input-error.ts';
import type { RecordingWriter } from '../recording/mcap-writer.ts';
import { cadence } from '../scan/cadence.ts';
import type { ScanResult } from '../scan/estimate.ts';
import type { Glance } from '../scan/pipeline.ts';
import { ScanWorker } from '../scan/scan-worker.ts';
import { type Frame, type FrameSource, inRealTime } from '../sensors/frame-source.ts';

type Sensor = Pick<FrameSource, 'setup' | 'frames' | 'close'> & { isLive: boolean };

const HUNG_AFTER_MS = 120_000;

/** A thread that hangs is stopped, which fails its calls, so that one bad scan cannot end the day's scanning. */
function within<Result>(worker: ScanWorker, call: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => worker.close(), HUNG_AFTER_MS).unref();
  return call.finally(() => clearTimeout(timer));
}

/** A live sensor is watched all the time. A recording or the simulator plays from its start for each scan. */
export class Lookout extends EventEmitter<{
  frame: [Frame];
  /** `isOfScan` is false for a frame that was on its way before the scan began. */
  glance: [glance: Glance, timeS: number, isOfScan: boolean];
  /** The frames have run out. */
  ended: [];
  /** The scan under way, if any, is lost. */
  broken: [unknown];
  fault: [unknown];
}> {
  private worker = new ScanWorker();
  private isWatching = false;
  private isClosed = false;
  /** Stands for the present run through the frames. An earlier run stops when it finds another here. */
  private playing?: symbol;
  private scan?: { recording: Promise<RecordingWriter | undefined> };

  constructor(readonly sensor: Sensor) {
    super();
    if (sensor.isLive) void this.play();
  }

  /** Call when the sensor's setup has changed. A scan under way keeps the setup that it began with. */
  rewatch(): void {
    this.isWatching = false;
  }

  begin(answers: Answers, recordingPath?: string): void {
    this.forget();
    if (!this.sensor.isLive) this.rewatch();
    this.watch();
    this.send(this.worker.call('begin', answers));
    this.scan = { recording: this.record(answers, recordingPath).catch((error) => void this.emit('fault', error)) };
    if (!this.sensor.isLive) void this.play();
  }

  finish(): Promise<ScanResult> {
    void this.endScan('close');
    const { worker } = this;
    return within(worker, worker.call('finish')).catch((error) => {
      this.replaceAfter(error, worker);
      throw error;
    });
  }

  /** A scan that did not run to its end leaves no recording: its shopper has cancelled, or someone else is in it. */
  forget(): void {
    void this.endScan('discard');
    this.send(this.worker.call('forget'));
    if (!this.sensor.isLive) this.playing = undefined;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.playing = undefined;
    await this.endScan('discard');
    this.removeAllListeners();
    await Promise.all([this.worker.close(), this.sensor.close()]);
  }

  private watch(): void {
    if (!this.isWatching) this.send(this.worker.call('watch', this.sensor.setup));
    this.isWatching = true;
  }

  private async play(): Promise<void> {
    const { sensor } = this;
    const playing = Symbol();
    this.playing = playing;
    const isDue = cadence();
    let looking: Promise<void> | undefined;
    try {
      for await (const frame of sensor.isLive ? sensor.frames() : inRealTime(sensor.frames(cadence()))) {
        if (this.playing !== playing) return;
        this.emit('frame', frame);
        // A live frame is dropped while the thread is busy, so that coaching never lags. A recorded one waits.
        if (!looking && isDue(frame.timeS))
          looking = this.look(frame, playing).finally(() => {
            looking = undefined;
          });
        if (!sensor.isLive) await looking;
      }
      if (this.playing === playing) this.emit('ended');
    } catch (error) {
      this.emit('broken', error);
    }
  }

  private async look(frame: Frame, playing: symbol): Promise<void> {
    const { scan } = this;
    if (scan) scan.recording = scan.recording.then((writer) => writer && this.addFrame(writer, frame));
    else this.watch();
    const { worker } = this;
    try {
      const [glance] = await Promise.all([within(worker, worker.call('look', frame)), scan?.recording]);
      if (this.playing === playing) this.emit('glance', glance, frame.timeS, scan !== undefined && scan === this.scan);
    } catch (error) {
      if (this.playing === playing) this.recover(worker, error);
    }
  }

  private async record(answers: Answers, path?: string): Promise<RecordingWriter | undefined> {
    if (!path) return undefined;
    const setup = { ...this.sensor.setup, answers };
    return (await import('../recording/mcap-writer.ts')).RecordingWriter.create(path, setup);
  }

  /** A recording that fails, as on a full disk, is deleted, since a cancelled scan must leave none. The scan goes on. */
  private async addFrame(writer: RecordingWriter, frame: Frame): Promise<RecordingWriter | undefined> {
    try {
      await writer.addFrame(frame);
      return writer;
    } catch (error) {
      this.emit('fault', error);
      await writer.discard().catch(() => {});
      return undefined;
    }
  }

  private async endScan(ending: 'close' | 'discard'): Promise<void> {
    const { scan } = this;
    this.scan = undefined;
    await scan?.recording.then((writer) => writer?.[ending]()).catch((error) => this.emit('fault', error));
  }

  private send(call: Promise<unknown>): void {
    const { worker } = this;
    call.catch((error) => this.recover(worker, error));
  }

  private recover(worker: ScanWorker, error: unknown): void {
    if (this.isClosed || worker !== this.worker) return;
    this.replaceAfter(error, worker);
    this.emit('broken', error);
  }

  /** Anything but bad input may have left the thread dead or muddled, so a new one takes over. */
  private replaceAfter(error: unknown, worker: ScanWorker): void {
    if (this.isClosed || worker !== this.worker || error instanceof InputError) return;
    void worker.close();
    this.worker = new ScanWorker();
    this.rewatch();
  }
}
