// The store's part in a visit: saving, recalling and deleting a profile.
import { deleteProfile, findProfile, type SavedProfile, saveProfile } from '../store/profiles.ts';
import type { ShopperState } from '../web/messages.ts';
import type { Profile } from '../web/profile-messages.ts';
import { Refusal } from './refusal.ts';
import { recallOf } from './shopper.ts';
import type { Visit, VisitParts } from './visit.ts';

export class Keeping {
  /** A second tap on Save must not make a second profile, whose code nobody would see. */
  private saving?: { visitId: string; done: Promise<void> };

  constructor(
    private readonly visit: Visit,
    private readonly parts: VisitParts,
  ) {}

  save(): Promise<void> {
    const { visitId } = this.visit.shopper.state;
    if (this.saving?.visitId !== visitId) {
      const done = this.write().finally(() => {
        if (this.saving?.done === done) this.saving = undefined;
      });
      this.saving = { visitId, done };
    }
    return this.saving.done;
  }

  /** From a code, or from the profile that a card holds. It begins a new visit, since it may be someone else's. */
  async recall(kept: string | Profile): Promise<void> {
    const { visit, parts } = this;
    const asker = visit.shopper;
    const found = typeof kept === 'string' ? await findProfile(parts.store, kept) : undefined;
    const profile = typeof kept === 'string' ? found?.profile : kept;
    if (!profile) throw new Refusal({ kind: 'unknown-code' });
    const { measurements, sex, shortlist } = profile;
    const made = await parts.avatarMaker.shape(recallOf(profile));
    if (visit.shopper !== asker) return;
    if (asker.state.stage !== 'recall') {
      visit.end('finished');
      visit.count('started');
    }
    visit.shopper.noteTouch();
    // The stored values are shown, not the new body's, so that they never drift from one save to the next.
    const body = { ...made, measurements, sex, isSeen: false };
    visit.show(visit.shopper, body, 'recalled', { shortlist, saved: found && this.receiptFor(found) });
  }

  async delete(): Promise<void> {
    const { shopper } = this.visit;
    const { saved } = shopper.state;
    if (!saved) throw new Refusal({ kind: 'not-now' });
    // A save that reached the database after this would bring the profile back.
    await this.saving?.done.catch(() => {});
    await deleteProfile(this.parts.store, saved.code);
    this.visit.count('deleted');
    if (this.visit.shopper === shopper) this.visit.change({ saved: undefined });
  }

  private async write(): Promise<void> {
    const { store, settings } = this.parts;
    const { shopper } = this.visit;
    const { body, profile, state } = shopper;
    const { shortlist, saved: before } = state;
    const saved = await saveProfile(store, profile as Profile, settings.current.keepProfilesDays, before?.code);
    if (this.visit.shopper === shopper && state.stage === 'shown') {
      this.visit.change({ saved: this.receiptFor(saved, shopper.body !== body || state.shortlist !== shortlist) });
      if (!before) this.visit.count('saved');
    } else if (!before) {
      // The shopper left before seeing the code, so they could never delete what it holds.
      await deleteProfile(store, saved.code);
      throw new Refusal({ kind: 'not-now' });
    }
  }

  /** The code goes after the #, which a browser never sends, so that no proxy logs it. */
  private receiptFor({ code, expiresAtMs }: SavedProfile, isOutdated = false): ShopperState['saved'] {
    const { publicUrl } = this.parts;
    return { code, expiresAtMs, isOutdated, link: publicUrl && `${publicUrl}#${code}` };
  }
}
