// What clothes hide need not be drawn, and so cannot show through between two particles.
import { type BaseLayer, baseLayerFor } from '../looks/base-layer.ts';
import { neighboursOf, pointAt, trianglesShown } from '../math/mesh.ts';
import type { Subject } from '../motion/motion.ts';
import type { Collider } from './cloth/collider.ts';
import { distanceBetween, rimOf } from './cloth/weave.ts';
import type { Outfit, Worn } from './outfit.ts';
import { STYLES } from './styles.ts';

export interface Visible {
  baseLayer: BaseLayer;
  /** For each worn garment, the triangles of its surface that no other hides. */
  triangles: Uint32Array[];
}

const MARGIN_M = 0.02;
/** Skin further than this under the cloth can be seen from an opening. */
const CLOSE_M = 0.06;
/** All skin under a garment is this near to some particle's home. */
const BETWEEN_HOMES_M = 0.03;

/** Marks the collider's vertices that no opening of the garment can reach. */
function markCovered(covered: Uint8Array, { mesh, restM }: Collider, worn: Worn, isSimulated: boolean): void {
  const { cloth, pattern, drapeM, drapeHomes } = worn;
  const under = new Set<number>();
  for (const home of new Set(drapeHomes.filter((_, particle) => worn.drapeGapsM[particle] < CLOSE_M))) {
    const near = new Set([home]);
    for (const vertex of near) {
      under.add(vertex);
      if (distanceBetween(restM, home, vertex) > BETWEEN_HOMES_M / 2) continue;
      for (const next of neighboursOf(mesh.adjacency, vertex)) near.add(next);
    }
  }
  const rim = rimOf(pattern.triangles).map((particle) => ({
    point: pointAt(drapeM, particle),
    reachSq:
      (Math.max(BETWEEN_HOMES_M, isSimulated ? cloth.leashesM[particle] : worn.drapeGapsM[particle]) + MARGIN_M) ** 2,
  }));
  for (const vertex of under) {
    const skin = pointAt(restM, vertex);
    if (rim.every(({ point, reachSq }) => point.distanceToSquared(skin) > reachSq)) covered[vertex] = 1;
  }
}

/** Cloth that is skinned and not simulated keeps its place, and so hides more. */
export function visibleOf({ worn, collider }: Outfit, { body, rig }: Subject, isSimulated = true): Visible {
  if (worn.length === 0) return { baseLayer: baseLayerFor(body, rig), triangles: [] };
  const covered = new Uint8Array(collider.mesh.vertices.length);
  const triangles = worn.toReversed().map((each) => {
    const { surface } = each.pattern;
    const shown = trianglesShown(
      surface.triangles,
      (vertex) => covered[each.drapeHomes[surface.particles[3 * vertex]]] === 1,
    );
    markCovered(covered, collider, each, isSimulated);
    return shown;
  });
  const skin = new Uint8Array(body.positionsM.length / 3);
  for (const [at, vertex] of collider.mesh.vertices.entries()) skin[vertex] = covered[at];
  const layers = worn.map(({ garment }) => STYLES[garment.style].layer);
  // A retailer's mesh may be open or cut away anywhere, so the base layer stays on under it.
  const hasTop = worn.some(({ garment }, at) => layers[at] !== 'bottom' && !garment.mesh);
  const hasBottom = layers.includes('bottom') || layers.includes('whole');
  return { baseLayer: baseLayerFor(body, rig, { hasTop, hasBottom, skin }), triangles: triangles.reverse() };
}
