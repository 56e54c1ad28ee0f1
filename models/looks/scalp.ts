import { type Body, jointAt, type Skin, shareCarriedBy } from '../body/body.ts';
import { pointAt } from '../math/mesh.ts';
import { smoothstep } from '../math/scalar.ts';

/** For each vertex, from 0 on the face to 1 under hair. The hairline falls from the forehead to the nape. */
export function scalpShares(body: Body, skin: Skin): Float32Array {
  const eyeM = jointAt(body, 'l_eyeball_joint');
  return shareCarriedBy(skin, 'skullbase').map((share, vertex) => {
    const { y, z } = pointAt(body.positionsM, vertex);
    return share * smoothstep(0.04, 0.07, y - eyeM.y + Math.max(0, eyeM.z - z - 0.02));
  });
}
