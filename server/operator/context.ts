import type { EventEmitter } from 'node:events';
import type { Namespace } from 'socket.io';
import type { Kiosk } from '../web/kiosk.ts';
import type { ConsoleEvents, ConsoleRequests } from '../web/operator-messages.ts';
import type { CalibrationHistory } from './calibration-history.ts';
import type { HealthMonitor } from './health.ts';

/** What the console's routes work with. */
export interface OperatorContext extends Kiosk {
  health: HealthMonitor;
  calibrations: CalibrationHistory;
  /** The consoles that are signed in. */
  consoles: Namespace<ConsoleRequests, ConsoleEvents>;
  /** After `restored`, whatever was read from the store is out of date. */
  events: EventEmitter<{ restored: [] }>;
}
