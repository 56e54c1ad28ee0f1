// What the kiosk's page is made of, beside the visit's own screens. The list is open: a feature adds its own line.

import { addShowroom } from '../showroom/idle-screen.ts';
import { addCues } from './cues.ts';
import { addHeldHand } from './inputs/held-hand.ts';
import { addKeyboard } from './inputs/keyboard.ts';
import { addMoves } from './moves/moves.ts';
import type { KioskPage } from './page.ts';
import { addMeasurementsPanel } from './panels/measurements.ts';
import { addTakeHomePanel } from './panels/take-home.ts';
import { addShop } from './shop/add-shop.ts';

export const EXTENSIONS: ((page: KioskPage) => void)[] = [
  addKeyboard,
  addHeldHand,
  // Tones and speech, for the half of the turn when the shopper's back is to the screen.
  addCues,
  addShop,
  addMoves,
  addMeasurementsPanel,
  addTakeHomePanel,
  addShowroom,
];
