// The model's contour is drawn to the person's outline. It alone finds the crown, which the sensor never sees.
import { Vector3 } from 'three';
import type { View } from '../../view.ts';
import { type Pulls, robustWeight } from '../equations.ts';
import type { PosedSurface } from '../surface.ts';
import type { Grip } from './depth.ts';

const PROBE_M = 0.01;
/** The outline is read at three places this far apart along it, since single pixels flicker. */
const SIDEWAYS_PX = 1;
const LOWEST_M = 0.02;
/** Beside a depth reading's weight: a pixel is some three times as wide as depth is noisy. */
const OUTLINE_SHARE = 0.4;

/** How many pixels along (du, dv) the cover falls through a half; NaN if it does not, within `reachPx`. */
function findEdge(view: View, column: number, row: number, du: number, dv: number, reachPx: number): number {
  const coverAt = (stepPx: number): number => {
    const [u, v] = [column + stepPx * du, row + stepPx * dv];
    return (
      (view.coverAt(u, v) +
        view.coverAt(u + SIDEWAYS_PX * dv, v - SIDEWAYS_PX * du) +
        view.coverAt(u - SIDEWAYS_PX * dv, v + SIDEWAYS_PX * du)) /
      3
    );
  };
  let before = coverAt(0);
  const way = before > 0.5 ? 1 : -1;
  for (let step = 1; step <= reachPx && !Number.isNaN(before); step++) {
    const after = coverAt(way * step);
    if (way * (0.5 - after) >= 0) {
      const edgePx = way * (step - (after - 0.5) / (after - before));
      return coverAt(edgePx + 2) < 0.25 ? edgePx : Number.NaN;
    }
    before = after;
  }
  return Number.NaN;
}

export function pullToOutline(
  posed: PosedSurface,
  view: View,
  pulls: Pulls,
  { weight, scaleM, trust, reach }: Grip,
): void {
  const { samplesM, normals, facing, model } = posed;
  const { camera } = view;
  const [point, normal, chord, bend] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  for (let at = 0; at < model.edges.length; at += 2) {
    const a = model.edges[at];
    const b = model.edges[at + 1];
    if (facing[a] > 0 === facing[b] > 0) continue;
    const share = facing[a] / (facing[a] - facing[b]);
    const sample = share < 0.5 ? a : b;
    chord.fromArray(samplesM, 3 * b).sub(point.fromArray(samplesM, 3 * a));
    bend.fromArray(normals, 3 * b).sub(normal.fromArray(normals, 3 * a));
    // The skin bulges beyond the chord between two samples. Where it is hollow, it makes no outline.
    const bulgeM = 0.5 * share * (1 - share) * chord.dot(bend);
    if (bulgeM < 0 || trust[sample] === 0) continue;
    normal.addScaledVector(bend, share).normalize();
    point.addScaledVector(chord, share).addScaledVector(normal, bulgeM);
    if (point.y < LOWEST_M + 0.03 * Math.max(0, -normal.y)) continue;

    camera.project(point.x + PROBE_M * normal.x, point.y + PROBE_M * normal.y, point.z + PROBE_M * normal.z);
    const [outColumn, outRow] = [camera.column, camera.row];
    camera.project(point.x, point.y, point.z);
    const probePx = Math.sqrt((outColumn - camera.column) ** 2 + (outRow - camera.row) ** 2);
    const metresPerPx = PROBE_M / probePx;
    const reachPx = 1 + Math.ceil((1.5 * scaleM * reach[sample]) / metresPerPx);
    const edgePx = findEdge(
      view,
      camera.column,
      camera.row,
      (outColumn - camera.column) / probePx,
      (outRow - camera.row) / probePx,
      reachPx,
    );
    if (Number.isNaN(edgePx)) continue;
    const missM = edgePx * metresPerPx;
    pulls.pull(
      sample,
      normal.x,
      normal.y,
      normal.z,
      missM,
      OUTLINE_SHARE * weight * trust[sample] * robustWeight(missM, scaleM * reach[sample] + metresPerPx / 2),
    );
  }
}
