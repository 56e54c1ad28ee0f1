// Frames in, measurements out, all on the calling thread. `ScanWorker` runs it on another.
import type { Answers } from '../../models/body/answers.ts';
import { loadBodyModel } from '../load-model.ts';
import type { Frame, Setup } from '../sensors/frame-source.ts';
import type { Silhouette } from '../web/messages.ts';
import { type Prompt, ScanRefused } from './advice.ts';
import { estimate, type ScanResult } from './estimate.ts';
import { prepareFitModel } from './fit/fit-model.ts';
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

export class ScanPipeline {
  private readonly model = prepareFitModel(loadBodyModel());
  private source?: { setup: Setup; watcher: Watcher };
  private scan?: { scanner: Scanner; answers: Answers };

  /** Call first, and again whenever the sensor or its calibration changes. */
  watch(setup: Setup): void {
    this.source = { setup, watcher: new Watcher(setup) };
    this.scan = undefined;
  }

  /** Until this is called, frames are only watched. */
  begin(answers: Answers): void {
    this.scan = { scanner: new Scanner(this.model, answers, this.source?.setup.isStills ?? false), answers };
  }

  look(frame: Frame): Glance {
    const sighting = this.source?.watcher.look(frame);
    const scanner = this.scan?.scanner;
    return {
      person: sighting && {
        xM: sighting.centreM.x,
        zM: sighting.centreM.z,
        topM: sighting.topM,
        silhouette: silhouetteOf(sighting),
      },
      prompt: scanner?.add(sighting, frame.timeS) ?? (sighting ? (sighting.fault ?? 'stand-still') : 'step-in'),
      progress: scanner?.turn.progress ?? 0,
      sectors: scanner?.turn.sectors ?? [],
    };
  }

  /** Throws `ScanRefused` if the frames cannot give a right answer. Either way, they are forgotten. */
  finish(): ScanResult {
    const { scan } = this;
    this.forget();
    if (!scan) throw new ScanRefused('step-in');
    return estimate(scan.scanner.finish(), scan.answers);
  }

  forget(): void {
    this.scan = undefined;
  }
}
