// Runs a showroom and watches it from outside, by places alone.
import fc from 'fast-check';
import { Box3, Matrix4, Ray, Vector3 } from 'three';
import { seededRandom } from '../../models/math/random.ts';
import { BODY_RADIUS_M, DEFAULT_LAYOUT } from '../../models/showroom/layout.ts';

export const buildsOf = (count, random = seededRandom(count)) =>
  Array.from({ length: count }, () => ({
    heightM: random.between(1.5, 1.92),
    speedMPerS: random.between(0.7, 1),
    seatReachM: random.between(0.3, 0.4),
  }));

/** The bundled room repeated, with no walls between. */
export function tiledLayout(columns, rows) {
  const { widthM, depthM, furniture } = DEFAULT_LAYOUT;
  const tiles = Array.from({ length: columns * rows }, (_, at) => [
    (at % columns) - (columns - 1) / 2,
    Math.floor(at / columns),
  ]);
  return {
    widthM: columns * widthM,
    depthM: rows * depthM,
    furniture: tiles.flatMap(([column, row]) =>
      furniture
        .filter(({ kind }) => kind !== 'plant')
        .map((piece) => ({ ...piece, xM: piece.xM + column * widthM, zM: piece.zM - row * depthM })),
    ),
  };
}

/** A piece as three.js sees it: an upright box, and the way from the world into its frame. */
export const solidOf = (piece) => ({
  piece,
  box: new Box3(
    new Vector3(-piece.lengthM / 2, 0, -piece.depthM / 2),
    new Vector3(piece.lengthM / 2, piece.heightM, piece.depthM / 2),
  ),
  toLocal: new Matrix4().makeRotationY(piece.headingRad).setPosition(piece.xM, 0, piece.zM).invert(),
});

const STUCK_WITHIN_M = 0.3;

/**
 * A shopper comes and goes, and taps the screen now and then. A figure is stuck for as long as it stays within
 * 0.3 m of one point while it has somewhere to go; only a second with nowhere to go clears that.
 */
export function watch(world, durationS, stepS = 1 / 30) {
  const { agents, floor } = world;
  const { widthM, depthM } = floor.layout;
  const solids = floor.pieces.filter(({ kind }) => kind !== 'step').map(solidOf);
  const random = seededRandom(5);
  const seen = { figureGapM: Infinity, sceneryGapM: Infinity, stuckS: 0, stillS: 0, bumps: 0, acts: new Map() };
  const trails = agents.map(({ place }) => ({ ...place, movedS: 0, stuckS: 0, contentS: 0, act: undefined }));
  const point = new Vector3();
  for (let step = 0; step < durationS / stepS; step++) {
    world.setShopper(world.nowS % 100 > 60 ? { xM: Math.sin(world.nowS / 9), zM: 2, heightM: 1.7 } : undefined);
    if (random.next() < stepS / 25) world.tap({ xM: random.between(-2, 2), zM: random.between(-depthM, 0) });
    world.advance(stepS);
    agents.forEach((agent, index) => {
      const { xM, zM } = agent.place;
      for (let other = 0; other < index; other++) {
        const { place } = agents[other];
        seen.figureGapM = Math.min(
          seen.figureGapM,
          Math.sqrt((place.xM - xM) ** 2 + (place.zM - zM) ** 2) - 2 * BODY_RADIUS_M,
        );
      }
      let gapM = Math.min(widthM / 2 - Math.abs(xM), -zM, depthM + zM);
      for (const { piece, box, toLocal } of solids) {
        const isOwnSeat = agent.seat && agent.spot?.piece === piece;
        if (!isOwnSeat) gapM = Math.min(gapM, box.distanceToPoint(point.set(xM, 0, zM).applyMatrix4(toLocal)));
      }
      seen.sceneryGapM = Math.min(seen.sceneryGapM, gapM - BODY_RADIUS_M);

      const trail = trails[index];
      if (Math.hypot(xM - trail.xM, zM - trail.zM) > STUCK_WITHIN_M)
        Object.assign(trail, { xM, zM, movedS: world.nowS, stuckS: 0 });
      trail.contentS = agent.destination ? 0 : trail.contentS + stepS;
      trail.stuckS = trail.contentS > 1 || (trail.stuckS === 0 && !agent.destination) ? 0 : trail.stuckS + stepS;
      seen.stuckS = Math.max(seen.stuckS, trail.stuckS - trail.contentS);
      seen.stillS = Math.max(seen.stillS, world.nowS - trail.movedS);
      if (agent.lastS.bumped === world.nowS) seen.bumps++;
      if (agent.act && agent.act !== trail.act) seen.acts.set(agent.act.name, 1 + (seen.acts.get(agent.act.name) ?? 0));
      trail.act = agent.act;
    });
  }
  return seen;
}

export function isBetween({ box, toLocal }, fromM, toM) {
  const [from, to] = [fromM, toM].map((point) => point.clone().applyMatrix4(toLocal));
  const hit = new Ray(from, to.clone().sub(from).normalize()).intersectBox(box, new Vector3());
  return box.containsPoint(from) || (hit !== null && hit.distanceTo(from) <= to.distanceTo(from));
}

const tenths = (least, most) => fc.noBias(fc.integer({ min: 10 * least, max: 10 * most })).map((count) => count / 10);

/** Furniture strewn at random. Many of these have no way through. */
export const layouts = fc.tuple(tenths(5, 10), tenths(5, 9)).chain(([widthM, depthM]) =>
  fc.record({
    widthM: fc.constant(widthM),
    depthM: fc.constant(depthM),
    furniture: fc.array(
      fc.record({
        kind: fc.constantFrom('rail', 'mirror', 'bench', 'step', 'plant'),
        xM: tenths(1 - Math.floor(widthM / 2), Math.floor(widthM / 2) - 1),
        zM: tenths(1 - Math.floor(depthM), -2),
        headingDeg: tenths(-180, 180),
      }),
      { minLength: 2, maxLength: 7 },
    ),
  }),
);
