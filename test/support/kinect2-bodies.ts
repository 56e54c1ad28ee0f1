import { UNIT_LENS } from './rooms.ts';

/** A skeleton as kinect2 reports it, mapped into the picture by the published model. */
export function kinect2Body({ id, jointsM, states }, { fx, cx, cy, k1, k2, k3 } = UNIT_LENS) {
  const joints = Array.from(states, (trackingState, jointType) => {
    const [cameraX, cameraY, cameraZ] = jointsM.slice(3 * jointType);
    const [x, y] = [cameraX / cameraZ, -cameraY / cameraZ];
    const r2 = x * x + y * y;
    const scale = fx * (1 + k1 * r2 + k2 * r2 ** 2 + k3 * r2 ** 3);
    return {
      cameraX,
      cameraY,
      cameraZ,
      depthX: Math.fround((cx + scale * x) / 512),
      depthY: Math.fround((cy + scale * y) / 424),
      trackingState,
      jointType,
    };
  });
  return { tracked: true, trackingId: id, leftHandState: 2, rightHandState: 2, joints };
}

/** Joints scattered over where a person at 2.2 m would be. */
export const scatteredSkeleton = (random) => ({
  id: '72057594037928243',
  jointsM: Float32Array.from(
    Array.from({ length: 25 }, () => [
      random.between(-0.6, 0.6),
      random.between(-1, 0.7),
      random.between(2, 2.4),
    ]).flat(),
  ),
  states: new Uint8Array(25).fill(2),
});
