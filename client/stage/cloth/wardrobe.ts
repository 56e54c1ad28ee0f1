// What the figures in a fitting room wear.
import type { ShownAvatar } from '../../../models/body/packed-avatar.ts';
import { fitOn } from '../../../models/garments/garment.ts';
import type { Obstacle } from '../../../models/garments/sizing/cut.ts';
import { type Appearance, firstAppearance } from '../../../models/looks/appearance.ts';
import { dressHead, loadLooks } from '../dress.ts';
import type { Figure } from '../figure.ts';
import { Dresser } from './dresser.ts';
import type { ShownGarment, TryOn } from './try-on.ts';

interface Room {
  compare(isOn: boolean): Figure[];
  onFigures(listener: (figures: Figure[], avatar?: ShownAvatar) => void): void;
}

export class Wardrobe implements TryOn {
  /** One for each place on the stage. They outlast a visit, so that the next shopper does not wait for a worker. */
  private readonly dressers: Dresser[] = [];
  private figures: Figure[] = [];
  private avatar?: ShownAvatar;
  private outfits: ShownGarment[][] = [];
  private chosen: Partial<Appearance> = {};
  private hasFitMap = false;

  constructor(private readonly room: Room) {
    room.onFigures((figures, avatar) => {
      const hasNewcomer = figures.some((figure) => !this.figures.includes(figure));
      [this.figures, this.avatar] = [figures, avatar];
      for (const dresser of this.dressers.slice(figures.length)) dresser.forget();
      if (hasNewcomer && Object.keys(this.chosen).length > 0) this.setAppearance({});
      if (figures.length === 0) this.outfits = [];
    });
  }

  get appearance(): Appearance {
    return { ...firstAppearance(this.avatar?.maleShare ?? 0), ...this.chosen };
  }

  async wear(outfit: ShownGarment[], beside?: ShownGarment[]): Promise<(Obstacle | undefined)[]> {
    const { avatar } = this;
    if (!avatar) return [];
    this.outfits = beside ? [outfit, beside] : [outfit];
    this.room.compare(beside !== undefined);
    await this.dressAll();
    return outfit.map((garment) => fitOn(avatar, garment).obstacle);
  }

  showFitMap(isShown: boolean): void {
    if (isShown === this.hasFitMap) return;
    this.hasFitMap = isShown;
    this.dressAll();
  }

  async setAppearance(change: Partial<Appearance>): Promise<void> {
    Object.assign(this.chosen, change);
    const looks = await loadLooks();
    for (const figure of this.figures) this.avatar && dressHead(figure, this.avatar, looks, this.appearance);
    await this.dressAll();
  }

  reset(): void {
    [this.chosen, this.hasFitMap] = [{}, false];
  }

  private async dressAll(): Promise<void> {
    const { avatar, hasFitMap, appearance } = this;
    if (!avatar) return;
    const dressings = this.figures.map((figure, place) => {
      this.dressers[place] ??= new Dresser();
      return this.dressers[place].dress(figure, avatar, {
        outfit: this.outfits[place] ?? [],
        skinTone: appearance.skinTone,
        hasFitMap,
      });
    });
    await Promise.all(dressings);
  }
}
