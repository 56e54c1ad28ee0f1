// The kiosk's sensor as everything else sees it: calibrated, watched, and paused when it cannot be trusted.
import { EventEmitter, once } from 'node:events';
import type { Calibration } from '../../calibration/calibration.ts';
import type { Lens } from '../../calibration/lens.ts';
import { packagePath } from '../paths.ts';
import { openRecording } from '../recording/open-recording.ts';
import type { Frame, FrameSource, Setup } from './frame-source.ts';
import { isLiveSource, LiveSensor, type SensorIdentity } from './live/live-sensor.ts';
import { RoomKeeper } from './room-keeper.ts';

export type Pause = 'no-sensor' | 'uncalibrated' | 'moved' | 'staff';

/** Two units differ by pixels; two recoveries of one unit's lens, by thousandths. */
const isSameLens = (a: Lens, b: Lens): boolean =>
  a.mirrored === b.mirrored &&
  (['width', 'height', 'fx', 'fy', 'cx', 'cy'] as const).every((key) => Math.abs(a[key] - b[key]) < 0.05);

export class Station
  extends EventEmitter<{
    /** Every frame that is read, whoever asked for it. */
    frame: [Frame];
    pause: [Pause | undefined];
    setup: [];
    /** Something for the operator to know. It never describes a person. */
    notice: [string];
  }>
  implements FrameSource
{
  setup: Setup;
  pause?: Pause;
  /** Why there is no sensor. */
  fault?: string;
  readonly keeper = new RoomKeeper();
  private holds = 0;
  private isUp: boolean;
  private readonly closing = new AbortController();

  /** `source` is `kinect`, `bridge:PROGRAM`, `simulator` or a recording. */
  static async open(source = packagePath('recordings', 'simulated-turn.mcap')): Promise<Station> {
    if (isLiveSource(source)) return new Station(new LiveSensor(source));
    if (source !== 'simulator') return new Station(await openRecording(source));
    const { simulate } = await import('./simulator/simulator.ts');
    return new Station(simulate({ seed: Date.now() % 2 ** 31 }));
  }

  constructor(private readonly source: LiveSensor | FrameSource) {
    super();
    this.isUp = !this.isLive;
    this.setup = this.currentSetup();
    this.pause = this.currentPause();
    this.keeper.on('change', () => this.refresh());
    if (source instanceof LiveSensor) this.follow(source);
  }

  get isLive(): boolean {
    return this.source instanceof LiveSensor;
  }

  get durationS(): number | undefined {
    return this.source instanceof LiveSensor ? undefined : this.source.durationS;
  }

  /** A Kinect forgets its own lens when it restarts, so the calibration's stands in. */
  get identity(): SensorIdentity {
    const { source } = this;
    if (!(source instanceof LiveSensor))
      return { name: 'A recording or a simulation', lens: source.setup.lens, isOwnLens: true };
    const { lens, isOwnLens } = this.calibration ?? source.identity;
    return { name: source.identity.name, lens, isOwnLens };
  }

  /** The calibration in force, unless it was made with another sensor. */
  get calibration(): Calibration | undefined {
    const { calibration } = this.keeper;
    if (!calibration || !(this.source instanceof LiveSensor)) return calibration;
    const { lens, isOwnLens } = this.source.identity;
    const isSame = isOwnLens
      ? isSameLens(lens, calibration.lens)
      : lens.width === calibration.lens.width && lens.height === calibration.lens.height;
    return isSame ? calibration : undefined;
  }

  /** Pauses the kiosk for staff until the function that it returns is called. */
  hold(): () => void {
    this.holds++;
    this.refreshPause();
    return () => {
      this.holds--;
      this.refreshPause();
    };
  }

  get isHeld(): boolean {
    return this.holds > 0;
  }

  /** Live, a slow reader gets the newest frame and misses the rest. `signal` ends the wait for one. */
  async *frames(isWanted: (timeS: number) => boolean = () => true, signal?: AbortSignal): AsyncIterable<Frame> {
    const ending = signal ? AbortSignal.any([signal, this.closing.signal]) : this.closing.signal;
    if (!(this.source instanceof LiveSensor)) {
      for await (const frame of this.source.frames(isWanted)) {
        if (ending.aborted) return;
        this.emit('frame', frame);
        yield frame;
      }
      return;
    }
    let newest: Frame | undefined;
    const keep = (frame: Frame): void => {
      if (isWanted(frame.timeS)) newest = frame;
    };
    this.on('frame', keep);
    try {
      while (!ending.aborted) {
        const frame = newest;
        newest = undefined;
        if (frame) yield frame;
        else await once(this, 'frame', { signal: ending }).catch(() => {});
      }
    } finally {
      this.off('frame', keep);
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.source.close();
  }

  private follow(sensor: LiveSensor): void {
    sensor.on('identity', ({ lens, isOwnLens }) => {
      const { calibration } = this.keeper;
      const isLearnt =
        isOwnLens && calibration?.isOwnLens === false && calibration.emptyRoomMm.length === lens.width * lens.height;
      if (isLearnt) this.keeper.recalibrate({ ...calibration, lens, isOwnLens });
      this.refresh();
    });
    sensor.on('up', () => {
      [this.isUp, this.fault] = [true, undefined];
      this.emit('notice', 'The sensor is sending frames.');
      this.refreshPause();
    });
    sensor.on('down', (fault, retryMs) => {
      [this.isUp, this.fault] = [false, fault];
      this.emit('notice', `${fault} Trying again in ${retryMs / 1000} s.`);
      this.refreshPause();
    });
    sensor.on('frame', (frame) => {
      if (this.calibration === this.keeper.calibration) this.keeper.add(frame, sensor.identity, !this.isHeld);
      this.emit('frame', frame);
    });
  }

  private currentSetup(): Setup {
    const { source, calibration } = this;
    const own = source instanceof LiveSensor ? { lens: source.identity.lens, isStills: false } : source.setup;
    if (!calibration) return own;
    const { driftMm, depthOffsetMm } = this.keeper;
    const { lens, mount, zone } = calibration;
    const emptyRoomMm = calibration.emptyRoomMm.map((readingMm) => readingMm && readingMm + driftMm);
    return { ...own, lens, mount, zone, depthOffsetMm, emptyRoomMm };
  }

  private currentPause(): Pause | undefined {
    if (!this.isUp) return 'no-sensor';
    if (this.calibration !== this.keeper.calibration) return 'uncalibrated';
    if (this.keeper.hasMoved) return 'moved';
    return this.isHeld ? 'staff' : undefined;
  }

  private refresh(): void {
    this.setup = this.currentSetup();
    this.emit('setup');
    this.refreshPause();
  }

  private refreshPause(): void {
    const pause = this.currentPause();
    if (pause === this.pause) return;
    this.pause = pause;
    if (pause === 'moved') this.emit('notice', 'The sensor has moved, or the room has changed. Scanning is paused.');
    if (pause === 'uncalibrated')
      this.emit('notice', 'This is not the sensor that was calibrated. Scanning is paused.');
    this.emit('pause', pause);
  }
}
