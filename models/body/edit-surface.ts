// Step 3 of customization: girths and breadths scale the skin across its axes, blended smoothly.
import { Box3, type Matrix3, Vector3 } from 'three';
import { FORWARD, LEFT } from '../math/axes.ts';
import type { Body } from './body.ts';
import { type Ratios, stretchOn } from './edit-skeleton.ts';
import type { SurfaceField } from './surface-fields.ts';
import type { Readings } from './tape.ts';

/** What each action adds to a vertex, for each metre that it lies from the anchor. */
function growthOf({ action, axis }: SurfaceField): Matrix3 {
  if (action === 'swell') return stretchOn(new Vector3(...axis), 0, 1);
  return stretchOn(action === 'widen' ? LEFT : FORWARD, action === 'slide' ? 0 : 1, 0);
}

function anchorOf(positionsM: Float32Array, { anchors }: SurfaceField): Vector3 {
  const [box, point] = [new Box3(), new Vector3()];
  for (const vertex of anchors) box.expandByPoint(point.fromArray(positionsM, 3 * vertex));
  return box.getCenter(point);
}

/** Edits the body in place. `readings` are those from before step 1; only the slides need them, for their size. */
export function editSurface(body: Body, fields: SurfaceField[], readings: Readings, ratios: Ratios): Body {
  const { positionsM } = body;
  for (const field of fields) {
    const amount = ratios[field.key] - 1;
    if (amount === 0) continue;
    const { vertices, shares, keepToSide } = field;
    const m = growthOf(field).elements;
    const anchorM = anchorOf(positionsM, field);
    const slideM = new Vector3(...field.axis).multiplyScalar(
      field.action === 'slide' ? readings[field.key].lengthM : 0,
    );
    for (let index = 0; index < vertices.length; index++) {
      const at = 3 * vertices[index];
      const share = amount * shares[index];
      const x = positionsM[at] - anchorM.x;
      const y = positionsM[at + 1] - anchorM.y;
      const z = positionsM[at + 2] - anchorM.z;
      let moveXM = share * (m[0] * x + m[3] * y + m[6] * z + slideM.x);
      // Thighs that meet flatten against each other instead of passing through.
      if (moveXM * keepToSide < 0) moveXM /= 1 + Math.abs(moveXM) / Math.max(keepToSide * positionsM[at], 1e-9);
      positionsM[at] += moveXM;
      positionsM[at + 1] += share * (m[1] * x + m[4] * y + m[7] * z + slideM.y);
      positionsM[at + 2] += share * (m[2] * x + m[5] * y + m[8] * z + slideM.z);
    }
  }
  return body;
}
