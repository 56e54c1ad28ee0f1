// Tells the inside of a closed mesh by counting crossings, which shares nothing with the cloth's own collisions.

const CELL_M = 0.02;
const DIRECTIONS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])))
  .filter((way) => way.some(Boolean))
  .map((way) => way.map((part) => part / Math.hypot(...way)));

const cellOf = (partM) => Math.floor(partM / CELL_M);

export function solidOf(p, triangles) {
  const cells = new Map();
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]];
    const [lastX, lastY] = [cellOf(Math.max(p[a], p[b], p[c])), cellOf(Math.max(p[a + 1], p[b + 1], p[c + 1]))];
    for (let x = cellOf(Math.min(p[a], p[b], p[c])); x <= lastX; x++) {
      for (let y = cellOf(Math.min(p[a + 1], p[b + 1], p[c + 1])); y <= lastY; y++) {
        if (!cells.has(1024 * x + y)) cells.set(1024 * x + y, []);
        cells.get(1024 * x + y).push(a, b, c);
      }
    }
  }

  /** 0 outside, 1 inside, and 2 where the body passes through itself. */
  function winding(x, y, z) {
    const corners = cells.get(1024 * cellOf(x) + cellOf(y)) ?? [];
    let count = 0;
    for (let at = 0; at < corners.length; at += 3) {
      const a = corners[at];
      const b = corners[at + 1];
      const c = corners[at + 2];
      const u = (p[b] - x) * (p[c + 1] - y) - (p[c] - x) * (p[b + 1] - y);
      const v = (p[c] - x) * (p[a + 1] - y) - (p[a] - x) * (p[c + 1] - y);
      const w = (p[a] - x) * (p[b + 1] - y) - (p[b] - x) * (p[a + 1] - y);
      if (u > 0 !== v > 0 || v > 0 !== w > 0) continue;
      if ((u * p[a + 2] + v * p[b + 2] + w * p[c + 2]) / (u + v + w) > z) count += Math.sign(u);
    }
    return count;
  }
  const around = (x, y, z, reachM) =>
    DIRECTIONS.map(([dx, dy, dz]) => winding(x + reachM * dx, y + reachM * dy, z + reachM * dz));

  return {
    winding,
    isDeeperThan: (x, y, z, depthM) => winding(x, y, z) > 0 && around(x, y, z, depthM).every((count) => count > 0),
    /** Whether the body passes through itself close by, so that there is no room for cloth there. */
    isPinched: (x, y, z) => [0.004, 0.01, 0.02].some((reachM) => around(x, y, z, reachM).some((count) => count > 1)),
  };
}
