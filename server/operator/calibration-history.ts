// The calibrations that this kiosk has had. The newest is in force, and a rollback adds a copy of an older one.
import { createHash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import { type Calibration, verdictOf } from '../../calibration/calibration.ts';
import { InputError } from '../../models/input-error.ts';
import { lensSchema, mountSchema } from '../recording/schemas.ts';
import type { Station } from '../sensors/station.ts';
import type { Store } from '../store/store.ts';
import type { CalibrationEntry, CalibrationSummary } from '../web/operator-messages.ts';

/** Of each origin, so that automatic surveys never push out the staff's work. */
const MOST_KEPT = 20;

export const summarise = ({ emptyRoomMm: _, ...rest }: Calibration): CalibrationSummary => ({
  ...rest,
  verdict: verdictOf(rest.checks),
});

export function unpackCalibration(json: string, emptyRoom: string): Calibration {
  const { verdict: _, ...stored }: CalibrationSummary = JSON.parse(json);
  const { width, height } = lensSchema.parse(stored.lens);
  const bytes = inflateSync(Buffer.from(emptyRoom, 'base64'), { maxOutputLength: 2 * width * height });
  return {
    ...stored,
    mount: mountSchema.parse(stored.mount),
    emptyRoomMm: new Uint16Array(Uint8Array.from(bytes).buffer, 0, width * height),
  };
}

export class CalibrationHistory {
  /** A calibration rehearsed on a recording must never reach the real sensor, nor another recording. */
  private readonly source: string;

  constructor(
    private readonly store: Store,
    private readonly station: Station,
  ) {
    const { lens, emptyRoomMm } = station.setup;
    this.source = station.isLive
      ? 'live'
      : createHash('sha256')
          .update(JSON.stringify([lens, station.durationS]))
          .update(emptyRoomMm ?? '')
          .digest('hex');
  }

  /** Puts the newest in force. */
  async load(): Promise<void> {
    this.station.keeper.use(await this.read());
  }

  async list(): Promise<CalibrationEntry[]> {
    const rows = await this.rows().select(['id', 'atMs', 'origin', 'json']).execute();
    return rows.map(({ json, ...row }) => ({ ...JSON.parse(json), ...row }));
  }

  async adopt(calibration: Calibration, origin: CalibrationEntry['origin']): Promise<void> {
    await this.record(calibration, origin);
    this.station.keeper.use(calibration);
  }

  async rollBackTo(id: number): Promise<void> {
    const calibration = await this.read(id);
    if (!calibration) throw new InputError('That calibration is no longer kept.');
    await this.adopt(calibration, 'rollback');
  }

  async record(calibration: Calibration, origin: CalibrationEntry['origin']): Promise<void> {
    const { local } = this.store;
    const [json, emptyRoom] = [
      JSON.stringify(summarise(calibration)),
      deflateSync(calibration.emptyRoomMm).toString('base64'),
    ];
    await local
      .insertInto('calibrations')
      .values({ atMs: Date.now(), source: this.source, origin, json, emptyRoom })
      .execute();
    const newest = this.rows().select('id').where('origin', '=', origin).limit(MOST_KEPT);
    await local
      .deleteFrom('calibrations')
      .where('source', '=', this.source)
      .where('origin', '=', origin)
      .where('id', 'not in', newest)
      .execute();
  }

  private rows() {
    return this.store.local.selectFrom('calibrations').where('source', '=', this.source).orderBy('id', 'desc');
  }

  private async read(id?: number): Promise<Calibration | undefined> {
    const rows = this.rows().select(['json', 'emptyRoom']).limit(1);
    const row = await (id === undefined ? rows : rows.where('id', '=', id)).executeTakeFirst();
    return row && unpackCalibration(row.json, row.emptyRoom);
  }
}
