// Staff scan someone and type what a tape says. Only the differences are kept, and they describe nobody.
import { Router } from 'express';
import { z } from 'zod';
import { MEASUREMENT_KEYS, type MeasurementKey, type Measurements, toTenths } from '../../models/body/measurements.ts';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import { answersSchema } from '../recording/schemas.ts';
import { PROMPTS } from '../scan/advice.ts';
import { scanSource } from '../scan/scan-source.ts';
import { ScanWorker } from '../scan/scan-worker.ts';
import type { FrameSource } from '../sensors/frame-source.ts';
import type { TapeCheck } from '../web/operator-messages.ts';
import type { OperatorContext } from './context.ts';
import { sendCsv } from './csv.ts';
import { Fleeting } from './fleeting.ts';

const LONGEST_SCAN_MS = 120_000;
/** No scan is out by this share, so such a value is a slip or in another unit. */
const WIDEST_GAP = 0.4;
const tapeSchema = z.object({ tapeMm: z.partialRecord(z.enum(MEASUREMENT_KEYS), z.number().positive()) });

function differencesOf(scanned: Measurements, tapeMm: TapeCheck['differencesMm']): TapeCheck['differencesMm'] {
  const entries = Object.entries(tapeMm).map(([key, valueMm]) => {
    const scannedMm = scanned[key as MeasurementKey].valueMm;
    if (Math.abs(scannedMm - valueMm) > WIDEST_GAP * scannedMm)
      throw new InputError(
        `The tape's ${key.replace(/[A-Z]/g, ' $&').toLowerCase()} is too far from the scan's. Check the number and its unit.`,
      );
    return [key, toTenths(scannedMm - valueMm)];
  });
  if (entries.length === 0) throw new InputError('Type at least one tape value.');
  return Object.fromEntries(entries);
}

export function tapeCheckRoutes({ station, store: { local }, consoles, usb }: OperatorContext): Router {
  let isScanning = false;
  const pending = new Fleeting<{ measurements: Measurements; clothing: string }>();
  const list = async (): Promise<TapeCheck[]> =>
    (await local.selectFrom('tapeChecks').selectAll().orderBy('id').execute()).map(({ json, ...row }) => ({
      ...row,
      differencesMm: JSON.parse(json),
    }));
  const requireSensor = (): void => {
    if (station.pause && station.pause !== 'staff')
      throw new InputError('The sensor is not ready, or was moved. See the Status page.');
  };

  return Router()
    .get('/', async (_, response) => void response.json(await list()))
    .get('/differences.csv', async (_, response) => {
      const rows = (await list()).flatMap(({ atMs, clothing, differencesMm }) =>
        Object.entries(differencesMm).map((difference) => [new Date(atMs).toISOString(), clothing, ...difference]),
      );
      sendCsv(response, 'tape-checks.csv', [['time', 'clothing', 'measurement', 'scanLessTapeMm'], ...rows]);
    })
    .post('/scan', async ({ body }, response) => {
      const answers = { weightKg: usb.weightKg, ...validate(answersSchema, body, 'That') };
      requireSensor();
      if (isScanning) throw new InputError('A tape check is already scanning.');
      isScanning = true;
      pending.forget();
      const release = station.hold();
      const ending = new AbortController();
      const end = (): void => ending.abort();
      const timer = setTimeout(end, LONGEST_SCAN_MS);
      response.on('close', end);
      station.on('pause', end);
      const worker = new ScanWorker();
      try {
        const source: FrameSource = {
          setup: { ...station.setup, answers },
          frames: (isWanted) => station.frames(isWanted, ending.signal),
          close: async () => {},
        };
        const { avatar } = await scanSource(worker, source, {
          onGlance: ({ prompt, progress }) => consoles.emit('coaching', { advice: PROMPTS[prompt], progress }),
        }).finally(requireSensor);
        // The values stay here, so that whoever holds the tape is not led by them.
        pending.keep({ measurements: avatar.measurements, clothing: answers.clothing ?? 'street' });
        response.json({});
      } finally {
        clearTimeout(timer);
        station.off('pause', end);
        release();
        isScanning = false;
        await worker.close();
      }
    })
    .post('/', async ({ body }, response) => {
      const scanned = pending.value;
      if (!scanned) throw new InputError('Scan the person first. A scan is forgotten after 15 minutes.');
      const json = JSON.stringify(differencesOf(scanned.measurements, validate(tapeSchema, body, 'That').tapeMm));
      await local.insertInto('tapeChecks').values({ atMs: Date.now(), clothing: scanned.clothing, json }).execute();
      pending.forget();
      response.json({});
    })
    .delete('/:id', async ({ params }, response) => {
      await local
        .deleteFrom('tapeChecks')
        .where('id', '=', Number(params.id) || 0)
        .execute();
      response.json({});
    });
}
