const SHELL_GAPS = [301, 57, 13, 4, 1];

/** Shell's sort, by u and then v. For a hundred points it is several times quicker than sorting with a callback. */
function sortPoints(us: Float64Array, vs: Float64Array, count: number): void {
  for (const gap of SHELL_GAPS) {
    for (let index = gap; index < count; index++) {
      const u = us[index];
      const v = vs[index];
      let slot = index;
      for (; slot >= gap && (us[slot - gap] > u || (us[slot - gap] === u && vs[slot - gap] > v)); slot -= gap) {
        us[slot] = us[slot - gap];
        vs[slot] = vs[slot - gap];
      }
      us[slot] = u;
      vs[slot] = v;
    }
  }
}

/** Andrew's monotone chain over the first `count` points, which it reorders. Returns the corners' indices, anticlockwise. */
export function convexHull(us: Float64Array, vs: Float64Array, count: number): number[] {
  sortPoints(us, vs, count);
  const hull: number[] = [];
  for (let half = 0; half < 2; half++) {
    const start = hull.length;
    for (let step = 0; step < count; step++) {
      const point = half ? count - 1 - step : step;
      while (hull.length >= start + 2) {
        const a = hull[hull.length - 2];
        const b = hull[hull.length - 1];
        if ((us[b] - us[a]) * (vs[point] - vs[a]) - (vs[b] - vs[a]) * (us[point] - us[a]) > 0) break;
        hull.pop();
      }
      hull.push(point);
    }
    hull.pop();
  }
  return hull;
}
