// Frames in, measurements out, all on the calling thread. `ScanWorker` runs it on another.
import type { Answers } from '../../models/body/answers.ts';
import { loadBodyModel } from '../load-model.ts';
import type { Frame, Setup } from '../sensors/frame-source.ts';
import type { Silhouette } from '../web/messages.ts';
import { type Prompt, ScanRefused } from './advice.ts';
import { estimate, type ScanResult } from './estimate.ts';
import { prepareFitModel } from './fit/fit-model.ts';
import type { Network } from './guess/impression.ts';
import { type KeyframeReview, reviewKeyframes } from './report/review.ts';
import { Scanner } from './scanner.ts';
import { silhouetteOf } from './silhouette.ts';
import { Watcher } from './watcher.ts';

export interface Glance {
  /** Absent when nobody is in the scan zone. */
  person?: { xM: number; zM: number; topM: number; silhouette: Silhouette };
  prompt: Prompt;
  /** From 0 to 1, while a scan is under way. */
  progress: number;
  /** Which directions have been seen, starting from the front. */
  sectors: boolean[];
}

/** For developers: what the fit made of the frames, and how long each stage took. */
export interface Review {
  keyframes: KeyframeReview[];
  frameCount: number;
  timingsMs: Record<'segment' | 'track' | 'refine' | 'measure', number>;
}

interface Scan extends Omit<Review, 'keyframes'> {
  scanner: Scanner;
}

function timed<Result>(scan: Scan | undefined, stage: keyof Review['timingsMs'], work: () => Result): Result {
  const startMs = performance.now();
  const result = work();
  if (scan) scan.timingsMs[stage] += performance.now() - startMs;
  return result;
}

export class ScanPipeline {
  private readonly model = prepareFitModel(loadBodyModel());
  private source?: { setup: Setup; watcher: Watcher };
  private scan?: Scan;

  /** Without a network, every heading is tried. */
  constructor(private readonly network?: Network) {}

  /** Call first, and again whenever the sensor or its calibration changes. */
  watch(setup: Setup): void {
    this.source = { setup, watcher: new Watcher(setup) };
    this.scan = undefined;
  }

  /** Until this is called, frames are only watched. */
  begin(answers: Answers): void {
    const scanner = new Scanner(this.model, answers, this.source?.setup.isStills ?? false, this.network);
    this.scan = { scanner, frameCount: 0, timingsMs: { segment: 0, track: 0, refine: 0, measure: 0 } };
  }

  look(frame: Frame): Glance {
    const { scan } = this;
    const scanner = scan?.scanner;
    const sighting = timed(scan, 'segment', () => this.source?.watcher.look(frame));
    const prompt = timed(scan, 'track', () => scanner?.add(sighting, frame.timeS));
    if (scan) scan.frameCount++;
    return {
      person: sighting && {
        xM: sighting.centreM.x,
        zM: sighting.centreM.z,
        topM: sighting.topM,
        silhouette: silhouetteOf(sighting),
      },
      prompt: prompt ?? (sighting ? (sighting.fault ?? 'stand-still') : 'step-in'),
      progress: scanner?.turn.progress ?? 0,
      sectors: scanner?.turn.sectors ?? [],
    };
  }

  /** Throws `ScanRefused` if the frames cannot give a right answer. Either way, they are forgotten. */
  finish({ isReviewed = false } = {}): ScanResult & { review?: Review } {
    const { scan } = this;
    this.forget();
    if (!scan) throw new ScanRefused('step-in');
    const fit = timed(scan, 'refine', () => scan.scanner.finish());
    const result = timed(scan, 'measure', () => estimate(fit));
    const { frameCount, timingsMs } = scan;
    return isReviewed ? { ...result, review: { keyframes: reviewKeyframes(fit), frameCount, timingsMs } } : result;
  }

  forget(): void {
    this.scan = undefined;
  }
}
