// The sensor's part in a visit: the scan itself, and all along who is there.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { packAvatar } from '../../models/body/packed-avatar.ts';
import { KINECT_JOINTS, type TrackedSkeleton } from '../../models/motion/kinect-skeleton.ts';
import { ScanRefused } from '../scan/advice.ts';
import type { Glance } from '../scan/pipeline.ts';
import type { Frame } from '../sensors/frame-source.ts';
import type { ShopperState } from '../web/messages.ts';
import type { Visit, VisitParts } from './visit.ts';

const LONGEST_SCAN_S = 90;
/** Up to this much of the turn, starting again costs the shopper nothing. */
const EARLY_PROGRESS = 0.2;
const OWN_SKELETON_WITHIN_M = 0.6;
const SPINE = 3 * KINECT_JOINTS.indexOf('spineMid');

const newRecordingName = (): string =>
  `visit-${new Date().toISOString().slice(0, 19).replaceAll(':', '-')}-${randomBytes(2).toString('hex')}.mcap`;

export class Scanning {
  private person?: Glance['person'];
  private hadSkeleton = false;

  constructor(
    private readonly visit: Visit,
    private readonly parts: VisitParts,
  ) {
    parts.lookout
      .on('glance', (glance, timeS, isOfScan) => this.consider(glance, timeS, isOfScan))
      .on('frame', (frame) => this.passSkeleton(frame))
      .on('ended', () => void this.finish())
      .on('fault', (error) => visit.emit('fault', error))
      .on('broken', (error) => {
        visit.emit('fault', error);
        this.refuse('interrupted');
      });
  }

  private get isUnderWay(): boolean {
    return this.visit.shopper.state.stage === 'scanning';
  }

  begin(): void {
    const { lookout, store } = this.parts;
    const { shopper } = this.visit;
    const { isReplay, isRecorded, wearing } = shopper.state;
    shopper.startScan();
    lookout.begin(
      isReplay ? (lookout.sensor.setup.answers ?? {}) : { ...wearing, weightKg: shopper.weightKg },
      isRecorded ? join(store.recordingsFolder, newRecordingName()) : undefined,
    );
    this.visit.change({ stage: 'scanning', refusal: undefined });
  }

  /** A scale under the mark settles only after the scan has begun. */
  beginAgainIfEarly(): void {
    const { scan, state } = this.visit.shopper;
    if (this.isUnderWay && !state.isReplay && scan && scan.progress < EARLY_PROGRESS) this.begin();
  }

  giveUpIfLate(): void {
    if (this.visit.shopper.scanningS > LONGEST_SCAN_S) void this.finish();
  }

  /** Drops the scan under way, if there is one. */
  refuse(refusal: ShopperState['refusal']): void {
    if (!this.isUnderWay) return;
    this.parts.lookout.forget();
    this.showRefusal(refusal);
  }

  private showRefusal(refusal: ShopperState['refusal']): void {
    this.visit.count(`refused:${refusal}`);
    this.visit.change({ stage: 'refused', refusal });
  }

  private consider({ person, prompt, progress, sectors }: Glance, timeS: number, isOfScan: boolean): void {
    const { visit } = this;
    const { shopper } = visit;
    const { presence, state, scan } = shopper;
    const sight = person && { xM: person.xM, zM: person.zM, topM: prompt === 'step-back' ? undefined : person.topM };
    const verdict = presence.see(sight, timeS);
    if (person && verdict === 'shopper') shopper.noteSeen();
    this.person = verdict === 'stranger' ? undefined : person;
    if (!state.isReplay && shopper.isReplaced) {
      visit.end('replaced');
      return;
    }
    const isScanned = isOfScan && this.isUnderWay;
    const place = person && { xM: person.xM, zM: person.zM, topM: person.topM };
    visit.emit('glance', { person: isScanned ? person : place, prompt, progress, sectors });
    if (!isScanned || !scan) return;
    scan.progress = progress;
    if (progress > 0 && !presence.knowsShopper) presence.adopt(state.wearing.shoes === 'none');
    // Someone who has just come into view may turn out to be a stranger, whose frames would spoil the result.
    if (prompt === 'done' && (state.isReplay || verdict !== 'unsure')) void this.finish();
  }

  private async finish(): Promise<void> {
    if (!this.isUnderWay) return;
    const { visit } = this;
    const { shopper } = visit;
    visit.change({ stage: 'fitting' });
    try {
      const { avatar, warnings } = await this.parts.lookout.finish();
      const { measurements } = avatar;
      const body = { packed: packAvatar(avatar), measurements, sex: shopper.state.wearing.sex, isSeen: true };
      visit.show(shopper, body, 'scanned', { warnings });
    } catch (error) {
      if (shopper !== visit.shopper) return;
      if (!(error instanceof ScanRefused) || shopper.state.isReplay) visit.emit('fault', error);
      this.showRefusal(error instanceof ScanRefused ? error.prompt : 'interrupted');
    }
  }

  /** Only the skeleton of whoever is on the mark goes to the page, and not if they are a stranger to the visit. */
  private passSkeleton({ skeletons, timeS }: Frame): void {
    const { person } = this;
    // The Kinect's camera space faces the room, so its x and z run the other way.
    const distanceM = ({ jointsM }: TrackedSkeleton): number =>
      person ? Math.hypot(-jointsM[SPINE] - person.xM, -jointsM[SPINE + 2] - person.zM) : Infinity;
    const [own] = skeletons
      .filter((skeleton) => distanceM(skeleton) < OWN_SKELETON_WITHIN_M)
      .sort((a, b) => distanceM(a) - distanceM(b));
    const { mount } = this.parts.lookout.sensor.setup;
    if (own)
      this.visit.emit('skeleton', { timeS, id: own.id, jointsM: [...own.jointsM], states: [...own.states], mount });
    else if (this.hadSkeleton) this.visit.emit('skeleton', null);
    this.hadSkeleton = own !== undefined;
  }
}
