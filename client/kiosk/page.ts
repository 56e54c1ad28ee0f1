// What the kiosk's page knows, and what its screens and extensions may ask of it. `layout.ts` draws it.
import type { Socket } from 'socket.io-client';
import { type ShownAvatar, unpackAvatar } from '../../models/body/packed-avatar.ts';
import type { TrackedSkeleton } from '../../models/motion/kinect-skeleton.ts';
import { blankVisit } from '../../models/visit/blank-visit.ts';
import type {
  Fault,
  GlanceMessage,
  Reply,
  SkeletonMessage,
  VisitRequest,
  VisitState,
} from '../../server/web/messages.ts';
import type { Shortlist } from '../../server/web/profile-messages.ts';
import type { Settings } from '../../server/web/settings-messages.ts';
import { applyBrand } from './brand.ts';
import { FittingRoom } from './fitting-room.ts';
import { locale, say, type Words } from './locale.ts';
import { describeFault } from './words.ts';

/** Returns anything that lit-html can draw: a template, a DOM node or text. */
export type View = () => unknown;

export interface Panel {
  id: string;
  title: Words;
  /** The lowest comes first, and is open at first. */
  order: number;
  render: View;
}

type SeenSkeleton = TrackedSkeleton & Pick<SkeletonMessage, 'timeS' | 'mount'>;

interface PageEvents {
  state: VisitState;
  /** Once it is on the stage, and again after each correction. */
  avatar: ShownAvatar;
  /** Whoever holds anything of the shopper must now forget it. */
  wipe: undefined;
  glance: GlanceMessage;
  skeleton: SeenSkeleton | null;
  tag: string;
  /** The shopper has opened the panel with this id. */
  panel: string;
  update: undefined;
}

export class RequestRefused extends Error {
  constructor(
    message: string,
    readonly fault?: Fault,
  ) {
    super(message);
  }
}

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

const NO_VISIT: VisitState = blankVisit('');
const NOTICE_MS = 7000;
const REPLY_WITHIN_MS = 30_000;

export class KioskPage {
  readonly room = new FittingRoom(byId<HTMLCanvasElement>('stage'));
  /** Fills the screen behind the invitation. */
  readonly backdrop = byId('backdrop');
  readonly panels: Panel[] = [];
  readonly stageControls: View[] = [];
  /** Why there is no visit to show, if there is none. */
  absence?: 'offline' | 'elsewhere' = 'offline';
  state: VisitState = NO_VISIT;
  avatar?: ShownAvatar;
  openPanelId?: string;
  notice?: string;
  areNumbersShown = false;
  isSoundOn = true;
  isHandHeld = false;
  private readonly events = new EventTarget();
  private noticeTimer?: number;

  constructor(
    readonly socket: Socket,
    public settings: Settings,
  ) {
    this.useSettings(settings);
    socket
      .on('settings', (changed: Settings) => this.useSettings(changed))
      .on('state', (state: VisitState) => this.enter(state))
      .on('elsewhere', () => this.enter(NO_VISIT, 'elsewhere'))
      .on('disconnect', () => this.enter(NO_VISIT, 'offline'))
      .on('avatar', (packed: ArrayBuffer) => this.show(unpackAvatar(packed)))
      .on('glance', (glance: GlanceMessage) => this.emit('glance', glance))
      .on('tag', (text: string) => this.emit('tag', text))
      .on('fault', (fault: Fault) => this.notify(describeFault(fault)))
      .on('skeleton', (seen: SkeletonMessage | null) =>
        this.emit(
          'skeleton',
          seen && { ...seen, jointsM: Float32Array.from(seen.jointsM), states: Uint8Array.from(seen.states) },
        ),
      );
  }

  on<Name extends keyof PageEvents>(name: Name, listener: (payload: PageEvents[Name]) => unknown): void {
    this.events.addEventListener(name, (event) => listener((event as CustomEvent).detail));
  }

  /** Asks whatever answers `event` on the server. Throws `RequestRefused` with its message. */
  async ask<Value = unknown>(event: string, payload: unknown = null): Promise<Value> {
    // The socket would keep the request until it reconnects, when the shopper may be someone else.
    if (!this.socket.connected) throw new RequestRefused('The kiosk is offline.');
    const reply: Reply<Value> = await this.socket.timeout(REPLY_WITHIN_MS).emitWithAck(event, payload);
    if ('error' in reply) throw new RequestRefused(reply.error, reply.fault);
    return reply.value as Value;
  }

  /** Resolves to whether it was done. If not, the shopper is told why, unless the visit had just moved on. */
  async request(request: VisitRequest): Promise<boolean> {
    try {
      await this.ask('request', request);
      return true;
    } catch (error) {
      const { fault } = error as RequestRefused;
      if (fault?.kind !== 'not-now' && !this.absence) this.notify(describeFault(fault));
      return false;
    }
  }

  setShortlist(shortlist: Shortlist): Promise<boolean> {
    return this.request({ kind: 'shortlist', shortlist });
  }

  addPanel(panel: Panel): void {
    this.panels.push(panel);
    this.panels.sort((a, b) => a.order - b.order);
  }

  openPanel(id: string): void {
    this.openPanelId = id;
    this.emit('panel', id);
    this.update();
  }

  addStageControls(view: View): void {
    this.stageControls.push(view);
  }

  /** While on, a raised hand presses nothing. */
  holdHand(isHeld: boolean): void {
    this.isHandHeld = isHeld;
  }

  notify(words?: Words | string): void {
    this.notice = typeof words === 'object' ? say(words) : words;
    clearTimeout(this.noticeTimer);
    if (words) this.noticeTimer = window.setTimeout(() => this.notify(), NOTICE_MS);
    this.update();
  }

  /** Draws everything afresh. */
  update(): void {
    this.emit('update', undefined);
  }

  private emit<Name extends keyof PageEvents>(name: Name, detail: PageEvents[Name]): void {
    this.events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  private useSettings(settings: Settings): void {
    this.settings = settings;
    applyBrand(settings);
    locale.currency = settings.currency;
    if (this.state.stage === 'invitation') this.resetChoices();
    this.update();
  }

  private resetChoices(): void {
    const { language, units, isSoundOn } = this.settings;
    Object.assign(locale, { language, units });
    this.isSoundOn = isSoundOn;
  }

  private enter(state: VisitState, absence?: KioskPage['absence']): void {
    const before = this.state;
    [this.state, this.absence] = [state, absence];
    const isNewVisit = state.visitId !== before.visitId;
    if (isNewVisit || (before.stage === 'shown' && state.stage !== 'shown')) this.wipe();
    if (isNewVisit) this.resetChoices();
    this.emit('state', state);
    this.update();
  }

  private wipe(): void {
    this.avatar = this.openPanelId = this.notice = undefined;
    this.areNumbersShown = this.isHandHeld = false;
    this.room.clear();
    this.emit('wipe', undefined);
  }

  private async show(avatar: ShownAvatar): Promise<void> {
    this.avatar = avatar;
    this.update();
    await this.room.show(avatar);
    if (this.avatar !== avatar) return;
    this.emit('avatar', avatar);
    this.update();
  }
}
