// The page's end of a showroom worker and its canvas. Closing it ends the worker, which frees all that it held.
import { type Endpoint, type Remote, transfer, wrap } from 'comlink';
import type { ShowroomPlan, Stock } from '../../server/web/showroom-messages.ts';
import type { Member } from './members.ts';
import type { Report } from './room-show.ts';
import type { ScreenOptions } from './screen.ts';
import type { ShowroomWork } from './work.ts';

/** Beyond this many, figures have doubles. */
const MOST_MEMBERS = 24;

/** Figures take a while to make, so they outlast the workers. They belong to no shopper. */
let troupe = { stock: '', members: [] as Member[] };

/** Comlink holds on to its endpoint, whose listeners would keep every unanswered call, and its caller, alive. */
const untilAborted = (worker: Worker, signal: AbortSignal): Endpoint => ({
  postMessage: worker.postMessage.bind(worker),
  addEventListener: (type, listener) => worker.addEventListener(type, listener, { signal }),
  removeEventListener: worker.removeEventListener.bind(worker),
});

export class Projector {
  readonly canvas = document.createElement('canvas');
  readonly work: Remote<ShowroomWork>;
  private readonly worker = new Worker(new URL('./work.ts', import.meta.url), { type: 'module', name: 'showroom' });
  /** Our own, so that it can be closed: a port left open would keep its listener alive. */
  private readonly reports = new MessageChannel();
  private readonly closing = new AbortController();
  private readonly observer = new ResizeObserver(() => this.work.resize(...this.sizePx()));

  /** The canvas draws at the size of `frame`, but it is for the caller to put in the page. */
  constructor(private readonly frame: Element) {
    this.work = wrap(untilAborted(this.worker, this.closing.signal));
  }

  /** These two resolve when the canvas has its first picture, and never if it is closed first. */
  async showRoom(plan: ShowroomPlan, isStill: boolean, report: (report: Report) => void): Promise<void> {
    const members = await this.cast(plan.stock, Math.min(plan.figures, MOST_MEMBERS));
    const { port1, port2 } = this.reports;
    port1.onmessage = ({ data }) => report(data);
    await this.work.showRoom(this.handOver(isStill), plan, members, transfer(port2, [port2]));
    this.canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
      const { clientWidth, clientHeight } = this.canvas;
      this.work.tap((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight);
    });
  }

  async showSigner(plan: ShowroomPlan): Promise<void> {
    const [member] = await this.cast(plan.stock, 1);
    await this.work.showSigner(this.handOver(false), member);
  }

  close(): void {
    this.worker.terminate();
    // The default reason is an error, whose stack would hold this object.
    this.closing.abort('closed');
    this.reports.port1.close();
    this.observer.disconnect();
    this.canvas.remove();
  }

  private async cast(stock: Stock, count: number): Promise<Member[]> {
    if (troupe.stock !== JSON.stringify(stock)) troupe = { stock: JSON.stringify(stock), members: [] };
    const { members } = troupe;
    // Tens of megabytes posted to a worker that is closed before it starts would stay queued.
    await this.work.started();
    for (let index = 0; index < count; index++) members[index] ??= await this.work.makeMember(stock, index);
    return members.slice(0, count);
  }

  private sizePx(): [width: number, height: number] {
    return [
      Math.round(devicePixelRatio * this.frame.clientWidth),
      Math.round(devicePixelRatio * this.frame.clientHeight),
    ];
  }

  private handOver(isStill: boolean): ScreenOptions {
    const canvas = this.canvas.transferControlToOffscreen();
    const [widthPx, heightPx] = this.sizePx().map((sizePx) => Math.max(1, sizePx));
    const style = getComputedStyle(document.documentElement);
    const colours = {
      paper: style.getPropertyValue('--paper').trim(),
      accent: style.getPropertyValue('--accent').trim(),
    };
    const quality = new URLSearchParams(location.search).get('quality') ?? undefined;
    this.observer.observe(this.frame);
    return transfer({ canvas, widthPx, heightPx, quality, isStill, colours }, [canvas]);
  }
}
