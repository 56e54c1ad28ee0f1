// A quick likeness of hanging cloth, for the virtual sensor to see. Try-on has real cloth physics.
import { Box3, Vector3 } from 'three';
import type { Random } from '../../../models/math/random.ts';

export interface Hang {
  /** How far the cloth stands off the skin where it touches. */
  thicknessM: number;
  /** How fast the cloth may draw in as it falls, in metres of radius for a metre of height. */
  taper: number;
}

const SECTORS = 48;
const ROW_M = 0.02;
const FOLD_DEPTH = 0.45;

/** For each row from the top and each direction, the radius of a tube that falls from whatever sticks out above. */
function fallingTube(radiiM: Float32Array[], taper: number): Float32Array[] {
  const bridge = 2 * Math.cos((2 * Math.PI) / SECTORS);
  radiiM.forEach((row, index) => {
    for (let sector = 0; sector < SECTORS && index > 0; sector++)
      row[sector] = Math.max(row[sector], radiiM[index - 1][sector] - taper * ROW_M);
    // No point may lie inside the chord between its neighbours.
    for (let step = 0; step < 30 * SECTORS; step++) {
      const [before, after] = [row[(step + SECTORS - 1) % SECTORS], row[(step + 1) % SECTORS]];
      row[step % SECTORS] = Math.max(
        row[step % SECTORS],
        (bridge * before * after) / (before + after || 1),
        Math.min(before, after) * 0.97,
      );
    }
  });
  return radiiM;
}

/** Moves `vertices` outward, in place, from the skin to a tube of cloth that hangs round them, with folds where it is slack. */
export function hangCloth(
  positionsM: Float32Array,
  vertices: Uint32Array,
  { thicknessM, taper }: Hang,
  random: Random,
): void {
  const points = Array.from(vertices, (vertex) => new Vector3().fromArray(positionsM, 3 * vertex));
  const bounds = new Box3().setFromPoints(points);
  const axisM = bounds.getCenter(new Vector3());
  const polar = points.map(({ x, y, z }) => ({
    radiusM: Math.hypot(x - axisM.x, z - axisM.z),
    angleRad: Math.atan2(z - axisM.z, x - axisM.x) + 2 * Math.PI,
    row: (bounds.max.y - y) / ROW_M,
  }));
  const sectorOf = (angleRad: number): number => Math.round((angleRad * SECTORS) / (2 * Math.PI)) % SECTORS;
  const radiiM = Array.from(
    { length: Math.ceil((bounds.max.y - bounds.min.y) / ROW_M) + 2 },
    () => new Float32Array(SECTORS),
  );
  for (const { radiusM, angleRad, row } of polar) {
    const ring = radiiM[Math.round(row)];
    ring[sectorOf(angleRad)] = Math.max(ring[sectorOf(angleRad)], radiusM);
  }
  const skinM = radiiM.map((ring) => ring.slice());
  const clothM = fallingTube(radiiM, taper);
  const [foldCount, foldPhase] = [Math.round(random.between(6, 10)), random.between(0, 6)];
  polar.forEach(({ radiusM, angleRad, row }, index) => {
    const [ring, sector] = [Math.round(row), sectorOf(angleRad)];
    const slackM = clothM[ring][sector] - (skinM[ring][sector] - radiusM > 0.01 ? radiusM : skinM[ring][sector]);
    const outM = thicknessM + slackM * (1 + FOLD_DEPTH * Math.sin(foldCount * angleRad + foldPhase + 0.1 * row));
    points[index]
      .add(new Vector3(Math.cos(angleRad), 0, Math.sin(angleRad)).multiplyScalar(outM))
      .toArray(positionsM, 3 * vertices[index]);
  });
}
