// The guided calibration. Each step takes a picture and answers with the calibration so far; only saving changes anything.
import { Router } from 'express';
import { z } from 'zod';
import { Backdrop } from '../../calibration/backdrop.ts';
import { calibrate, type Survey, verdictOf } from '../../calibration/calibration.ts';
import { BALL_GIRTH_RANGE_MM } from '../../calibration/depth-offset.ts';
import { InputError } from '../../models/input-error.ts';
import { validate } from '../../models/validate.ts';
import { CALIBRATION_VERSION } from '../formats/calibration-file.ts';
import { surveyRoom } from '../recording/survey-floor.ts';
import type { Station } from '../sensors/station.ts';
import { summarise } from './calibration-history.ts';
import type { OperatorContext } from './context.ts';
import { Fleeting } from './fleeting.ts';

type Pictures = Pick<Survey, 'emptyRoomMm' | 'onMarkMm' | 'ball'>;

const FRAME_COUNTS = { room: 30, mark: 5, ball: 20 };
const PATIENCE_MS = 20_000;
const [LEAST_GIRTH_MM, MOST_GIRTH_MM] = BALL_GIRTH_RANGE_MM;
const GIRTH_RULE = `must be ${LEAST_GIRTH_MM / 10} to ${MOST_GIRTH_MM / 10} cm`;
const ballSchema = z.object({
  girthMm: z.number(GIRTH_RULE).min(LEAST_GIRTH_MM, GIRTH_RULE).max(MOST_GIRTH_MM, GIRTH_RULE),
});

async function takePicture(station: Station, step: keyof typeof FRAME_COUNTS): Promise<ArrayLike<number>> {
  if (!station.isLive && step === 'room') return surveyRoom(station);
  if (station.pause === 'no-sensor') throw new InputError(station.fault ?? 'The sensor is still starting.');
  // In a recording, someone is on the mark halfway through.
  const fromS = (station.durationS ?? 0) / 2;
  let backdrop: Backdrop | undefined;
  let count = 0;
  for await (const { depthMm } of station.frames((timeS) => timeS >= fromS, AbortSignal.timeout(PATIENCE_MS))) {
    backdrop ??= new Backdrop(depthMm.length);
    backdrop.add(depthMm);
    if (++count === (station.isLive ? FRAME_COUNTS[step] : 1)) return backdrop.depthMm;
  }
  throw new InputError('The sensor sent too few frames. Check it on the Status page.');
}

export function calibrationRoutes({ station, calibrations, health }: OperatorContext): Router {
  const draft = new Fleeting<Pictures>();
  const begun = (): Pictures => {
    if (!draft.value) throw new InputError('Start with the empty room.');
    return draft.value;
  };
  // The lens is read afresh each time, since a Kinect's own is learnt while someone stands on the mark.
  const calibrateFrom = (pictures: Pictures) => {
    const { lens, isOwnLens } = station.identity;
    const { zone, depthOffsetMm } = station.setup;
    return calibrate({ lens, isOwnLens, zone, depthOffsetMm, ...pictures });
  };
  const advance = (pictures: Pictures) => {
    const summary = summarise(calibrateFrom(pictures));
    draft.keep(pictures);
    return summary;
  };

  return Router()
    .get('/', async (_, response) => void response.json(await calibrations.list()))
    .get('/current.json', (_, response) => {
      const { mount, zone, depthOffsetMm } = station.setup;
      if (!mount) throw new InputError('The sensor has not been calibrated.');
      response
        .attachment('calibration.json')
        .json({ formatVersion: CALIBRATION_VERSION, ...mount, zone, depthOffsetMm });
    })
    .post(
      '/draft/room',
      async (_, response) => void response.json(advance({ emptyRoomMm: await takePicture(station, 'room') })),
    )
    .post(
      '/draft/mark',
      async (_, response) => void response.json(advance({ ...begun(), onMarkMm: await takePicture(station, 'mark') })),
    )
    .post('/draft/ball', async ({ body }, response) => {
      const { girthMm } = validate(ballSchema, body, "The ball's girth");
      response.json(advance({ ...begun(), ball: { girthMm, depthMm: await takePicture(station, 'ball') } }));
    })
    .post('/', async (_, response) => {
      const calibration = calibrateFrom(begun());
      if (verdictOf(calibration.checks) === 'poor')
        throw new InputError('A poor calibration cannot be saved. Follow its advice and start again.');
      await calibrations.adopt(calibration, 'staff');
      draft.forget();
      health.note('Staff calibrated the sensor.');
      response.json({});
    })
    .post('/:id/restore', async ({ params }, response) => {
      await calibrations.rollBackTo(Number(params.id));
      health.note('Staff went back to an earlier calibration.');
      response.json({});
    });
}
