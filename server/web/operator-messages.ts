// What the server and the operator's console say to each other.

import type { Calibration, Check, Grade } from '../../calibration/calibration.ts';
import type { MeasurementKey } from '../../models/body/measurements.ts';
import type { Pause } from '../sensors/station.ts';
import type { UsbDevice } from '../sensors/usb/usb-devices.ts';
import type { Errand } from './shop-messages.ts';

export type { Check, Grade, Pause };

export type AccessState = 'needs-setup' | 'signed-out' | 'signed-in';

export interface Notice {
  atMs: number;
  text: string;
}

export interface Health {
  pause?: Pause;
  sensor: { name: string; isLive: boolean; fault?: string; framesPerSecond: number; driftMm: number; turnDeg?: number };
  verdict?: Grade;
  usb: { fault?: string; devices: UsbDevice[] };
  databaseFault?: string;
  freeDiskBytes: number;
  notices: Notice[];
}

export interface DepthPicture {
  width: number;
  height: number;
  /** Row by row: 0 for no reading, then from near to far. It reaches a page as an ArrayBuffer. */
  shades: Uint8Array;
  /** The edge of the scan zone, in pixels. */
  zone: [x: number, y: number][];
}

export interface CalibrationSummary extends Omit<Calibration, 'emptyRoomMm'> {
  verdict: Grade;
}

export interface CalibrationEntry extends CalibrationSummary {
  id: number;
  atMs: number;
  origin: 'staff' | 'automatic' | 'rollback';
}

export interface TapeCheck {
  id: number;
  atMs: number;
  clothing: string;
  /** The scan less the tape. */
  differencesMm: Partial<Record<MeasurementKey, number>>;
}

export interface RecordingEntry {
  name: string;
  atMs: number;
  sizeBytes: number;
}

export interface ConsoleEvents {
  health(health: Health): void;
  picture(picture: DepthPicture): void;
  /** All that shoppers are waiting for, oldest first. */
  errands(errands: Errand[]): void;
  /** Of a tape check's scan. */
  coaching(coaching: { advice: string; progress: number }): void;
}

export interface ConsoleRequests {
  /** Pauses the kiosk for as long as this console stays connected. */
  hold(isHeld: boolean): void;
}
