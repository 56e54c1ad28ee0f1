// What clothes hide need not be drawn, and so cannot show through between two particles.
import { type BaseLayer, baseLayerFor } from '../looks/base-layer.ts';
import { neighboursOf, pointAt, trianglesShown } from '../math/mesh.ts';
import { smoothstep } from '../math/scalar.ts';
import type { Subject } from '../motion/motion.ts';
import { type Collider, isArm } from './cloth/collider.ts';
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

const SINKING = { depthM: 0.006, fromRimM: 0.008, toRimM: 0.03 };

/** For each of the collider's vertices. */
interface Cover {
  /** 1 where no opening of a garment can reach. */
  covered: Uint8Array;
  sinkingM: Float32Array;
}

function addCover({ covered, sinkingM }: Cover, { mesh, restM }: Collider, worn: Worn, isSimulated: boolean): void {
  const { cloth, pattern, drapeHomes } = worn;
  const { starts, neighbours } = mesh.adjacency;
  const under = new Set<number>();
  const onRim = new Set(rimOf(pattern.triangles));
  for (const home of new Set(
    drapeHomes.filter((_, particle) => worn.drapeGapsM[particle] < CLOSE_M && !onRim.has(particle)),
  )) {
    const near = new Set([home]);
    for (const vertex of near) {
      under.add(vertex);
      if (distanceBetween(restM, home, vertex) > BETWEEN_HOMES_M / 2) continue;
      for (let link = starts[vertex]; link < starts[vertex + 1]; link++) near.add(neighbours[link]);
    }
  }
  const rim = [...onRim].map((particle) => ({
    point: pointAt(restM, drapeHomes[particle]),
    isCuff: isArm(mesh.parts[drapeHomes[particle]]),
    reachM: Math.max(BETWEEN_HOMES_M, isSimulated ? cloth.leashesM[particle] : worn.drapeGapsM[particle]) + MARGIN_M,
  }));
  // A retailer's mesh may have no rim, if its cloth is modelled with two faces.
  for (const vertex of worn.garment.mesh ? under : []) {
    if (neighboursOf(mesh.adjacency, vertex).every((next) => under.has(next))) continue;
    rim.push({ point: pointAt(restM, vertex), isCuff: false, reachM: 2 * CLOSE_M });
  }
  for (const vertex of under) {
    const skin = pointAt(restM, vertex);
    const isOnArm = isArm(mesh.parts[vertex]);
    let nearestSq = Infinity;
    let isReached = false;
    for (let at = 0; at < rim.length; at++) {
      const distanceSq = rim[at].point.distanceToSquared(skin);
      const reachM = rim[at].isCuff && !isOnArm ? CLOSE_M : rim[at].reachM;
      if (distanceSq < nearestSq) nearestSq = distanceSq;
      if (distanceSq < reachM * reachM) isReached = true;
    }
    if (!isReached) covered[vertex] = 1;
    sinkingM[vertex] = Math.max(
      sinkingM[vertex],
      SINKING.depthM * smoothstep(SINKING.fromRimM, SINKING.toRimM, Math.sqrt(nearestSq)),
    );
  }
}

/** Cloth that is skinned and not simulated keeps its place, and so hides more. */
export function visibleOf({ worn, collider }: Outfit, { body, rig }: Subject, isSimulated = true): Visible {
  if (worn.length === 0) return { baseLayer: baseLayerFor(body, rig), triangles: [] };
  const covered = new Uint8Array(collider.mesh.vertices.length);
  const sunkM = new Float32Array(covered.length);
  const triangles = worn.toReversed().map((each) => {
    const { surface } = each.pattern;
    const shown = trianglesShown(
      surface.triangles,
      (vertex) => covered[each.drapeHomes[surface.particles[3 * vertex]]] === 1,
    );
    addCover({ covered, sinkingM: sunkM }, collider, each, isSimulated);
    return shown;
  });
  const skin = new Uint8Array(body.positionsM.length / 3);
  const sinkingM = new Float32Array(skin.length);
  for (const [at, vertex] of collider.mesh.vertices.entries())
    [skin[vertex], sinkingM[vertex]] = [covered[at], sunkM[at]];
  const layers = worn.map(({ garment }) => STYLES[garment.style].layer);
  // A retailer's mesh may be open or cut away anywhere, so the base layer stays on under it.
  const hasTop = worn.some(({ garment }, at) => layers[at] !== 'bottom' && !garment.mesh);
  const hasBottom = layers.includes('bottom') || layers.includes('whole');
  return { baseLayer: baseLayerFor(body, rig, { hasTop, hasBottom, skin, sinkingM }), triangles: triangles.reverse() };
}
