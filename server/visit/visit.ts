// One shopper's visit: the scan, and then their avatar.
import { EventEmitter } from 'node:events';
import { packAvatar } from '../../models/body/packed-avatar.ts';
import { ScanRefused } from '../scan/advice.ts';
import { cadence } from '../scan/cadence.ts';
import type { ScanWorker } from '../scan/scan-worker.ts';
import { type FrameSource, inRealTime } from '../sensors/frame-source.ts';
import type { Silhouette, VisitState } from '../web/messages.ts';

const STEPPING_IN: VisitState = { stage: 'scanning', prompt: 'step-in', progress: 0, sectors: [] };

export class Visit extends EventEmitter<{
  state: [VisitState];
  silhouette: [Silhouette | null];
  avatar: [Uint8Array];
  fault: [unknown];
}> {
  state: VisitState = STEPPING_IN;
  packedAvatar?: Uint8Array;
  private isScanning = false;
  private isClosed = false;

  constructor(
    private readonly source: FrameSource,
    private readonly worker: ScanWorker,
  ) {
    super();
  }

  /** Does nothing while a scan is under way. */
  async scan(): Promise<void> {
    if (this.isScanning) return;
    this.isScanning = true;
    this.packedAvatar = undefined;
    this.enter(STEPPING_IN);
    try {
      await this.watchTurn();
      this.enter({ stage: 'fitting' });
      const { avatar, warnings } = await this.worker.call('finish');
      this.packedAvatar = packAvatar(avatar);
      this.emit('avatar', this.packedAvatar);
      this.enter({ stage: 'shown', warnings });
    } catch (error) {
      this.enter(error instanceof ScanRefused ? { stage: 'refused', prompt: error.prompt } : { stage: 'broken' });
      if (!this.isClosed) this.emit('fault', error);
    } finally {
      this.isScanning = false;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.worker.close(), this.source.close()]);
  }

  private async watchTurn(): Promise<void> {
    const { worker, source } = this;
    await worker.call('watch', source.setup);
    await worker.call('begin', source.setup.answers ?? {});
    for await (const frame of inRealTime(source.frames(cadence()))) {
      const { person, prompt, progress, sectors } = await worker.call('look', frame);
      this.emit('silhouette', person?.silhouette ?? null);
      this.enter({ stage: 'scanning', prompt, progress, sectors });
      if (prompt === 'done') return;
    }
  }

  private enter(state: VisitState): void {
    this.state = state;
    this.emit('state', state);
  }
}
