// Everything that the server holds about one shopper. To wipe a visit is to drop this object.
import { randomUUID } from 'node:crypto';
import { entered, type Person, withoutInferred } from '../../models/body/avatar.ts';
import type { Sex } from '../../models/body/measurements.ts';
import { blankVisit } from '../../models/visit/blank-visit.ts';
import type { ShopperState } from '../web/messages.ts';
import type { Profile } from '../web/profile-messages.ts';
import type { Made, Order } from './avatar-worker.ts';
import { Presence } from './presence.ts';

export interface Body extends Made {
  sex?: Sex;
  weightKg?: number;
  /** Whether the sensor has seen this person, and so can tell a stranger. */
  isSeen: boolean;
}

/** However present they seem, nobody stands untouching for longer. It may be a mannequin. */
const LONGEST_UNTOUCHED_S = 300;

const nowS = (): number => performance.now() / 1000;

export const enteredAll = (valuesMm: Record<string, number | undefined>): Person['known'] =>
  Object.fromEntries(Object.entries(valuesMm).map(([key, valueMm]) => [key, entered(valueMm ?? Number.NaN)]));

/** What was scanned or typed stays as it is. What was inferred follows the corrections. */
export function correctionOf({ measurements, packed, sex, weightKg }: Body, corrections: Person['known']): Order {
  return { person: { sex, weightKg, known: { ...withoutInferred(measurements), ...corrections } }, start: packed };
}

/** The avatar of a saved profile or a card. */
export const recallOf = ({ measurements, sex }: Profile): Order => ({
  person: { sex, known: measurements },
  wasAccepted: true,
});

export class Shopper {
  state: ShopperState = blankVisit(randomUUID());
  body?: Body;
  weightKg?: number;
  presence = new Presence();
  hasConsented = false;
  scan?: { startS: number; progress: number };
  private touchedS = nowS();
  private seenS = -Infinity;

  get profile(): Profile | undefined {
    return this.body && { measurements: this.body.measurements, sex: this.body.sex, shortlist: this.state.shortlist };
  }

  /** Since the last sign of them. */
  get quietS(): number {
    return nowS() - Math.max(this.touchedS, Math.min(this.seenS, this.touchedS + LONGEST_UNTOUCHED_S));
  }

  get scanningS(): number {
    return this.scan ? nowS() - this.scan.startS : 0;
  }

  /** Someone else is on the mark, and the shopper has not been at the screen since leaving it. */
  get isReplaced(): boolean {
    const { stage } = this.state;
    if (this.presence.verdict !== 'stranger') return false;
    return stage === 'scanning' || (this.touchedS < this.seenS && (this.body?.isSeen ?? true));
  }

  startScan(): void {
    this.scan = { startS: nowS(), progress: 0 };
    this.presence = new Presence();
    this.body = undefined;
  }

  noteTouch(): void {
    this.touchedS = nowS();
  }

  noteSeen(): void {
    this.seenS = nowS();
  }
}
