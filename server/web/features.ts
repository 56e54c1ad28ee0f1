// What a running kiosk is made of, beside the visit. The list is open: a feature adds its own line.
// They are mounted in order, after the guard on hosts and origins and before the pages.
import { serveShop } from '../catalogue/serve-shop.ts';
import { serveOperator } from '../operator/operator.ts';
import { keepHouse } from './housekeeping.ts';
import type { Feature } from './kiosk.ts';
import { servePhones } from './phone-server.ts';

export const FEATURES: Feature[] = [
  // First, since it guards everything under /api/operator.
  serveOperator,
  // Counts usage and deletes expired profiles.
  keepHouse,
  servePhones,
  // After the console, whose password guards its routes.
  serveShop,
];
