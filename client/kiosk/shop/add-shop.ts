import './shop.css';
import type { KioskPage } from '../page.ts';
import { browsePanel } from './browse-panel.ts';
import { Errands } from './errands.ts';
import { fittingPanel } from './fitting-panel.ts';
import { lookPanel } from './look-panel.ts';
import { Shop } from './shop.ts';
import { shortlistPanel } from './shortlist.ts';
import { addStageNotes } from './stage-notes.ts';

export function addShop(page: KioskPage): void {
  const shop = new Shop(page);
  const errands = new Errands(page);
  page.addPanel(browsePanel(shop));
  page.addPanel(fittingPanel(shop, errands));
  page.addPanel(shortlistPanel(shop, errands));
  page.addPanel(lookPanel(shop));
  addStageNotes(shop);
}
