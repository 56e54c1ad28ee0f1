// Steps garments that lie one over another on one body.
import type { Cloth, Handling } from './cloth.ts';
import type { Collider } from './collider.ts';

export const MOVING: Handling = { friction: 0.5, extraDragPerS: 0, squeeze: 0.04 };
/** A sixtieth of a second. */
const FRAME_SUBSTEPS = 16;

/** One frame. `cloths` are from the skin outward, and meet through the marks that they leave on the skin. */
export function stepLayers(collider: Collider, cloths: Cloth[], substeps: number, handling: Handling): void {
  collider.clearLayers('under');
  cloths.forEach((cloth, at) => {
    collider.clearLayers('over');
    for (const outer of cloths.slice(at + 1)) outer.markOnSkin('over');
    cloth.step(substeps, handling);
    if (at + 1 < cloths.length) cloth.markOnSkin('under');
  });
}

/** Lets the cloths move for some frames on a body that keeps still. */
export function hold(
  collider: Collider,
  cloths: Cloth[],
  { frames, ...handling }: Handling & { frames: number },
): void {
  for (let frame = 0; frame < frames; frame++) stepLayers(collider, cloths, FRAME_SUBSTEPS, handling);
}
