// What the shop's screens may ask of the avatar on the stage.
import type { Garment } from '../../../models/garments/garment.ts';
import type { Obstacle } from '../../../models/garments/sizing/cut.ts';
import type { Appearance } from '../../../models/looks/appearance.ts';

export interface ShownGarment extends Garment {
  /** sRGB, as #rrggbb. */
  hex: string;
  /** A picture of the cloth, which repeats across the garment. */
  textureUrl?: string;
}

export const shapeOf = ({ style, chart, cut, size, mesh }: ShownGarment): Garment => ({
  style,
  chart,
  cut,
  size,
  mesh,
});

export interface TryOn {
  /**
   * Replaces the outfit; with `beside`, a twin stands next to the avatar in that one. It resolves once the clothes
   * show, to what keeps each garment of `outfit` from being worn. Such a garment is not drawn.
   */
  wear(outfit: ShownGarment[], beside?: ShownGarment[]): Promise<(Obstacle | undefined)[]>;
  showFitMap(isShown: boolean): void;
  readonly appearance: Appearance;
  setAppearance(change: Partial<Appearance>): void;
  /** Forgets the chosen appearance and turns the fit map off, for the next shopper. */
  reset(): void;
}
