import type { Covering } from '../looks/base-layer.ts';
import { neighboursOf, pointAt } from '../math/mesh.ts';
import { rimOf } from './cloth/weave.ts';
import type { Outfit } from './outfit.ts';
import { STYLES } from './styles.ts';

const MARGIN_M = 0.02;
/** Skin further than this under the cloth can be seen from an opening. */
const CLOSE_M = 0.06;

/**
 * 1 for each vertex of the body that no opening of a garment can reach, however the cloth moves. It need not be drawn,
 * and so cannot show through between two particles.
 */
function coveredSkin({ worn, collider }: Outfit, bodyVertexCount: number): Uint8Array {
  const { adjacency, vertices } = collider.mesh;
  const covered = new Uint8Array(bodyVertexCount);
  for (const { cloth, pattern, drapeM } of worn) {
    const under = new Set(cloth.homes.filter((_, particle) => cloth.gapsM[particle] < CLOSE_M));
    for (const home of [...under]) for (const next of neighboursOf(adjacency, home)) under.add(next);
    const rim = rimOf(pattern.triangles).map((particle) => ({
      point: pointAt(drapeM, particle),
      reachSq: (cloth.leashesM[particle] + MARGIN_M) ** 2,
    }));
    for (const vertex of under) {
      const skin = pointAt(collider.restM, vertex);
      if (rim.every(({ point, reachSq }) => point.distanceToSquared(skin) > reachSq)) covered[vertices[vertex]] = 1;
    }
  }
  return covered;
}

export function coveringOf(outfit: Outfit, bodyVertexCount: number): Covering | undefined {
  const layers = outfit.worn.map(({ garment }) => STYLES[garment.style].layer);
  if (layers.length === 0) return undefined;
  return {
    hasTop: layers.some((layer) => layer !== 'bottom'),
    hasBottom: layers.includes('bottom') || layers.includes('whole'),
    skin: coveredSkin(outfit, bodyVertexCount),
  };
}
