// What a running kiosk is made of, beside the visit. The list is open: a feature adds its own line.
// They are mounted in order, after the guard on hosts and origins and before the pages.
import { openShop } from '../catalogue/shop.ts';
import { keepHouse } from './housekeeping.ts';
import type { Feature } from './kiosk.ts';
import { servePhones } from './phone-server.ts';

export const FEATURES: Feature[] = [
  // Counts usage and deletes expired profiles.
  keepHouse,
  servePhones,
  openShop,
];
