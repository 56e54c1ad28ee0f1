// The visit as a state machine: which stage follows which, and when it all ends.
// `Scanning` and `Keeping` do the work of the stages.
import { EventEmitter } from 'node:events';
import { parseCode } from '../store/profile-code.ts';
import type { ShopSettings } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import type {
  Fault,
  GlanceMessage,
  ShopperState,
  SkeletonMessage,
  Stage,
  VisitRequest,
  VisitState,
} from '../web/messages.ts';
import type { AvatarMaker } from './avatar-maker.ts';
import { formatCard, parseCard } from './card-text.ts';
import { Keeping } from './keeping.ts';
import type { Lookout } from './lookout.ts';
import { faultOf, Refusal } from './refusal.ts';
import { Scanning } from './scanning.ts';
import { type Body, correctionOf, enteredAll, Shopper } from './shopper.ts';

export interface VisitParts {
  lookout: Lookout;
  avatarMaker: AvatarMaker;
  store: Store;
  settings: ShopSettings;
  /** Where phones reach the second listener. */
  publicUrl?: string;
}

const TICK_MS = 200;
/** Requests that are not listed are taken at any stage. */
const STAGES_FOR: Partial<Record<VisitRequest['kind'], Stage[]>> = {
  open: ['invitation', 'consent', 'wearing', 'scanning', 'refused', 'typing', 'recall', 'shown'],
  consent: ['consent'],
  wear: ['wearing'],
  scan: ['wearing', 'refused'],
  type: ['typing'],
  recall: ['recall'],
  correct: ['shown'],
  shortlist: ['shown'],
  save: ['shown'],
  delete: ['shown'],
};
const BUTTON_REQUESTS: Partial<Record<Stage, VisitRequest>> = {
  invitation: { kind: 'open', stage: 'consent' },
  consent: { kind: 'consent', isRecorded: false },
  wearing: { kind: 'scan' },
  refused: { kind: 'scan' },
};

