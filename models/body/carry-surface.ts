// Step 2 of customization: each segment of skin follows the change of its joint's axis.
import { pointAt } from '../math/mesh.ts';
import type { Body, Skin } from './body.ts';
import type { EditedSkeleton } from './edit-skeleton.ts';
import { skinPoints, TRANSFORM_STRIDE } from './pose.ts';
import { JOINT_COUNT } from './skeleton.ts';

export function carrySurface(body: Body, skin: Skin, { jointsM, stretches }: EditedSkeleton, out?: Float32Array): Body {
  const transforms = new Float64Array(TRANSFORM_STRIDE * JOINT_COUNT);
  stretches.forEach((stretch, joint) => {
    const shiftM = pointAt(jointsM, joint).sub(pointAt(body.jointsM, joint).applyMatrix3(stretch));
    for (let row = 0; row < 3; row++) {
      const at = TRANSFORM_STRIDE * joint + 4 * row;
      for (let column = 0; column < 3; column++) transforms[at + column] = stretch.elements[3 * column + row];
      transforms[at + 3] = shiftM.getComponent(row);
    }
  });
  return { positionsM: skinPoints(body.positionsM, skin, transforms, out), jointsM };
}
