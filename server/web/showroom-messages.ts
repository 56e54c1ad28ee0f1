// What the pages are told about the showroom. docs/showroom.md describes it.
import type { Product } from '../../models/garments/sizing/product.ts';
import type { Gesture } from '../../models/gestures/gesture.ts';
import type { ShowroomSettings } from '../../models/showroom/settings.ts';

export type Stock = Pick<Product, 'style' | 'chart' | 'stretch' | 'colours' | 'mesh'>[];

/** All that a page needs in order to run the showroom. */
export interface ShowroomPlan extends Pick<ShowroomSettings, 'figures' | 'layout' | 'networks' | 'phrases'> {
  stock: Stock;
  /** The shop's own. */
  gestures: Gesture[];
}