export class Visit extends EventEmitter<{
  state: [VisitState];
  avatar: [packed: Uint8Array];
  glance: [GlanceMessage];
  skeleton: [SkeletonMessage | null];
  /** A barcode that is neither a profile's code nor a card. */
  tag: [string];
  /** Something to count. It must say nothing about the shopper. */
  usage: [event: string];
  /** Whoever holds anything of the shopper must now forget it. */
  wipe: [];
  refusal: [Fault];
  /** For the log and the operator. */
  fault: [unknown];
}> {
  shopper = new Shopper();
  private pause?: string;
  private scaleKg?: number;
  private readonly scanning: Scanning;
  private readonly keeping: Keeping;
  private readonly ticker = setInterval(() => this.tick(), TICK_MS);

  constructor(private readonly parts: VisitParts) {
    super();
    this.scanning = new Scanning(this, parts);
    this.keeping = new Keeping(this, parts);
  }

  get state(): VisitState {
    const { state, profile } = this.shopper;
    return { ...state, cardText: profile && formatCard(profile), pause: this.pause };
  }

  /** Throws an `InputError` if the request is refused. */
  async handle(request: VisitRequest): Promise<void> {
    const { shopper } = this;
    shopper.noteTouch();
    this.tick();
    if (STAGES_FOR[request.kind]?.includes(shopper.state.stage) === false) throw new Refusal({ kind: 'not-now' });
    switch (request.kind) {
      case 'open':
        return this.open(request.stage);
      case 'consent':
        shopper.hasConsented = true;
        return this.change({
          stage: 'wearing',
          isRecorded: request.isRecorded && this.parts.settings.current.offersRecording,
        });
      case 'wear':
        return this.change({ wearing: request.wearing });
      case 'scan':
        if (this.pause || !shopper.hasConsented) throw new Refusal({ kind: 'not-now' });
        return this.scanning.begin();
      case 'type': {
        const { sex, weightKg = shopper.weightKg, valuesMm } = request;
        const typed = { sex, weightKg: request.weightKg, known: enteredAll(valuesMm) };
        const made = await this.parts.avatarMaker.shape({ person: { ...typed, weightKg }, typed });
        if (shopper.state.stage === 'typing') this.show(shopper, { ...made, sex, weightKg, isSeen: false }, 'typed');
        return;
      }
      case 'correct': {
        const body = shopper.body as Body;
        const made = await this.parts.avatarMaker.shape(correctionOf(body, enteredAll(request.valuesMm)));
        if (shopper.body === body) this.show(shopper, { ...body, ...made }, 'corrected');
        return;
      }
      case 'shortlist':
        return this.change({ shortlist: request.shortlist, saved: outdated(shopper.state) });
      case 'save':
        return this.keeping.save();
      case 'recall': {
        const kept = parseCard(request.code) ?? parseCode(request.code);
        if (!kept) throw new Refusal({ kind: 'bad-code' });
        return this.keeping.recall(kept);
      }
      case 'delete':
        return this.keeping.delete();
      case 'barcode': {
        const kept = parseCard(request.text) ?? parseCode(request.text, { needsPrefix: true });
        return kept ? this.keeping.recall(kept) : void this.emit('tag', request.text);
      }
      case 'button':
        return this.handle((!this.pause && BUTTON_REQUESTS[shopper.state.stage]) || { kind: 'touch' });
      case 'finish':
        return this.end('finished');
      case 'touch':
        return;
    }
  }

  /** Scans the recording with the answers that it holds. */
  replay(): void {
    this.shopper.state.isReplay = true;
    this.scanning.begin();
  }

  /** The scale's settled reading, or undefined when nobody is on it. The last one of a visit is kept for its scan. */
  weigh(weightKg: number | undefined): void {
    this.scaleKg = weightKg;
    const { shopper } = this;
    if (weightKg === undefined || ['invitation', 'fitting', 'shown'].includes(shopper.state.stage)) return;
    const isFirst = shopper.weightKg === undefined;
    shopper.weightKg = weightKg;
    this.change({ isWeighed: true });
    if (isFirst) this.scanning.beginAgainIfEarly();
  }

  readBarcode(text: string): void {
    this.handleForDevice({ kind: 'barcode', text });
  }

  pressButton(): void {
    this.handleForDevice({ kind: 'button' });
  }

  /** While there is a reason, no scan begins, and one under way is dropped. */
  setPause(reason: string | undefined): void {
    this.pause = reason;
    if (reason) this.scanning.refuse('interrupted');
    this.change({});
  }

  change(changes: Partial<ShopperState>): void {
    Object.assign(this.shopper.state, changes);
    this.emit('state', this.state);
  }

  /** Does nothing if that shopper's visit ended while the body was being made. */
  show(shopper: Shopper, body: Body, usage: string, changes: Partial<ShopperState> = {}): void {
    if (shopper !== this.shopper) return;
    if (!body.isSeen) shopper.presence.expect(body.measurements.stature.valueMm / 1000, true);
    shopper.body = body;
    this.change({ stage: 'shown', saved: outdated(shopper.state), ...changes });
    this.emit('avatar', body.packed);
    this.count(usage);
  }

  count(usage: string): void {
    if (!this.shopper.state.isReplay) this.emit('usage', usage);
  }

  end(usage: string): void {
    if (this.shopper.state.stage === 'invitation') return;
    this.count(usage);
    this.parts.lookout.forget();
    this.shopper = new Shopper();
    this.emit('wipe');
    this.change({});
  }

  close(): void {
    clearInterval(this.ticker);
  }

  private open(stage: Stage): void {
    if (this.shopper.state.isReplay) this.end('finished');
    if (this.shopper.state.stage === 'invitation') this.count('started');
    const { shopper } = this;
    this.parts.lookout.forget();
    // The next body may be a friend's, so it must neither take this one's weight nor replace what this one saved.
    if (shopper.body) shopper.weightKg = undefined;
    shopper.body = undefined;
    this.change({
      stage,
      refusal: undefined,
      warnings: [],
      saved: undefined,
      isWeighed: shopper.weightKg !== undefined,
    });
    this.weigh(this.scaleKg);
  }

  private handleForDevice(request: VisitRequest): void {
    this.handle(request).catch((error) => {
      const fault = faultOf(error);
      if (fault) this.emit('refusal', fault);
      else this.emit('fault', error);
    });
  }

  private tick(): void {
    const { state, quietS } = this.shopper;
    if (state.stage === 'invitation' || state.isReplay) return;
    const { walkAwayS, warningS } = this.parts.settings.current;
    const leavingInS = quietS > walkAwayS ? Math.ceil(walkAwayS + warningS - quietS) : undefined;
    if (leavingInS !== undefined && leavingInS <= 0) this.end('walked-away');
    else if (leavingInS !== state.leavingInS) this.change({ leavingInS });
    this.scanning.giveUpIfLate();
  }
}

const outdated = ({ saved }: ShopperState): ShopperState['saved'] => saved && { ...saved, isOutdated: true };
