// The kiosk's shop: it keeps the stage in step with the fitting, and puts on whatever tag is scanned.
import type { ShownAvatar } from '../../../models/body/packed-avatar.ts';
import type { Product } from '../../../models/garments/sizing/product.ts';
import type { Tagged } from '../../../server/web/shop-messages.ts';
import { t } from '../locale.ts';
import type { KioskPage } from '../page.ts';
import { Fitting } from './fitting.ts';
import { type Choice, choiceOf, forgetFiles, garmentOf } from './goods.ts';
import { nameOf } from './words.ts';

/** A tag that is scanned before a visit begins may be a passer-by's. */
const TAG_WAITS_MS = 60_000;

/** All that changes how a choice is drawn. A new price or stock is no reason to drape it again. */
const lookOf = ({ product: { style, chart, stretch, mesh }, colour, size }: Choice): object => ({
  style,
  chart,
  stretch,
  mesh,
  colour,
  size,
});

export class Shop {
  /** There is one while an avatar is shown. */
  fitting?: Fitting;
  isDressing = false;
  private avatar?: ShownAvatar;
  /** A tag that came before the avatar. Once a visit is under way, it waits without end. */
  private waiting?: { choice: Choice; untilMs: number };
  /** What the stage was last asked to show. */
  private staged = '';

  constructor(readonly page: KioskPage) {
    page.on('avatar', (avatar) => {
      [this.avatar, this.staged] = [avatar, ''];
      this.fitting ??= new Fitting(avatar.measurements);
      this.fitting.remeasure(avatar.measurements);
      if (this.waiting?.untilMs === Infinity) this.tryOn(this.waiting.choice);
      this.waiting = undefined;
    });
    page.on('state', ({ stage }) => {
      if (this.waiting && stage !== 'invitation' && Date.now() < this.waiting.untilMs) this.waiting.untilMs = Infinity;
    });
    page.on('wipe', () => {
      this.fitting = this.avatar = this.waiting = undefined;
      [this.staged, this.isDressing] = ['', false];
      page.room.tryOn.reset();
    });
    page.on('update', () => this.stage());
    page.on('tag', (code) => this.readTag(code));
    page.socket.on('shop:changed', () => this.renew());
  }

  /** Wraps a change, for a control to call. */
  act(change: () => unknown): () => void {
    return () => {
      change();
      this.page.update();
    };
  }

  private tryOn({ product, colour, size }: Choice): void {
    this.fitting?.putOn(product, colour, size);
    this.page.openPanel('fitting');
  }

  async readTag(code: string): Promise<void> {
    const { page } = this;
    const { visitId } = page.state;
    const tagged = await page.ask<Tagged | undefined>('shop:tag', code).catch(() => undefined);
    if (page.state.visitId !== visitId) return;
    if (!tagged) return page.notify(t('We can’t find that item in our catalogue.', '商品目录中找不到这件商品。'));
    const choice = choiceOf(tagged.product, tagged.sku);
    if (this.fitting) return this.tryOn(choice);
    this.waiting = { choice, untilMs: page.state.stage === 'invitation' ? Date.now() + TAG_WAITS_MS : Infinity };
    const name = nameOf(choice.product);
    page.notify(t(`${name}: it will be on your avatar as soon as you are measured.`, `${name}：量体后即可为您试穿。`));
  }

  private async renew(): Promise<void> {
    const { fitting, page } = this;
    forgetFiles();
    for (const piece of fitting?.pieces ?? []) {
      const product = await page.ask<Product | undefined>('shop:product', piece.product.id).catch(() => piece.product);
      if (product) fitting?.renew(piece, product);
      else fitting?.takeOff(piece);
    }
    page.update();
  }

  private async stage(): Promise<void> {
    const { fitting, page } = this;
    if (!fitting || page.avatar !== this.avatar) return;
    // The tapes lie on the skin.
    const pieces = page.openPanelId === 'measurements' ? [] : fitting.pieces;
    const { focus, beside, hasFitMap } = fitting;
    const outfits: Choice[][] = [pieces];
    if (beside && pieces.length > 0)
      outfits.push(pieces.map((piece) => (piece === focus ? { ...piece, size: beside } : piece)));
    page.room.tryOn.showFitMap(hasFitMap);
    const staged = JSON.stringify(outfits.map((outfit) => outfit.map(lookOf)));
    const isBareAlready = this.staged === '' && pieces.length === 0;
    if (staged === this.staged || isBareAlready) return;
    [this.staged, this.isDressing] = [staged, true];
    const isWanted = (): boolean => this.fitting === fitting && this.staged === staged;
    try {
      const [outfit, twins] = await Promise.all(outfits.map((each) => Promise.all(each.map(garmentOf))));
      // A second figure takes a while to build, so the touch is answered on the screen first.
      await new Promise((resolve) => setTimeout(resolve));
      if (isWanted()) await page.room.tryOn.wear(outfit, twins);
    } catch {
      if (isWanted())
        page.notify(
          t(
            'We can’t show this one on your avatar. The size advice still holds.',
            '暂时无法展示这件商品，尺码建议仍然有效。',
          ),
        );
    }
    if (!isWanted()) return;
    this.isDressing = false;
    page.update();
  }
}
