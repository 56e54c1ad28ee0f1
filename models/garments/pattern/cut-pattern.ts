import type { Collider } from '../cloth/collider.ts';
import type { Block } from './block.ts';
import { draftSkirt, draftTrousers } from './bottoms.ts';
import type { Design } from './designs.ts';
import { Draft } from './draft.ts';
import { markingsOf } from './markings.ts';
import type { Pattern } from './pattern.ts';
import { surfaceOf } from './surface.ts';
import { draftTop } from './top.ts';

/** Cuts a bundled design to the block's dimensions. `mannequin` is the block's own. */
export function cutPattern(design: Design, block: Block, mannequin: Collider): Pattern {
  const draft = new Draft();
  if (design.kind === 'top') draftTop(draft, block, design);
  else if (design.kind === 'trousers') draftTrousers(draft, block, design);
  else draftSkirt(draft, block, design);
  const weave = draft.weave(mannequin);
  const { surface, pieces } = surfaceOf(draft, weave, design);
  const { regions, panels } = draft;
  const [atWaist] = (regions.find(({ at }) => at === 'waist') ?? regions[0]).threads;
  const waistRow = panels[0].rows.findIndex((row) => row.includes(atWaist));
  return { ...weave, held: draft.top[0], regions, surface, markings: markingsOf(pieces, design, waistRow) };
}
