// The kinect2 package gives no intrinsics, but it gives each joint both in space and in the depth picture,
// mapped through the unit's factory lens. That mapping is linear in cx, cy, f, f·k1, f·k2 and f·k3.
import { Matrix, QrDecomposition } from 'ml-matrix';
import { KINECT_V2_LENS, type Lens } from './lens.ts';

/** As kinect2 gives it: metres in camera space, and shares of the picture's width and height. */
export interface MappedJoint {
  cameraX: number;
  cameraY: number;
  cameraZ: number;
  depthX: number;
  depthY: number;
}

const LEAST_JOINTS = 20;
/** The distortion shows only away from the middle of the picture. Feet at 3 m reach this far out. */
const LEAST_REACH_SQ = 0.08;
const LEAST_PIVOT = 1e-5;
const WORST_MISS_PX = 0.01;

/** Undefined when the joints are too few or too central to tell, or follow no such lens. */
export function recoverLens(joints: MappedJoint[]): Lens | undefined {
  const { width, height } = KINECT_V2_LENS;
  const rows: number[][] = [];
  const pixels: number[] = [];
  let reachSq = 0;
  for (const { cameraX, cameraY, cameraZ, depthX, depthY } of joints) {
    // A joint that cannot be mapped comes as -Infinity.
    if (!(cameraZ > 0.4 && depthX > 0 && depthX < 1 && depthY > 0 && depthY < 1)) continue;
    const [x, y] = [cameraX / cameraZ, -cameraY / cameraZ];
    const radiusSq = x * x + y * y;
    const powers = [1, radiusSq, radiusSq ** 2, radiusSq ** 3];
    rows.push([1, 0, ...powers.map((power) => x * power)], [0, 1, ...powers.map((power) => y * power)]);
    pixels.push(width * depthX, height * depthY);
    reachSq = Math.max(reachSq, radiusSq);
  }
  if (rows.length < 2 * LEAST_JOINTS || !(reachSq > LEAST_REACH_SQ)) return undefined;
  const [equations, seen] = [new Matrix(rows), Matrix.columnVector(pixels)];
  const factors = new QrDecomposition(equations);
  // Joints that lie in too few places fit many lenses equally well.
  if (factors.upperTriangularMatrix.diag().some((pivot) => Math.abs(pivot) < LEAST_PIVOT)) return undefined;
  const solution = factors.solve(seen);
  if (!(equations.mmul(solution).sub(seen).abs().max() < WORST_MISS_PX)) return undefined;
  const [cx, cy, f, ...radial] = solution.to1DArray();
  const [k1, k2, k3] = radial.map((term) => term / f);
  return { ...KINECT_V2_LENS, fx: f, fy: f, cx, cy, k1, k2, k3 };
}
