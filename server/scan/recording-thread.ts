// The thread that reads a recording and feeds it to a `ScanWorker`. `scanRecording` is its other half.
import { parentPort, workerData } from 'node:worker_threads';
import { z } from 'zod';
import { validate } from '../../models/validate.ts';
import { openRecording } from '../recording/open-recording.ts';
import { answersSchema, mountSchema, placementShape } from '../recording/schemas.ts';
import type { FrameSource } from '../sensors/frame-source.ts';
import { ScanRefused, WARNINGS } from './advice.ts';
import { EmptyRoomCheck } from './check-empty-room.ts';
import { checkMount } from './check-mount.ts';
import type { Glance } from './pipeline.ts';
import { type Reply, replyOfError } from './reply.ts';
import type { ScanOptions, ScanReport } from './scan-recording.ts';
import { scanSource } from './scan-source.ts';
import { ScanWorker } from './scan-worker.ts';

export interface Job {
  path: string;
  options: Omit<ScanOptions, 'onProgress'>;
}
export type News = { progress: number } | Reply<ScanReport>;

const tell = (news: News): void => parentPort?.postMessage(news);
const placementSchema = z.object({ mount: mountSchema.optional(), ...placementShape });

async function scanChecked(
  worker: ScanWorker,
  source: FrameSource,
  isReviewed?: boolean,
): ReturnType<typeof scanSource> {
  const emptyRoom = new EmptyRoomCheck(source.setup);
  const onGlance = ({ person, progress }: Glance): void => {
    if (person) emptyRoom.see(person);
    tell({ progress });
  };
  const scanned = await scanSource(worker, source, { isReviewed, onGlance }).catch((error) => {
    if (error instanceof ScanRefused) emptyRoom.conclude();
    throw error;
  });
  emptyRoom.conclude();
  return scanned;
}

async function scan({ path, options: { isReviewed, ...options } }: Job): Promise<ScanReport> {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  // The worker loads the body model while the recording is opened.
  const worker = new ScanWorker({ isThrifty: true });
  let source: FrameSource | undefined;
  try {
    const answers = validate(answersSchema, given, 'An option of the scan');
    const placement = validate(placementSchema, given, 'An option of the scan');
    source = await openRecording(path);
    const setup = { ...source.setup, ...placement, answers: { ...source.setup.answers, ...answers } };
    if (placement.mount) await checkMount({ ...source, setup }, placement.mount);
    const { avatar, warnings, review } = await scanChecked(worker, { ...source, setup }, isReviewed);
    return {
      measurements: avatar.measurements,
      warnings: warnings.map((warning) => WARNINGS[warning]),
      avatar,
      review,
    };
  } finally {
    await Promise.all([source?.close(), worker.close()]);
  }
}

const reply = await scan(workerData).then((value) => ({ value }), replyOfError);
// Only a thrown error keeps its code and path, by which a missing file is told.
if ('crash' in reply) throw reply.crash;
tell(reply);
