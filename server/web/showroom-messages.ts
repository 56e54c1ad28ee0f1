// What the pages are told about the showroom. docs/showroom.md describes it.
import type { Product } from '../../models/garments/sizing/product.ts';
import type { Gesture } from '../../models/gestures/gesture.ts';
import type { ShowroomSettings } from '../../models/showroom/settings.ts';
import { PROMPTS, type Prompt } from '../scan/advice.ts';

export const LARGEST_SHOWROOM_BYTES = 2 ** 20;

const SCREENS = ['invitation', 'consent', 'wearing', 'fitting', 'typing', 'recall', 'shown', 'leaving'] as const;
/** Whatever a phrase can be attached to: the screens, and the scan's coaching. */
export const PHRASE_PROMPTS = [...SCREENS, ...(Object.keys(PROMPTS) as Prompt[]), 'interrupted' as const];
export type PhrasePrompt = (typeof PHRASE_PROMPTS)[number];

export type Stock = Pick<Product, 'style' | 'chart' | 'stretch' | 'colours' | 'mesh'>[];

/** All that a page needs in order to run the showroom. */
export interface ShowroomPlan extends Pick<ShowroomSettings, 'figures' | 'layout' | 'networks' | 'phrases'> {
  stock: Stock;
  /** The shop's own. */
  gestures: Gesture[];
}
