import { statfsSync } from 'node:fs';
import { verdictOf } from '../../calibration/calibration.ts';
import type { Station } from '../sensors/station.ts';
import type { UsbDevices } from '../sensors/usb/usb-devices.ts';
import { explainFullDisk, type Store } from '../store/store.ts';
import type { Health, Notice } from '../web/operator-messages.ts';

const MOST_NOTICES = 100;
const RATE_WINDOW_MS = 2000;

/** How the devices are doing, and what has happened to them. Nothing here describes a person. */
export class HealthMonitor {
  private notices: Notice[] = [];
  private frameTimesMs: number[] = [];

  constructor(
    private readonly station: Station,
    private readonly usb: UsbDevices,
    private readonly store: Store,
  ) {
    station.on('notice', this.note);
    usb.on('notice', this.note);
    station.on('frame', () => {
      this.frameTimesMs = [...this.recentFrames(), performance.now()];
    });
  }

  readonly note = (text: string): void => {
    const isRepeat = text === this.notices[0]?.text;
    if (!isRepeat) console.error(`fitkiosk: ${text}`);
    // A fault that comes with every frame must not push out all else.
    this.notices = [{ atMs: Date.now(), text }, ...this.notices.slice(isRepeat ? 1 : 0)].slice(0, MOST_NOTICES);
  };

  /** Only the message is kept, never what was being worked on. */
  readonly noteFault = (error: unknown): void => this.note((explainFullDisk(error) as Error).message);

  get current(): Health {
    const { identity, isLive, fault, pause, keeper, calibration } = this.station;
    const { bavail, bsize } = statfsSync(this.store.folder);
    const framesPerSecond = (1000 * this.recentFrames().length) / RATE_WINDOW_MS;
    return {
      pause,
      sensor: {
        name: identity.name,
        isLive,
        fault,
        framesPerSecond,
        driftMm: keeper.driftMm,
        turnDeg: keeper.latest?.turnDeg,
      },
      verdict: calibration && verdictOf(calibration.checks),
      usb: { fault: this.usb.fault, devices: this.usb.devices },
      databaseFault: this.store.fault,
      freeDiskBytes: bavail * bsize,
      notices: this.notices,
    };
  }

  private recentFrames(): number[] {
    return this.frameTimesMs.filter((atMs) => performance.now() - atMs < RATE_WINDOW_MS);
  }
}
